import * as Plot from '@observablehq/plot'
import type { ThresholdCounts } from '../../../main/hosts/api/types'
import { defineMessages, useMessages } from '../../app/language'
import { Chart } from '../../components/Chart'

export const CURVE_WORDS = defineMessages({
  en: {
    roc: 'ROC curves',
    pr: 'Precision-recall curves',
    recall: 'Recall',
    precision: 'Precision',
    falseRate: 'False positive rate',
  },
  ja: {
    roc: 'ROC 曲線',
    pr: '適合率-再現率曲線',
    recall: '再現率',
    precision: '適合率',
    falseRate: '偽陽性率',
  },
})

interface Props {
  kind: 'roc' | 'pr'
  /** The first is drawn on top. */
  curves: { name: string; points: ThresholdCounts[] }[]
  /** A point of one of the curves to mark. */
  marked?: ThresholdCounts
  height?: number
}

/** The curves of several estimators on the same rows. */
export function CurveChart({ kind, curves, marked, height = 250 }: Props) {
  const t = useMessages(CURVE_WORDS)
  const all = curves[0]!.points.at(-1)!
  const isRoc = kind === 'roc'
  const place = ({ tp, fp }: ThresholdCounts) =>
    isRoc ? { x: fp / all.fp, y: tp / all.tp } : { x: tp / all.tp, y: tp / (tp + fp) }
  const lines = curves.toReversed().flatMap(({ name, points }) => {
    const placed = points.map(place)
    return [{ x: 0, y: isRoc ? 0 : placed[0]!.y }, ...placed].map((point) => ({ name, ...point }))
  })
  const chance = [0, 1].map((x) => ({ x, y: isRoc ? x : all.tp / (all.tp + all.fp) }))
  const xy = { x: 'x', y: 'y' }
  return (
    <Chart
      title={t[kind]}
      series={curves.map(({ name }) => name)}
      options={{
        height,
        marginTop: 26,
        marginBottom: 36,
        grid: true,
        x: { domain: [0, 1], ticks: 5, label: isRoc ? t.falseRate : t.recall },
        y: { domain: [0, 1], ticks: 5, label: isRoc ? t.recall : t.precision },
        marks: [
          Plot.line(chance, { ...xy, strokeOpacity: 0.3, strokeDasharray: '4' }),
          // Precision cannot be interpolated between thresholds, so its curve goes in steps.
          Plot.line(lines, {
            ...xy,
            stroke: 'name',
            strokeWidth: 1.8,
            curve: isRoc ? 'linear' : 'step-before',
          }),
          marked && Plot.dot([place(marked)], { ...xy, r: 5, fill: 'currentColor' }),
        ],
      }}
    />
  )
}
