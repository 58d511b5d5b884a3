import * as Plot from '@observablehq/plot'
import { useMemo } from 'react'
import { defineMessages, language, useMessages } from '../../../app/language'
import { Chart, CHART_COLORS } from '../../../components/Chart'
import { type Column, DataTable } from '../../../components/DataTable'
import { Panel } from '../../../components/Page'
import { figureColumn, useSystemColumn } from './columns'
import type { PanelProps, Results, SystemResult } from './shared'

const messages = defineMessages({
  en: {
    title: 'Share of each answer',
    help: 'Each output counts once, however many people answered it.',
    several: 'One answer can hold several choices, so the shares can add up to more than 1.',
  },
  ja: {
    title: '回答の分布',
    help: '回答者の人数によらず、各出力を 1 件と数えます。',
    several: '複数の選択肢を選べるため、割合の合計は 1 を超えることがあります。',
  },
})

const MOST_DRAWN = 15
const MOST_IN_LEGEND = 12

/** Ordered answers run from orange for the worst to blue for the best. */
function colorsOf({
  question: { type },
  categories: { length },
}: Pick<Results, 'question' | 'categories'>): string[] {
  if (type === 'choice' || type === 'choices') return CHART_COLORS
  const ramp = Plot.scale({
    color: { type: 'linear', domain: [0, 0.5, 1], range: [CHART_COLORS[1]!, '#c4c9cf', CHART_COLORS[0]!] },
  })
  const rising = Array.from({ length }, (_, place) => ramp.apply(place / (length - 1)) as string)
  return type === 'scale' || type === 'text' ? rising : rising.reverse()
}

export function Distribution({ results, onOpen }: PanelProps) {
  const t = useMessages(messages)
  const current = language.use()
  const { question, categories, systems } = results
  const series = useMemo(() => categories.map(({ title }) => title[current]), [categories, current])
  const options = useMemo((): Plot.PlotOptions => {
    const drawn = systems.slice(0, MOST_DRAWN)
    const parts = drawn.flatMap(({ system, distribution }) =>
      distribution.map(({ value }, place) => ({ system, answer: series[place], value })),
    )
    return {
      height: 40 + 28 * drawn.length,
      marginLeft: 160,
      x: { label: null, tickFormat: '.0%' },
      y: { type: 'band', domain: drawn.map(({ system }) => system), label: null },
      color: { type: 'categorical', domain: series, range: colorsOf({ question, categories }) },
      marks: [
        Plot.axisY({ tickSize: 0, lineWidth: 13, textOverflow: 'ellipsis' }),
        Plot.barX(parts, { y: 'system', x: 'value', fill: 'answer', title: 'answer' }),
      ],
    }
  }, [question, categories, systems, series])
  const columns: Column<SystemResult>[] = [
    useSystemColumn(),
    ...categories.map(({ name }, place) =>
      figureColumn<SystemResult>(
        `answer ${name}`,
        series[place]!,
        ({ distribution }) => distribution[place]!,
        ({ system }) => onOpen({ system, answer: name }),
      ),
    ),
  ]
  return (
    <Panel title={t.title} description={question.type === 'choices' ? t.several : t.help}>
      <Chart title={t.title} options={options} series={series.length > MOST_IN_LEGEND ? [] : series} />
      <DataTable savable label={t.title} columns={columns} rows={systems} />
    </Panel>
  )
}
