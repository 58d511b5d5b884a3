import { Button } from '@mantine/core'
import { withNote } from '../../../app/format'
import { defineMessages, useLocalize, useMessages } from '../../../app/language'
import { type Column, DataTable } from '../../../components/DataTable'
import { Panel } from '../../../components/Page'
import { EstimateChart } from '../../../components/estimates'
import { countColumn, figureColumn, useSystemColumn } from './columns'
import type { PanelProps, Results, SystemResult } from './shared'

const messages = defineMessages({
  en: {
    items: { pairs: 'Pairs', comparisons: 'Comparisons' },
    adjusted: 'Adjusted',
    help: {
      pairs:
        'The lines and brackets are 95% intervals: where the figure would lie with many more sources. “Adjusted” is what the average rater would have given.',
      comparisons:
        'A tie counts as half a win, and identical outputs tie. The lines and brackets are 95% intervals. “Adjusted” is the win rate against all other systems equally.',
    },
    outputs: 'Outputs',
    worst: 'Worst',
    most: 'Most chosen',
    ranking: 'Bradley-Terry ranking',
    rankingHelp:
      'Strength allows for whom each system met. A lead of 1 means being preferred 73% of the time. The last columns are win rates against each system.',
    strength: 'Strength',
    group: 'Group',
    against: (system: string) => `Against ${system}`,
    raters: 'How strict each rater is',
    ratersHelp:
      'How far above or below the average rater each person answers on the same outputs. The adjusted figures take this away.',
    annotator: 'Annotator',
    answers: 'Answers',
    leniency: 'Above the average',
  },
  ja: {
    items: { pairs: 'ペア', comparisons: '比較' },
    adjusted: '補正後',
    help: {
      pairs:
        '線と括弧は 95% 区間で、原文を十分に増やしたときに値が収まる範囲です。「補正後」は、平均的な厳しさの評価者が付けた場合の値です。',
      comparisons:
        '引き分けは 0.5 勝で、同一の出力は引き分けです。線と括弧は 95% 区間です。「補正後」は、他の全システムと同じ回数比較した場合の勝率です。',
    },
    outputs: '出力',
    worst: '悪い順',
    most: '多い順',
    ranking: 'Bradley-Terry モデルによる順位',
    rankingHelp:
      '強さは比較相手を考慮した値です。差が 1 なら 73% の割合で好まれます。右の列は相手別の勝率です。',
    strength: '強さ',
    group: 'グループ',
    against: (system) => `対 ${system}`,
    raters: '評価者ごとの厳しさ',
    ratersHelp:
      '同じ出力に対して、平均的な評価者よりどれだけ高く（低く）答えるかです。補正後の値はこの分を差し引いています。',
    annotator: '判定者',
    answers: '回答',
    leniency: '平均との差',
  },
})

export function Means({ results: { question, measure, systems, comparisons }, onOpen }: PanelProps) {
  const [t, localize] = [useMessages(messages), useLocalize()]
  const unit = question.type === 'preference' ? 'comparisons' : 'pairs'
  const title = localize(measure.title)
  const open = ({ system }: SystemResult) => onOpen({ system, sort: 'best' })
  const columns: Column<SystemResult>[] = [
    useSystemColumn(),
    countColumn('items', t.items[unit], ({ items }) => items, open),
    figureColumn('mean', title, ({ mean }) => mean, open),
    figureColumn('adjusted', t.adjusted, ({ adjusted }) => adjusted, open),
    {
      id: 'worst',
      title: t.outputs,
      render: ({ system }) => (
        <Button
          size="compact-xs"
          variant="light"
          onClick={() => onOpen({ system, sort: question.type === 'choice' ? 'best' : 'worst' })}
        >
          {question.type === 'choice' ? t.most : t.worst}
        </Button>
      ),
    },
  ]
  const isUneven = comparisons.some((test) => test.isUneven)
  const rows = systems.flatMap(({ system, mean, adjusted }) => [
    { label: system, ...mean },
    ...(isUneven ? [{ label: withNote(system, t.adjusted), ...adjusted }] : []),
  ])
  return (
    <Panel title={title} description={t.help[unit]}>
      <EstimateChart title={title} axis={title} rows={rows} domain={[measure.scale.min, measure.scale.max]} />
      <DataTable savable label={title} columns={columns} rows={systems} />
    </Panel>
  )
}

export function Ranking({ results: { systems, meetings }, onOpen }: PanelProps) {
  const t = useMessages(messages)
  const winRates = new Map(
    meetings.map(({ system, opponent, winRate }) => [`${system}\0${opponent}`, winRate]),
  )
  const group: Column<SystemResult> = {
    id: 'group',
    title: t.group,
    numeric: true,
    value: (row) => row.group,
  }
  const columns: Column<SystemResult>[] = [
    useSystemColumn(),
    ...(systems.some((row) => row.group > 1) ? [group] : []),
    figureColumn(
      'strength',
      t.strength,
      ({ strength }) => strength,
      ({ system }) => onOpen({ system, sort: 'best' }),
    ),
    ...systems.map(({ system: against }) =>
      figureColumn<SystemResult>(
        `against ${against}`,
        t.against(against),
        ({ system }) => ({ value: winRates.get(`${system}\0${against}`) ?? null, interval: null }),
        ({ system }) => onOpen({ system, against }),
      ),
    ),
  ]
  const rows = systems.map(({ system, strength }) => ({ label: system, ...strength! }))
  return (
    <Panel title={t.ranking} description={t.rankingHelp}>
      <EstimateChart title={t.ranking} axis={t.strength} rows={rows} isCentred />
      <DataTable savable label={t.ranking} columns={columns} rows={systems} />
    </Panel>
  )
}

type Rater = Results['raters'][number]

export function Raters({ results: { raters }, onOpen }: PanelProps) {
  const t = useMessages(messages)
  const open = ({ annotator }: Rater) => onOpen({ annotator })
  const columns: Column<Rater>[] = [
    { id: 'annotator', title: t.annotator, value: ({ annotator }) => annotator },
    countColumn('answers', t.answers, ({ answers }) => answers, open),
    figureColumn('leniency', t.leniency, ({ leniency }) => ({ value: leniency, interval: null }), open),
  ]
  return (
    <Panel title={t.raters} description={t.ratersHelp}>
      <DataTable savable label={t.raters} columns={columns} rows={raters} pageSize={10} />
    </Panel>
  )
}
