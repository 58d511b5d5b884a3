import { Badge, Drawer, Group, Stack, Text } from '@mantine/core'
import { useQuery } from '@tanstack/react-query'
import { useState } from 'react'
import type { ParaphraseItem } from '../../../../main/hosts/api/types'
import { trpc } from '../../../app/api'
import { formatPercent } from '../../../app/format'
import { DialogDepth } from '../../../app/keys'
import { defineMessages, useMessages } from '../../../app/language'
import { type Column, DataTable } from '../../../components/DataTable'
import { Loading } from '../../../components/Loaded'
import { ReviewDialog } from '../../../core/review/ReviewDialog'
import { SentencePair } from '../judge/SentencePair'

const messages = defineMessages({
  en: {
    item: 'Paraphrase',
    engine: 'Engine',
    people: 'People',
    score: 'Engine’s chance',
    help: 'Open a row to change your answer.',
    yes: 'Yes',
    no: 'No',
  },
  ja: {
    item: '言い換え',
    engine: 'エンジン',
    people: '人',
    score: '見立て',
    help: '行を開くと、回答を直せます。',
    yes: '同義',
    no: '同義でない',
  },
})

interface ScoredItem extends ParaphraseItem {
  key: string
  predicted: boolean
  actual: boolean
  score?: number | null
}

function Illustrated({ n, c, v, form }: ParaphraseItem) {
  const { data } = useQuery(
    trpc.lightVerbs.evaluation.illustration.queryOptions(
      { n, c, v, form },
      { staleTime: 'static', gcTime: 0, placeholderData: undefined },
    ),
  )
  return (
    <Stack gap={4} py={4}>
      <Group gap="xs" fw={600} lang="ja">
        {n + c + v} → {data?.phrase ?? form}
      </Group>
      {data?.example && <SentencePair example={data.example} size={13} />}
    </Stack>
  )
}

interface Props {
  title: string
  /** Undefined while they load. */
  items: readonly ScoredItem[] | undefined
  note?: string
  onClose: () => void
}

/** The items behind a figure, each with a sentence. */
export function ExamplesDrawer({ title, items, note, onClose }: Props) {
  const t = useMessages(messages)
  const [opened, setOpened] = useState<string>()
  const verdict = (id: 'predicted' | 'actual', heading: string): Column<ScoredItem> => ({
    id,
    title: heading,
    value: (item) => (item[id] ? t.yes : t.no),
    render: (item) => (
      <Badge color={item[id] ? 'teal' : 'red'} miw="max-content">
        {item[id] ? t.yes : t.no}
      </Badge>
    ),
  })
  const columns: Column<ScoredItem>[] = [
    {
      id: 'item',
      title: t.item,
      value: ({ n, c, v, form }) => `${n}${c}${v} ${form}`,
      render: ({ n, c, v, form }) => <Illustrated {...{ n, c, v, form }} />,
    },
    verdict('predicted', t.engine),
    {
      id: 'score',
      title: t.score,
      numeric: true,
      value: (item) => item.score,
      render: (item) => formatPercent(item.score),
    },
    verdict('actual', t.people),
  ]
  return (
    <Drawer opened closeOnEscape={!opened} onClose={onClose} title={title}>
      <Text size="xs" c="dimmed" mb="xs">
        {t.help} {note}
      </Text>
      {items ? (
        <DataTable
          label={title}
          columns={columns}
          rows={items}
          pageSize={15}
          search
          onOpen={({ key }) => setOpened(key)}
        />
      ) : (
        <Loading />
      )}
      {opened && (
        <DialogDepth value={1}>
          <ReviewDialog item={{ kind: 'paraphrase', key: opened }} onClose={() => setOpened(undefined)} />
        </DialogDepth>
      )}
    </Drawer>
  )
}
