import { SimpleGrid, Stack, Text } from '@mantine/core'
import * as Plot from '@observablehq/plot'
import { useQuery } from '@tanstack/react-query'
import { useState } from 'react'
import { type Inputs, type Outputs, trpc } from '../../../app/api'
import { formatCount, formatInterval, formatScore } from '../../../app/format'
import { useLocalize, useMessages } from '../../../app/language'
import { Chart } from '../../../components/Chart'
import { ConfusionMatrix } from '../../../components/ConfusionMatrix'
import { type Column, DataTable } from '../../../components/DataTable'
import { Panel } from '../../../components/Page'
import { Figure, Stat } from '../../../components/Stat'
import { ExamplesDrawer } from './ExamplesDrawer'
import { messages } from './messages'

type Evaluation = Outputs['lightVerbs']['evaluation']['scores']
type Row = Evaluation['patterns'][number]
type Cells = Inputs['lightVerbs']['evaluation']['items']['cells']

const SCORES = ['precision', 'recall', 'f', 'accuracy'] as const
const MATRIX = [
  ['tp', 'fn'],
  ['fp', 'tn'],
] as const
const PATTERNS_CHARTED = 6

/** The cells of the confusion matrix that each figure is made from. */
const CELLS = {
  items: ['tp', 'fp', 'fn', 'tn'],
  precision: ['tp', 'fp'],
  recall: ['tp', 'fn'],
  f: ['tp', 'fp', 'fn'],
  accuracy: ['tp', 'fp', 'fn', 'tn'],
  tp: ['tp'],
  fp: ['fp'],
  fn: ['fn'],
  tn: ['tn'],
} satisfies Record<string, Cells>

interface Opened {
  figure: keyof typeof CELLS
  row?: Row
}

function Examples({
  figure,
  row,
  list,
  overall,
  onClose,
}: Opened & { list?: string; overall: Evaluation; onClose: () => void }) {
  const t = useMessages(messages)
  const cells = CELLS[figure]
  const { data } = useQuery(
    trpc.lightVerbs.evaluation.items.queryOptions({ list, pattern: row?.pattern, cells }),
  )
  const total = cells.reduce((count, cell) => count + (row ?? overall)[cell], 0)
  const note = data && data.length < total ? t.firstOnly(data.length) : undefined
  const title = [row?.pattern, t.figures[figure]].filter(Boolean).join(' · ')
  return <ExamplesDrawer title={title} items={data} note={note} onClose={onClose} />
}

function Mistakes({ patterns }: { patterns: Row[] }) {
  const t = useMessages(messages)
  const worst = patterns
    .filter(({ fp, fn }) => fp + fn > 0)
    .sort((a, b) => b.fp + b.fn - a.fp - a.fn)
    .slice(0, PATTERNS_CHARTED)
  if (worst.length === 0)
    return (
      <Text size="sm" c="dimmed">
        {t.noMistakes}
      </Text>
    )
  const bars = worst.flatMap((row) =>
    (['fp', 'fn'] as const).map((cell) => ({
      pattern: row.pattern,
      kind: t.figures[cell],
      count: row[cell],
    })),
  )
  return (
    <Chart
      title={t.mistakes}
      series={[t.figures.fp, t.figures.fn]}
      options={{
        height: 30 + 22 * worst.length,
        marginLeft: 100,
        marginBottom: 22,
        x: {
          label: null,
          grid: true,
          tickFormat: (count: number) => (Number.isInteger(count) ? formatCount(count) : ''),
          tickSize: 0,
        },
        y: { label: null, tickSize: 0, domain: worst.map(({ pattern }) => pattern) },
        marks: [Plot.barX(bars, { x: 'count', y: 'pattern', fill: 'kind' })],
      }}
    />
  )
}

export function EngineScores({ result, list }: { result: Evaluation; list?: string }) {
  const t = useMessages(messages)
  const [opened, open] = useState<Opened>()
  const localize = useLocalize()
  const { intervals, meanings } = result
  const column = (figure: Opened['figure'], format: (value: number | null) => string): Column<Row> => ({
    id: figure,
    title: t.figures[figure],
    numeric: true,
    value: (row) => row[figure],
    render: (row) => (
      <Figure onOpen={row[figure] === null ? undefined : () => open({ figure, row })}>
        {format(row[figure])}
      </Figure>
    ),
  })
  const columns: Column<Row>[] = [
    { id: 'pattern', title: t.pattern, value: (row) => row.pattern },
    column('items', formatCount),
    ...SCORES.map((score) => column(score, formatScore)),
    ...(['fp', 'fn'] as const).map((cell) => column(cell, formatCount)),
  ]
  return (
    <Stack>
      <SimpleGrid cols={4}>
        {SCORES.map((figure) => (
          <Stat
            key={figure}
            label={t.figures[figure]}
            value={formatScore(result[figure])}
            note={
              <>
                {intervals?.[figure] && <div>{formatInterval(intervals[figure], 2)}</div>}
                {localize(meanings[figure])}
              </>
            }
            onOpen={() => open({ figure })}
          />
        ))}
      </SimpleGrid>
      <SimpleGrid cols={2}>
        <Panel title={t.confusion} description={t.clickHelp}>
          <ConfusionMatrix
            label={t.confusion}
            axes={t.axes}
            classes={t.classes}
            counts={MATRIX.map((cells) => cells.map((cell) => result[cell]))}
            onOpen={(row, place) => open({ figure: MATRIX[row]![place]! })}
          />
        </Panel>
        <Panel title={t.mistakes}>
          <Mistakes patterns={result.patterns} />
        </Panel>
      </SimpleGrid>
      <Panel title={t.byPattern}>
        <DataTable
          label={t.byPattern}
          columns={columns}
          rows={result.patterns}
          search
          savable
          pageSize={25}
        />
      </Panel>
      {opened && <Examples {...opened} list={list} overall={result} onClose={() => open(undefined)} />}
    </Stack>
  )
}
