import { Button, Stack, Text } from '@mantine/core'
import { useDebouncedValue } from '@mantine/hooks'
import { useQuery } from '@tanstack/react-query'
import { api, type Inputs, type Outputs, trpc } from '../../app/api'
import { fileName, formatCount } from '../../app/format'
import { useJob } from '../../app/jobs'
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
  return (
    <DataTable
      label={t.files}
      rows={hands}
      columns={[
        { id: 'annotator', title: t.annotator, render: (row) => row.annotator },
        { id: 'items', title: t.size, numeric: true, render: (row) => formatCount(row.items) },
        { id: 'shared', title: t.shared, numeric: true, render: (row) => formatCount(row.shared) },
        { id: 'file', title: t.file, render: (row) => fileName(row.file) },
      ]}
    />
  )
}

/** Who would get what, and the button that writes it. */
export function AssignFiles({ plan }: { plan: Plan }) {
  const t = useMessages(messages)
  const typed = JSON.stringify(plan)
  const [settled] = useDebouncedValue(typed, TYPING_MS)
  const write = useJob(({ plan, folder }: { plan: Plan; folder: string }) =>
    api.team.assignments.write.mutate({ ...plan, folder }),
  )
  const written = JSON.stringify(write.variables?.plan) === typed ? write.data : undefined
  const previewed = JSON.parse(settled) as Plan
  const enabled = previewed.annotators.length > 0
  const preview = useQuery(trpc.team.assignments.preview.queryOptions(previewed, { enabled }))
  const chooseAndWrite = handler(async () => {
    const folder = await chooseFolder({ title: t.where })
    if (folder) write.mutate({ plan, folder })
  })
  if (written) {
    return (
      <>
        <HandTable hands={written} />
        <Text size="sm" role="status" style={{ overflowWrap: 'anywhere' }}>
          {t.written(write.variables!.folder)}
        </Text>
      </>
    )
  }
  if (!enabled)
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
          <Button mr="auto" loading={write.isPending} onClick={chooseAndWrite}>
            {t.write}
          </Button>
        </Stack>
      )}
    </Loaded>
  )
}
