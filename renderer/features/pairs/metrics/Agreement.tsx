import { Group, SimpleGrid, Stack } from '@mantine/core'
import * as Plot from '@observablehq/plot'
import { useQuery } from '@tanstack/react-query'
import { useMemo } from 'react'
import { type Inputs, type Outputs, trpc } from '../../../app/api'
import { defineMessages, useLocalize, useMessages } from '../../../app/language'
import { useMeanings } from '../../../app/meanings'
import { Chart, CHART_COLORS } from '../../../components/Chart'
import { type Column, DataTable } from '../../../components/DataTable'
import { EstimateChart, EstimateText } from '../../../components/estimates'
import { Loaded } from '../../../components/Loaded'
import { Panel } from '../../../components/Page'
import { type Overview, useQuestion, useScore, useSystem, WORDS } from './choices'

const messages = defineMessages({
  en: {
    title: 'Agreement of each score with the raters',
    spearman: "Spearman's ρ",
    concordance: 'Preferences matched',
    help: 'Brackets hold the 95% interval. "Systems in order" counts the pairs of systems that the score ranks as the raters do.',
    items: 'Rated',
    ordered: 'Systems in order',
    scatter: (score: string) => `${score} against the ratings`,
    scatterHelp: 'Each dot is a rated pair. Choose a row above to see another score.',
    mean: 'Mean answer',
    share: (answer: string) => `Share who answered “${answer}”`,
  },
  ja: {
    title: '各スコアと人手評価の一致',
    spearman: 'スピアマンの ρ',
    concordance: '選好との一致率',
    help: '括弧内は 95% 区間です。「システムの順序」は、スコアが評価者と同じ順に並べたシステム対の数です。',
    items: '評価済み',
    ordered: 'システムの順序',
    scatter: (score) => `${score}と人手評価`,
    scatterHelp: '点は評価済みのペアです。上の表の行を選ぶと、別のスコアを表示します。',
    mean: '回答の平均',
    share: (answer) => `「${answer}」の割合`,
  },
})

type Row = Outputs['pairs']['metrics']['correlate'][number]

function Scatter({ input, x, y }: { input: Inputs['pairs']['metrics']['points']; x: string; y: string }) {
  const t = useMessages(messages)
  const points = useQuery(trpc.pairs.metrics.points.queryOptions(input))
  const options = useMemo(
    (): Plot.PlotOptions => ({
      height: 280,
      marginBottom: 40,
      marginTop: 30,
      inset: 8,
      x: { label: x, labelArrow: 'none' },
      y: { label: y, labelArrow: 'none', grid: true },
      marks: [
        Plot.dot(points.data ?? [], {
          x: 'score',
          y: 'rating',
          r: 3.5,
          fill: CHART_COLORS[0],
          fillOpacity: 0.35,
        }),
      ],
    }),
    [points.data, x, y],
  )
  return (
    <Panel title={t.scatter(x)} description={t.scatterHelp}>
      <Loaded query={points}>{() => <Chart title={t.scatter(x)} options={options} />}</Loaded>
    </Panel>
  )
}

export function Agreement({ overview, questions }: { overview: Overview; questions: Overview['questions'] }) {
  const t = { ...useMessages(WORDS), ...useMessages(messages) }
  const localize = useLocalize()
  const meaningOf = useMeanings()
  const [question, score, system] = [useQuestion(questions), useScore(overview), useSystem(overview)]
  const scope = { question: question.kind, system: system.name }
  const agreement = useQuery(trpc.pairs.metrics.correlate.queryOptions(scope))
  const measure = question.type === 'preference' ? 'concordance' : 'spearman'
  const titleOf = (row: Row) => {
    const title = overview.scores.find(({ name }) => name === row.score)?.title
    return title ? localize(title) : row.score
  }
  const ordered = (row: Row) =>
    row.systemPairs > 0 ? `${row.systemPairsAgreeing} / ${row.systemPairs}` : '–'
  const columns: Column<Row>[] = [
    { id: 'score', title: t.score, value: titleOf },
    { id: 'items', title: t.items, numeric: true, value: (row) => row.items },
    {
      id: 'value',
      title: t[measure],
      numeric: true,
      value: (row) => row.value,
      saved: ({ value, interval }) => ({ value, interval }),
      render: ({ value, interval }) => <EstimateText value={value} interval={interval} />,
    },
    { id: 'ordered', title: t.ordered, numeric: true, value: ordered },
  ]
  const good = question.choices.find(({ verdict }) => verdict === question.good)!
  return (
    <Stack>
      <Group>
        {question.select}
        {system.select}
      </Group>
      <Panel title={t.title} description={`${meaningOf(measure)} ${t.help}`}>
        <Loaded query={agreement}>
          {(rows) => (
            <SimpleGrid cols={{ base: 1, lg: 2 }} spacing="xl">
              <DataTable
                label={t.title}
                columns={columns}
                rows={rows}
                savable
                onOpen={(row) => score.choose(row.score)}
                isSelected={(row) => row.score === score.name}
              />
              <EstimateChart
                title={t.title}
                axis={t[measure]}
                rows={rows.map((row) => ({ ...row, label: titleOf(row) }))}
              />
            </SimpleGrid>
          )}
        </Loaded>
      </Panel>
      {measure === 'spearman' && (
        <Scatter
          input={{ ...scope, score: score.name }}
          x={score.title}
          y={question.type === 'scale' ? t.mean : t.share(localize(good.title))}
        />
      )}
    </Stack>
  )
}
