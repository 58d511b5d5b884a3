import { Alert, SimpleGrid } from '@mantine/core'
import * as Plot from '@observablehq/plot'
import { useMemo } from 'react'
import type { Outputs } from '../../../app/api'
import { counted, formatCount, formatPercent } from '../../../app/format'
import { defineMessages, useMessages } from '../../../app/language'
import { Chart } from '../../../components/Chart'
import { Panel } from '../../../components/Page'
import { Stat } from '../../../components/Stat'

const messages = defineMessages({
  en: {
    threshold: 'Threshold',
    chosenOn: (pairs: number) => `Chosen on ${counted(pairs, 'rated pair')}`,
    typed: 'As you typed it',
    kept: 'Share kept',
    keptOf: (kept: string, pairs: string) => `${kept} of ${pairs} pairs`,
    precision: 'Precision',
    precisionNote: (range: string, pairs: number, unfiltered: string) =>
      `The share of kept pairs that are good is likely to be ${range} (95% interval), going by ${counted(pairs, 'other rated pair')}. With no threshold it is ${unfiltered}.`,
    recall: 'Good pairs kept',
    recallNote: (range: string) => `Of all the good pairs, ${range} pass the threshold.`,
    unknown: 'Rate more of the sample to estimate this.',
    range: (low: string, high: string) => `${low} to ${high}`,
    unreached: (pairs: number) =>
      `The ${counted(pairs, 'rated pair')} used for choosing show no threshold that safely reaches this precision. Rate more of the sample, ask for less, or try another score.`,
    curve: 'What each threshold would do',
    curveHelp:
      'These lines come from the half of the sample that chooses the threshold, so their best point is an oracle and flatters it. The precision above comes from the other half.',
  },
  ja: {
    threshold: 'しきい値',
    chosenOn: (pairs) => `評価済みの ${formatCount(pairs)} ペアで選択`,
    typed: '入力した値',
    kept: '残る割合',
    keptOf: (kept, pairs) => `${pairs} ペア中 ${kept} ペア`,
    precision: '適合率',
    precisionNote: (range, pairs, unfiltered) =>
      `残るペアのうち良いものは、別の評価済み ${formatCount(pairs)} ペアから見て ${range}（95% 区間）です。しきい値なしでは ${unfiltered} です。`,
    recall: '良いペアが残る割合',
    recallNote: (range) => `良いペア全体のうち ${range} がしきい値を通ります。`,
    unknown: '推定するには、サンプルをさらに評価してください。',
    range: (low, high) => `${low}〜${high}`,
    unreached: (pairs) =>
      `選択に使う評価済み ${formatCount(pairs)} ペアでは、この適合率に余裕をもって届くしきい値がありません。サンプルをさらに評価するか、目標を下げるか、別のスコアを試してください。`,
    curve: 'しきい値ごとの結果',
    curveHelp:
      'この線はしきい値を選ぶ側の半分から描いているため、最も良い点はオラクルであり、実際より高く出ます。上の適合率は残りの半分によるものです。',
  },
})

type Estimate = Outputs['pairs']['metrics']['estimate']

export function ThresholdFigures({ estimate, isTyped }: { estimate: Estimate; isTyped: boolean }) {
  const t = useMessages(messages)
  const { threshold, kept, pairs, precision, recall, unfiltered, choosing } = estimate
  if (threshold === null) return estimate.judged > 0 && <Alert color="yellow">{t.unreached(choosing)}</Alert>
  const [precisionRange, recallRange] = [precision, recall].map(
    ({ interval }) => interval && t.range(formatPercent(interval.low), formatPercent(interval.high)),
  )
  return (
    <SimpleGrid cols={4}>
      <Stat label={t.threshold} value={String(threshold)} note={isTyped ? t.typed : t.chosenOn(choosing)} />
      <Stat
        label={t.kept}
        value={formatPercent(kept / pairs)}
        note={t.keptOf(formatCount(kept), formatCount(pairs))}
      />
      <Stat
        label={t.precision}
        value={formatPercent(precision.value)}
        note={
          precisionRange
            ? t.precisionNote(precisionRange, precision.of, formatPercent(unfiltered.value))
            : t.unknown
        }
      />
      <Stat
        label={t.recall}
        value={formatPercent(recall.value)}
        note={recallRange ? t.recallNote(recallRange) : t.unknown}
      />
    </SimpleGrid>
  )
}

export function ThresholdCurve({
  estimate: { curve, threshold },
  score,
}: {
  estimate: Estimate
  score: string
}) {
  const t = useMessages(messages)
  const options = useMemo(
    (): Plot.PlotOptions => ({
      marginBottom: 40,
      marginLeft: 48,
      x: { label: score, labelArrow: 'none' },
      y: { domain: [0, 1], tickFormat: '.0%', label: null, grid: true },
      marks: [
        Plot.line(curve, { x: 'threshold', y: 'precision', stroke: () => t.precision, curve: 'step-after' }),
        Plot.line(curve, { x: 'threshold', y: 'kept', stroke: () => t.kept, curve: 'step-after' }),
        Plot.ruleX(threshold === null ? [] : [threshold], { strokeDasharray: '4 3' }),
      ],
    }),
    [curve, threshold, score, t],
  )
  if (curve.length < 2) return null
  return (
    <Panel title={t.curve} description={t.curveHelp}>
      <Chart title={t.curve} options={options} series={[t.precision, t.kept]} />
    </Panel>
  )
}
