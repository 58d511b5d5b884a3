import { Button, Drawer, Group, SegmentedControl, Stack, Text } from '@mantine/core'
import { useQuery } from '@tanstack/react-query'
import { useState } from 'react'
import type { ItemRef, RowFilter } from '../../../main/hosts/api/types'
import { type Outputs, trpc } from '../../app/api'
import { formatCount } from '../../app/format'
import { defineMessages, useLocalize, useMessages } from '../../app/language'
import { type Column, DataTable } from '../../components/DataTable'
import { Loaded } from '../../components/Loaded'
import { useTableView } from '../../components/table-view'
import { ReviewDialog } from '../../core/review/ReviewDialog'
import { describeAnswer } from '../../core/review/cards'
import { Contributions } from './Contributions'
import { columnTitle, formatSigned, type Summary, WORDS } from './messages'

const COLUMNS_SHOWN = 40

const messages = defineMessages({
  en: {
    label: 'Ranked rows',
    rank: 'Rank',
    all: 'All',
    filter: 'Show the rows of a class',
    open: 'A log ratio above 0 favours the class, and is bold if the row passes. Open a row to see why.',
    answer: 'Answer',
    unanswered: 'Answer…',
    title: (rank: string, line: string) => `Rank ${rank} · ${line}`,
    total: 'The contributions add up to the log ratio:',
    odds: (times: string, isFor: boolean, positive: string) =>
      `The model finds these values about ${times} times ${isFor ? 'more' : 'less'} likely in ${positive} than outside it.`,
    counts: (positive: string, negative: string) =>
      `Contribution = log ratio × weight. The counts are out of ${positive} training rows in the class and ${negative} outside it.`,
  },
  ja: {
    label: '順位を付けた行',
    rank: '順位',
    all: 'すべて',
    filter: 'クラスで絞り込む',
    open: '対数尤度比は 0 より大きいほどクラスらしく、太字は通過した行です。行を開くと内訳が出ます。',
    answer: '回答',
    unanswered: '回答する…',
    title: (rank, line) => `${rank} 位 · ${line}`,
    total: '寄与の合計が対数尤度比です:',
    odds: (times, isFor, positive) =>
      `この値の組は、「${positive}」ではそれ以外の約 ${times} ${isFor ? '倍' : '分の 1'}の起こりやすさと推定されます。`,
    counts: (positive, negative) =>
      `寄与 = 対数尤度比 × 重み。件数は、学習に使ったクラス内の ${positive} 行と、クラス外の ${negative} 行のうちの数です。`,
  },
})

type RankedRow = Outputs['ranking']['rows']['rows'][number]

function formatTimes(logRatio: number): string {
  const times = Math.exp(Math.abs(logRatio))
  return times < 1e6
    ? formatCount(Number(times.toPrecision(2)))
    : `10^${Math.round(Math.abs(logRatio) / Math.LN10)}`
}

function Explanation({ summary: { id, positive }, row }: { summary: Summary; row: RankedRow }) {
  const t = useMessages(messages)
  const query = useQuery(trpc.ranking.explain.queryOptions({ id, row: row.row }))
  return (
    <Loaded query={query}>
      {({ contributions, sizes }) => (
        <Stack gap="xs">
          <Group gap="xs" align="baseline">
            <Text>{t.total}</Text>
            <Text fz={26} fw={600} className="figures">
              {formatSigned(row.score)}
            </Text>
          </Group>
          <Text size="sm">{t.odds(formatTimes(row.score), row.score >= 0, positive)}</Text>
          <Contributions contributions={contributions} positive={positive} />
          <Text size="xs" c="dimmed">
            {t.counts(formatCount(sizes.positive), formatCount(sizes.negative))}
          </Text>
        </Stack>
      )}
    </Loaded>
  )
}

const ANSWER_COLORS: Record<string, string> = { yes: 'teal', correct: 'teal', no: 'red', mislabelled: 'red' }

