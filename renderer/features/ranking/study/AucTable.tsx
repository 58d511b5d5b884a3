import { Text } from '@mantine/core'
import type { ConditionResult } from '../../../../main/hosts/api/types'
import { formatScore } from '../../../app/format'
import { defineMessages, useMessages } from '../../../app/language'
import { type Column, DataTable } from '../../../components/DataTable'
import { WORDS } from '../messages'
import { useNames } from './names'

const messages = defineMessages({
  en: { label: 'AUC by estimator and condition', gap: 'Automatic − best fixed setting' },
  ja: { label: '推定法と条件ごとの AUC', gap: '自動 − 固定の設定の最良値' },
})

/** One of our figures, and in brackets the paper's where it gives one. */
export function BesidePaper({
  ours,
  paper,
  isBest = false,
}: {
  ours: number
  paper?: number | null
  isBest?: boolean
}) {
  return (
    <span style={{ whiteSpace: 'nowrap' }}>
      <Text span inherit fw={isBest ? 700 : undefined}>
        {formatScore(ours)}
      </Text>
      <Text span inherit c="dimmed" display="inline-block" w={58} ta="right">
        {paper ? `(${formatScore(paper)})` : ''}
      </Text>
    </span>
  )
}

/** The row after the last result is the gap. */
function aucAt({ results }: ConditionResult, row: number): number {
  const aucs = results.map(({ auc }) => auc)
  return aucs[row] ?? aucs.at(-1)! - Math.max(...aucs.slice(0, -1))
}

function Cell({ condition, row }: { condition: ConditionResult; row: number }) {
  const { results } = condition
  const isBest = results[row]?.auc === Math.max(...results.map(({ auc }) => auc))
  return <BesidePaper ours={aucAt(condition, row)} paper={results[row]?.paper} isBest={isBest} />
}

/** A row for each setting, the automatic one last, and then how far that is from the best of the others. */
export function AucTable({ conditions }: { conditions: ConditionResult[] }) {
  const t = useMessages(messages)
  const names = useNames()
  const titles = [...conditions[0]!.results.map(names.setting), t.gap]
  const columns = conditions.map((condition, index): Column<number> => ({
    id: String(index),
    title: names.condition(condition),
    numeric: true,
    saved: (row) => aucAt(condition, row),
    render: (row) => <Cell condition={condition} row={row} />,
  }))
  return (
    <DataTable
      savable
      label={t.label}
      rows={[...titles.keys()]}
      columns={[
        {
          id: 'setting',
          title: useMessages(WORDS).estimator,
          saved: (row) => titles[row]!,
          render: (row) => titles[row],
        },
        ...columns,
      ]}
    />
  )
}
