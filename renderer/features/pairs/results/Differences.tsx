import { Text } from '@mantine/core'
import { formatScore } from '../../../app/format'
import { defineMessages, useLocalize, useMessages } from '../../../app/language'
import { type Column, DataTable } from '../../../components/DataTable'
import { Panel } from '../../../components/Page'
import { Figure } from '../../../components/Stat'
import { EstimateChart } from '../../../components/estimates'
import { countColumn, figureColumn } from './columns'
import type { PanelProps, Results } from './shared'

const messages = defineMessages({
  en: {
    title: 'Differences',
    help: 'The first system less the second. p is how often equal systems would differ this much, corrected for the number of tests; under 0.05 they count as separated.',
    systems: 'Systems',
    difference: 'Difference',
    adjusted: 'Adjusted',
    shared: 'Shared sources',
    p: 'Corrected p',
    finding: 'Finding',
  },
  ja: {
    title: 'システム間の差',
    help: '差は「前者 − 後者」です。p 値は、同等のシステムでもこれだけの差が出る確率を検定の数で補正したもので、0.05 未満なら差があるとみなします。',
    systems: 'システム',
    difference: '差',
    adjusted: '補正後の差',
    shared: '共通の原文',
    p: 'p（多重比較補正）',
    finding: '結論',
  },
})

type Test = Results['comparisons'][number]

const labelOf = ({ first, second }: Test) => `${first} − ${second}`

export function Differences({ results: { comparisons }, onOpen }: PanelProps) {
  const [t, localize] = [useMessages(messages), useLocalize()]
  const open = ({ first, second }: Test) => onOpen({ system: first, against: second, sort: 'best' })
  const columns: Column<Test>[] = [
    { id: 'systems', title: t.systems, value: labelOf },
    figureColumn('difference', t.difference, (test) => test, open),
    figureColumn('adjusted', t.adjusted, ({ adjusted }) => adjusted, open),
    countColumn('shared', t.shared, ({ sharedSources }) => sharedSources, open),
    {
      id: 'p',
      title: t.p,
      numeric: true,
      value: ({ correctedP }) => correctedP,
      render: (test) => (
        <Figure onOpen={() => open(test)}>
          {test.correctedP < 0.001 ? '<0.001' : formatScore(test.correctedP)}
        </Figure>
      ),
    },
    {
      id: 'finding',
      title: t.finding,
      saved: ({ advice }) => localize(advice),
      render: ({ advice, higher }) => (
        <Text size="sm" maw={360} c={higher === null ? 'dimmed' : undefined}>
          {localize(advice)}
        </Text>
      ),
    },
  ]
  const rows = comparisons.map((test) => ({
    label: labelOf(test),
    value: test.value,
    interval: test.interval,
  }))
  return (
    <Panel title={t.title} description={t.help}>
      <EstimateChart title={t.title} axis={t.difference} rows={rows} domain={[0, 0]} />
      <DataTable savable label={t.title} columns={columns} rows={comparisons} pageSize={15} />
    </Panel>
  )
}