/** Each answer on a row, as a button that opens it. */
function Answers({ row, onOpen }: { row: RankedRow; onOpen: (item: ItemRef) => void }) {
  const t = useMessages(messages)
  const localize = useLocalize()
  const titleOf = (kind: string, verdict: string | null) => {
    if (verdict === null) return t.unanswered
    return localize(describeAnswer(kind, { verdict, value: null }))
  }
  return (
    // The row itself opens on a click or Enter.
    <Group
      gap={4}
      wrap="nowrap"
      onClick={(event) => event.stopPropagation()}
      onKeyDown={(event) => event.key === 'Enter' && event.stopPropagation()}
    >
      {row.answers.map(({ kind, key, verdict }) => (
        <Button
          key={kind}
          size="compact-xs"
          flex="none"
          variant={verdict === null ? 'subtle' : 'light'}
          color={verdict === null ? 'gray' : (ANSWER_COLORS[verdict] ?? 'yellow')}
          onClick={() => onOpen({ kind, key })}
        >
          {titleOf(kind, verdict)}
        </Button>
      ))}
    </Group>
  )
}

/** The ranking, or with `filter` a part of it. Opening a row explains its score. */
export function RankedRows({ summary, filter }: { summary: Summary; filter?: RowFilter }) {
  const t = useMessages(messages)
  const words = useMessages(WORDS)
  const { id, positive } = summary
  const control = useTableView('score', { descending: true })
  const [shown, setShown] = useState('all')
  const [opened, setOpened] = useState<RankedRow>()
  const [asked, setAsked] = useState<ItemRef>()
  const label = shown === 'all' ? undefined : shown === 'positive' ? 1 : 0
  const query = useQuery(trpc.ranking.rows.queryOptions({ ...control.view, id, label, ...filter }))

  const classTitle = columnTitle(summary.label)
  const cellColumns = summary.columns
    .map((name, index): Column<RankedRow> => ({
      id: `cell ${index}`,
      title: columnTitle(name),
      render: ({ cells }) => (
        <Text size="sm" maw={240} truncate fw={name === summary.label ? 600 : undefined}>
          {cells[index]}
        </Text>
      ),
    }))
    .sort((a, b) => Number(b.title === classTitle) - Number(a.title === classTitle))
  const columns: Column<RankedRow>[] = [
    { id: 'rank', title: t.rank, numeric: true, width: 1, render: (row) => formatCount(row.rank) },
    {
      id: 'score',
      title: words.logRatio,
      numeric: true,
      width: 1,
      value: (row) => row.score,
      render: (row) => (
        <Text span inherit fw={row.passes ? 700 : undefined} c={row.passes ? undefined : 'dimmed'}>
          {formatSigned(row.score)}
        </Text>
      ),
    },
    { id: 'answers', title: t.answer, width: 1, render: (row) => <Answers row={row} onOpen={setAsked} /> },
    ...cellColumns.slice(0, COLUMNS_SHOWN),
  ]
  const classFilter = !filter && summary.columns.includes(summary.label) && (
    <SegmentedControl
      aria-label={t.filter}
      value={shown}
      data={[
        { value: 'all', label: t.all },
        { value: 'positive', label: positive },
        { value: 'negative', label: words.others(positive) },
      ]}
      onChange={(value) => {
        setShown(value)
        control.change({})
      }}
    />
  )
  return (
    <>
      <Loaded query={query}>
        {({ rows, total }) => (
          <DataTable
            label={t.label}
            search
            toolbar={
              <>
                {classFilter}
                <Text size="xs" c="dimmed">
                  {t.open}
                </Text>
              </>
            }
            columns={columns}
            rows={rows}
            paged={{ ...control, total }}
            maxHeight="max(300px, 100vh - 330px)"
            onOpen={setOpened}
            isSelected={(row) => row.row === opened?.row}
          />
        )}
      </Loaded>
      {asked && <ReviewDialog item={asked} onClose={() => setAsked(undefined)} />}
      <Drawer
        opened={opened !== undefined}
        size={900}
        onClose={() => setOpened(undefined)}
        title={opened && t.title(formatCount(opened.rank), words.line(opened.line))}
      >
        {opened && <Explanation key={opened.row} summary={summary} row={opened} />}
      </Drawer>
    </>
  )
}
