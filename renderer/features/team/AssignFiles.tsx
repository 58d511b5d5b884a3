import { Button, Stack, Text } from '@mantine/core'
import { useDebouncedValue } from '@mantine/hooks'
import { useQuery } from '@tanstack/react-query'
import { type Inputs, type Outputs, trpc } from '../../app/api'
import { fileName, formatCount } from '../../app/format'
import { useMessages } from '../../app/language'
import { handler } from '../../app/notify'
import { DataTable } from '../../components/DataTable'
import { Loaded } from '../../components/Loaded'
import { chooseFolder } from '../../files/choose'
import { messages } from './assign-messages'

export type Plan = Inputs['team']['assignments']['preview']
type Hands = Outputs['team']['assignments']['preview']

const TYPING_MS = 200

function HandTable({ hands }: { hands: Hands }) {
  const t = useMessages(messages)
  const counts = (['pairs', 'items', 'shared', 'checks'] as const).filter(
    (id) => hands[0]?.[id] !== undefined,
  )
  const titles = { ...t.counts, items: counts.includes('pairs') ? t.counts.items : t.size }
  return (
    <DataTable
      label={t.files}
      rows={hands}
      columns={[
        { id: 'annotator', title: t.annotator, render: (row) => row.annotator },
        ...counts.map((id) => ({
          id,
          title: titles[id],
          numeric: true,
          render: (row: Hands[number]) => formatCount(row[id]!),
        })),
        { id: 'file', title: t.file, render: (row) => fileName(row.file) },
      ]}
    />
  )
}

export function WrittenFiles({
  hands,
  folder,
  onDone,
}: {
  hands: Hands
  folder: string
  onDone: () => void
}) {
  const t = useMessages(messages)
  return (
    <>
      <HandTable hands={hands} />
      <Text size="sm" role="status" style={{ overflowWrap: 'anywhere' }}>
        {t.written(folder)}
      </Text>
      <Button mr="auto" variant="default" onClick={onDone}>
        {t.another}
      </Button>
    </>
  )
}

interface Props {
  plan: Plan
  isWriting: boolean
  onWrite: (folder: string) => void
}

/** Who would get what, and the button that writes it. */
export function AssignFiles({ plan, isWriting, onWrite }: Props) {
  const t = useMessages(messages)
  const [settled] = useDebouncedValue(JSON.stringify(plan), TYPING_MS)
  const previewed = JSON.parse(settled) as Plan
  const isNamed = previewed.annotators.length > 0
  const preview = useQuery(
    trpc.team.assignments.preview.queryOptions(previewed, { enabled: isNamed && !isWriting }),
  )
  const chooseAndWrite = handler(async () => {
    const folder = await chooseFolder({ title: t.where })
    if (folder) onWrite(folder)
  })
  if (!isNamed)
    return (
      <Text size="sm" c="dimmed">
        {t.nameThem}
      </Text>
    )
  return (
    <Loaded query={preview}>
      {(hands) => (
        <Stack>
          <HandTable hands={hands} />
          <Button mr="auto" loading={isWriting} onClick={chooseAndWrite}>
            {t.write}
          </Button>
        </Stack>
      )}
    </Loaded>
  )
}
