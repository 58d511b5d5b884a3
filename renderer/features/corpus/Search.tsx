import { Stack, Text } from '@mantine/core'
import { useDebouncedValue } from '@mantine/hooks'
import { useQuery } from '@tanstack/react-query'
import { trpc } from '../../app/api'
import { counted, formatCount } from '../../app/format'
import { defineMessages, useMessages } from '../../app/language'
import { DataTable } from '../../components/DataTable'
import { Loaded } from '../../components/Loaded'
import { useTableView } from '../../components/table-view'
import { useConcordanceColumns, ViewSwitch } from './Concordance'
import type { Overview } from './Funnel'

const TYPING_PAUSE_MS = 120

const messages = defineMessages({
  en: {
    label: 'Stored sentences',
    search: 'A word or phrase, such as 影響',
    covers: ({ stored, sentences, sampleSizes }: Overview) =>
      `Search covers the ${formatCount(stored)} sentences that the project stores, of the ${formatCount(sentences)} it has counted: up to ${sampleSizes.candidates} for each candidate, and ${sampleSizes.phrases} for each form of a verb.`,
    found: (total: number, hasMore: boolean) =>
      `${hasMore ? 'Over ' : ''}${counted(total, 'sentence')} found`,
    prompt: 'Type any text, from one character up.',
    none: 'No stored sentence has this.',
  },
  ja: {
    label: '保存されている文',
    search: '語句（例: 影響）',
    covers: ({ stored, sentences, sampleSizes }) =>
      `検索の対象は、集計した ${formatCount(sentences)} 文のうち、プロジェクトに保存されている ${formatCount(stored)} 文です（候補ごとに ${sampleSizes.candidates} 文、動詞の形式ごとに ${sampleSizes.phrases} 文まで）。`,
    found: (total, hasMore) => `${formatCount(total)} 文${hasMore ? '以上' : ''}が該当`,
    prompt: '探したい語句を入力してください。1 文字から検索できます。',
    none: '保存されている文の中には見つかりません。',
  },
})

export function Search({ overview }: { overview: Overview }) {
  const t = useMessages(messages)
  const control = useTableView('source' as const)
  const [view] = useDebouncedValue(control.view, TYPING_PAUSE_MS)
  const query = useQuery(trpc.corpus.search.queryOptions(view))
  const columns = useConcordanceColumns(240)
  const isAsked = view.search.trim() !== '' && !query.isPlaceholderData
  return (
    <Stack gap="xs">
      <Text size="xs" c="dimmed">
        {t.covers(overview)}
      </Text>
      <Loaded query={query}>
        {({ rows, total, hasMore }) => (
          <DataTable
            label={t.label}
            search={t.search}
            columns={columns}
            rows={rows}
            paged={{ ...control, total }}
            maxHeight="max(220px, 100vh - 412px)"
            empty={isAsked ? t.none : t.prompt}
            toolbar={
              <>
                <Text size="sm" flex={1} role="status">
                  {total > 0 && t.found(total, hasMore)}
                </Text>
                <ViewSwitch />
              </>
            }
          />
        )}
      </Loaded>
    </Stack>
  )
}
