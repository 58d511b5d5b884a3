import { Anchor, Box, Group, Progress, SegmentedControl, Text } from '@mantine/core'
import { useQuery } from '@tanstack/react-query'
import { useState } from 'react'
import { api, type Inputs, type Outputs, trpc } from '../../../app/api'
import { formatCount, formatInterval, formatScore, withCount } from '../../../app/format'
import { defineMessages, useLocalize, useMessages } from '../../../app/language'
import { screenLink } from '../../../app/location'
import { MEASURE_NAMES } from '../../../app/measures'
import { type Column, DataTable } from '../../../components/DataTable'
import { Figure } from '../../../components/Stat'
import { ExamplesDrawer } from './ExamplesDrawer'
import { StudyPanel } from './StudyPanel'

type Comparison = NonNullable<Outputs['lightVerbs']['studies']['comparison']>
type Row = Comparison['rows'][number]
type Cell = Inputs['lightVerbs']['studies']['comparedItems']

/** The outcomes that each figure is computed from. */
const OUTCOMES = {
  recall: ['tp', 'fn'],
  precision: ['tp', 'fp'],
  f: ['tp', 'fp', 'fn'],
  accuracy: ['tp', 'fp', 'fn', 'tn'],
  fp: ['fp'],
  fn: ['fn'],
} satisfies Record<string, Cell['outcomes']>
type Measure = keyof typeof OUTCOMES

const messages = defineMessages({
  en: {
    title: 'Model comparison',
    description:
      'Recall is the share of right paraphrases that a model finds, and precision the share of its proposals that are right. F joins the two; 1 is perfect.',
    model: 'Model',
    scope: 'Type of rule',
    scopes: { all: 'All', Any: 'Any', Class: 'Class', Instance: 'Instance', 'no-rule': 'No rule' },
    measures: MEASURE_NAMES.en,
    interval: 'F, 95% interval',
    aboutTypes: 'Any, Class and Instance keep to the patterns whose induced rules are of that type.',
    noSimilarity: 'Class rules had no verb similarity to go by.',
    learn: 'Learn it',
  },
  ja: {
    title: 'モデルの比較',
    description:
      '再現率は正しい言い換えを見つけた割合、適合率は提案が正しかった割合です。F 値は両者をまとめた値で、1 が最高です。',
    model: 'モデル',
    scope: '規則の種類',
    scopes: { all: 'すべて', Any: 'Any', Class: 'Class', Instance: 'Instance', 'no-rule': '規則なし' },
    measures: MEASURE_NAMES.ja,
    interval: 'F 値の 95% 区間',
    aboutTypes: 'Any・Class・Instance を選ぶと、判定から得た規則がその種類のパターンに絞ります。',
    noSimilarity: 'Class 規則に使う動詞の類似度がありません。',
    learn: '学習する',
  },
})

function Examples({ title, cell, onClose }: { title: string; cell: Cell; onClose: () => void }) {
  const items = useQuery(trpc.lightVerbs.studies.comparedItems.queryOptions(cell))
  return <ExamplesDrawer title={title} items={items.data} onClose={onClose} />
}

function ComparisonTable({ rows, hasSimilarity, about }: Comparison) {
  const localize = useLocalize()
  const t = useMessages(messages)
  const [wanted, setScope] = useState<Row['scope']>('all')
  const [opened, setOpened] = useState<{ title: string; cell: Cell }>()
  const sizes = new Map(rows.map(({ scope, tp, fp, fn, tn }) => [scope, tp + fp + fn + tn]))
  const scope = sizes.has(wanted) ? wanted : 'all'
  const nameOf = ({ title }: Row) => localize(title)
  const measure = (id: Measure, format: (value: number | null) => string): Column<Row> => {
    const open = (row: Row) =>
      setOpened({
        title: `${nameOf(row)}: ${t.measures[id]}`,
        cell: { model: row.model, scope, outcomes: OUTCOMES[id] },
      })
    const render = (row: Row) => (
      <Figure onOpen={row[id] === null ? undefined : () => open(row)}>{format(row[id])}</Figure>
    )
    return { id, title: t.measures[id], numeric: true, value: (row) => row[id], render }
  }
  const bar = ({ f, interval, model }: Row) => (
    <Group gap="xs" wrap="nowrap">
      <Box w={110} aria-hidden>
        <Progress value={(f ?? 0) * 100} color={model.endsWith('(oracle)') ? 'gray.6' : undefined} />
      </Box>
      <Text size="xs" c="dimmed">
        {formatInterval(interval, 2)}
      </Text>
    </Group>
  )
  const columns: Column<Row>[] = [
    { id: 'model', title: t.model, value: nameOf },
    measure('recall', formatScore),
    measure('precision', formatScore),
    { ...measure('f', formatScore), saved: ({ f, interval }) => ({ value: f, interval }) },
    { id: 'interval', title: t.interval, render: bar, width: 220 },
    measure('accuracy', formatScore),
    measure('fp', formatCount),
    measure('fn', formatCount),
  ]
  const scopes = [...sizes].map(([value, size]) => ({
    value,
    label: withCount(t.scopes[value], size),
  }))
  return (
    <>
      <DataTable
        savable
        label={t.title}
        columns={columns}
        rows={rows.filter((row) => row.scope === scope)}
        toolbar={
          <SegmentedControl size="xs" aria-label={t.scope} value={scope} onChange={setScope} data={scopes} />
        }
      />
      <Text size="xs" c="dimmed">
        {localize(about)} {t.aboutTypes}{' '}
        {!hasSimilarity && (
          <>
            {t.noSimilarity}{' '}
            <Anchor inherit underline="always" href={screenLink('similarity')}>
              {t.learn}
            </Anchor>
          </>
        )}
      </Text>
      {opened && <Examples {...opened} onClose={() => setOpened(undefined)} />}
    </>
  )
}

export function ModelComparison() {
  const t = useMessages(messages)
  const comparison = useQuery(trpc.lightVerbs.studies.comparison.queryOptions())
  return (
    <StudyPanel
      title={t.title}
      description={t.description}
      query={comparison}
      start={api.lightVerbs.studies.runComparison.mutate}
    >
      {(result) => <ComparisonTable {...result} />}
    </StudyPanel>
  )
}
