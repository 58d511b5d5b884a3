import * as Plot from '@observablehq/plot'
import { type PointerEvent, useRef } from 'react'
import { useMessages } from '../../app/language'
import { Chart, CHART_COLORS, type Drawn } from '../../components/Chart'
import { type Summary, WORDS } from './messages'

const HISTOGRAM_TITLE = { en: 'Scores by class', ja: 'クラスごとのスコアの分布' }

const COLORS = { positive: CHART_COLORS[0]!, negative: CHART_COLORS[1]!, unlabelled: CHART_COLORS[4]! }

interface Props {
  summary: Summary
  threshold: number
  /** Told the score under the pointer while it is dragged. */
  onDrag: (score: number) => void
  onDrop: (score: number) => void
}

export function ScoreHistogram({ summary: { histogram, positive }, threshold, onDrag, onDrop }: Props) {
  const words = useMessages(WORDS)
  const plot = useRef<Drawn>(null)
  const names = { positive, negative: words.others(positive), unlabelled: words.unlabelled }
  const kinds = (['positive', 'negative', 'unlabelled'] as const).filter((kind) =>
    histogram.some((bar) => bar[kind] > 0),
  )
  const bars = kinds.flatMap((kind) =>
    histogram.map(({ from, to, ...counts }) => ({ from, to, name: names[kind], count: counts[kind] })),
  )

  const scoreAt = ({ clientX }: PointerEvent) =>
    plot.current!.scale('x')!.invert!(clientX - plot.current!.getBoundingClientRect().left) as number
  function drag(event: PointerEvent<HTMLDivElement>) {
    const isOnChart =
      event.currentTarget.hasPointerCapture(event.pointerId) || plot.current?.contains(event.target as Node)
    if (!plot.current || event.buttons !== 1 || !isOnChart) return
    event.currentTarget.setPointerCapture(event.pointerId)
    onDrag(scoreAt(event))
  }
  return (
    <div
      onPointerDown={drag}
      onPointerMove={drag}
      onPointerUp={(event) =>
        event.currentTarget.hasPointerCapture(event.pointerId) && onDrop(scoreAt(event))
      }
      style={{ cursor: 'ew-resize', touchAction: 'none', userSelect: 'none' }}
    >
      <Chart
        title={useMessages(HISTOGRAM_TITLE)}
        series={kinds.map((kind) => names[kind])}
        onDraw={(drawn) => void (plot.current = drawn)}
        options={{
          height: 210,
          marginTop: 26,
          marginLeft: 52,
          marginBottom: 36,
          color: { range: kinds.map((kind) => COLORS[kind]) },
          x: { label: words.logRatio },
          y: { label: words.rows, grid: true, ticks: 4 },
          marks: [
            Plot.rect(bars, { x1: 'from', x2: 'to', y1: 0, y2: 'count', fill: 'name', fillOpacity: 0.6 }),
            Plot.ruleX([threshold], { strokeWidth: 2.5 }),
          ],
        }}
      />
    </div>
  )
}
