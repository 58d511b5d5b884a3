import { Button, Group, SimpleGrid, Stack, Text } from '@mantine/core'
import * as Plot from '@observablehq/plot'
import { useQuery } from '@tanstack/react-query'
import { useMemo } from 'react'
import { type Outputs, trpc } from '../../../app/api'
import { counted, formatCount } from '../../../app/format'
import { defineMessages, useLocalize, useMessages } from '../../../app/language'
import { goTo, screenLink } from '../../../app/location'
import { useMeanings } from '../../../app/meanings'
import { Chart, CHART_COLORS } from '../../../components/Chart'
import { type Column, DataTable } from '../../../components/DataTable'
import { Loaded } from '../../../components/Loaded'
import { Panel } from '../../../components/Page'
import { Figure } from '../../../components/Stat'
import { formatValue, type Overview, useScore, useSystem, WORDS } from './choices'
import { RankedPairs } from './RankedPairs'

const messages = defineMessages({
  en: {
    systems: 'Scores of each system',
    noReferences: 'chrF, BLEU and SARI appear once pairs come with references.',
    unreferenced: (pairs: number) =>
      `chrF, BLEU and SARI leave out ${counted(pairs, 'pair')} without a reference.`,
    pairs: 'Pairs',
    ranked: 'Pairs by score',
    rankedHelp: 'The lowest come first. Click the heading of the score to see the highest.',
    lowest: 'Rate the lowest first',
    highest: 'Rate the highest first',
  },
  ja: {
    systems: 'システムごとのスコア',
    noReferences: '参照文のあるペアを追加すると、chrF、BLEU、SARI も表示します。',
    unreferenced: (pairs) => `参照文のない ${formatCount(pairs)} ペアは chrF、BLEU、SARI に含みません。`,
    pairs: 'ペア数',
    ranked: 'スコア順のペア',
    rankedHelp: '低い順に並んでいます。スコアの見出しをクリックすると高い順になります。',
    lowest: '低い順に評価する',
    highest: '高い順に評価する',
  },
})

type SystemRow = Outputs['pairs']['metrics']['systems'][number]

const MOST_BARS = 15

function Bars({ rows, column, title }: { rows: SystemRow[]; column: number; title: string }) {
  const options = useMemo((): Plot.PlotOptions => {
    const bars = rows
      .flatMap(({ system, values }) =>
        typeof values[column] === 'number' ? { system, value: values[column] } : [],
      )
      .sort((a, b) => b.value - a.value)
      .slice(0, MOST_BARS)
    return {
      height: 56 + 26 * bars.length,
      marginLeft: 120,
      marginRight: 40,
      marginBottom: 40,
      x: { label: title, labelArrow: 'none', grid: true },
      y: { type: 'band', domain: bars.map(({ system }) => system), label: null },
      marks: [
        Plot.axisY({ tickSize: 0, lineWidth: 9, textOverflow: 'ellipsis' }),
        Plot.barX(bars, { y: 'system', x: 'value', fill: CHART_COLORS[0] }),
      ],
    }
  }, [rows, column, title])
  return <Chart title={title} options={options} />
}

export function Scores({ overview }: { overview: Overview }) {
  const t = { ...useMessages(WORDS), ...useMessages(messages) }
  const localize = useLocalize()
  // Closeness favours a system that copies its source, so systems are first drawn by chrF where there is one.
  const [score, system] = [useScore(overview, overview.scores[0]!.name), useSystem(overview)]
  const systems = useQuery(trpc.pairs.metrics.systems.queryOptions())
  const columns: Column<SystemRow>[] = [
    { id: 'system', title: t.system, value: (row) => row.system },
    { id: 'pairs', title: t.pairs, numeric: true, value: (row) => row.pairs },
    ...overview.scores.map(({ name, title }, at) => ({
      id: `score ${name}`,
      title: localize(title),
      numeric: true,
      value: (row: SystemRow) => row.values[at],
      render: ({ system: clicked, values }: SystemRow) => (
        <Figure
          onOpen={values[at] === null ? undefined : () => goTo('metrics', { score: name, system: clicked })}
        >
          {formatValue(values[at] ?? null)}
        </Figure>
      ),
    })),
  ]
  const meaningOf = useMeanings()
  const rateFrom = (end: 'lowest' | 'highest') => (
    <Button
      component="a"
      variant="default"
      href={screenLink('rate', { queue: `pair-scores:${end}:${score.name}` })}
    >
      {t[end]}
    </Button>
  )
  return (
    <Stack>
      <Panel
        title={t.systems}
        description={`${meaningOf('closeness')} ${overview.hasReferences ? meaningOf('chrf', 'bleu', 'sari') : t.noReferences}`}
      >
        <Loaded query={systems}>
          {(rows) => {
            const unreferenced = rows.reduce((total, row) => total + row.unreferenced, 0)
            return (
              <>
                <SimpleGrid cols={{ base: 1, lg: rows.length > 1 ? 2 : 1 }} spacing="xl">
                  <DataTable label={t.systems} columns={columns} rows={rows} savable />
                  {rows.length > 1 && (
                    <Bars
                      rows={rows}
                      column={overview.scores.findIndex(({ name }) => name === score.name)}
                      title={score.title}
                    />
                  )}
                </SimpleGrid>
                {overview.hasReferences && unreferenced > 0 && (
                  <Text size="sm">{t.unreferenced(unreferenced)}</Text>
                )}
              </>
            )
          }}
        </Loaded>
      </Panel>
      <Panel
        title={t.ranked}
        description={t.rankedHelp}
        actions={
          <>
            {rateFrom('lowest')}
            {rateFrom('highest')}
          </>
        }
      >
        <Group>
          {score.select}
          {system.select}
        </Group>
        <RankedPairs
          key={`${score.name} ${system.name}`}
          score={score.name}
          system={system.name}
          title={score.title}
        />
      </Panel>
    </Stack>
  )
}
