import * as Plot from '@observablehq/plot'
import { useQuery } from '@tanstack/react-query'
import { useMemo } from 'react'
import { type Outputs, trpc } from '../../app/api'
import { formatCount } from '../../app/format'
import { defineMessages, language, useMessages } from '../../app/language'
import { Chart, CHART_COLORS } from '../../components/Chart'
import { Panel } from '../../components/Page'

const messages = defineMessages({
  en: {
    title: 'Progress over time',
    help: 'How many answers had been given by then, by everyone.',
    answers: 'Answers',
  },
  ja: { title: 'これまでの進み具合', help: '各時点までに全員が付けた回答の累計です。', answers: '回答' },
})

const DAY_MS = 86_400_000
const MARGIN_MS = 180_000

/** The running total, which rises from the first answer of each hour to its last. */
function totalsOf(hours: Outputs['workflows']['activity']) {
  let total = 0
  return hours.flatMap(({ first, last, answers }) => [
    { time: new Date(first), total },
    { time: new Date(last), total: (total += answers) },
  ])
}

export function Activity() {
  const t = useMessages(messages)
  const locale = language.use()
  const { data: hours = [] } = useQuery(trpc.workflows.activity.queryOptions())
  const options = useMemo((): Plot.PlotOptions => {
    const totals = totalsOf(hours)
    const times = totals.map(({ time }) => Number(time))
    // The margin keeps a few minutes' work, or one import, from filling the axis with one time.
    const domain = [(times[0] ?? 0) - MARGIN_MS, (times.at(-1) ?? 0) + MARGIN_MS]
    const isOneDay = domain[1]! - domain[0]! < DAY_MS
    const format = new Intl.DateTimeFormat(
      locale,
      isOneDay ? { timeStyle: 'short' } : { month: 'short', day: 'numeric' },
    )
    return {
      height: 170,
      marginLeft: 56,
      marginTop: 26,
      x: { type: 'time', domain, label: null, ticks: 6, tickFormat: (time: Date) => format.format(time) },
      y: {
        label: t.answers,
        grid: true,
        nice: true,
        ticks: 4,
        tickFormat: (count: number) => (Number.isInteger(count) ? formatCount(count) : ''),
      },
      marks: [
        Plot.areaY(totals, { x: 'time', y: 'total', fill: CHART_COLORS[0], fillOpacity: 0.15 }),
        Plot.lineY(totals, { x: 'time', y: 'total', stroke: CHART_COLORS[0] }),
      ],
    }
  }, [hours, locale, t])
  if (hours.length === 0) return null
  return (
    <Panel title={t.title} description={t.help}>
      <Chart title={t.title} options={options} />
    </Panel>
  )
}
