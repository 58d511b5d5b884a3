import { Text } from '@mantine/core'
import * as Plot from '@observablehq/plot'
import { useQuery } from '@tanstack/react-query'
import { type Outputs, trpc } from '../../../app/api'
import { formatCount, formatPercent, withCount, withNote } from '../../../app/format'
import { defineMessages, useMessages } from '../../../app/language'
import { keysOf } from '../../../app/records'
import { Chart, CHART_COLORS } from '../../../components/Chart'
import { Loaded } from '../../../components/Loaded'
import { Panel } from '../../../components/Page'
import { WordSelect } from '../WordSelect'
import { terms } from '../terms'
import type { WordProps } from './Classes'

const messages = defineMessages({
  en: {
    title: 'Weights of the source',
    description: 'Source instances that are more like the target can be given more weight.',
    ratio: 'Likeness to the target (density ratio; 1 is average)',
    count: 'Instances',
    effective: (all: string, raw: string, threeLevel: string) =>
      `Weighted by these ratios, the ${all} instances are worth ${raw} unweighted ones. With the three levels of weight they are worth ${threeLevel}. Ratios over 3 share the last bar.`,
    none: 'This word needs instances in both the source and the target.',
  },
  ja: {
    title: 'ソースの重み',
    description: 'ターゲットに似た事例ほど、重みを大きくできます。',
    ratio: 'ターゲットへの近さ（密度比、平均が 1）',
    count: '事例数',
    effective: (all, raw, threeLevel) =>
      `${all} 件を密度比で重み付けしたときの実質の件数は ${raw}、3 段階の重みでは ${threeLevel}です。3 を超える値は最後の棒に含めます。`,
    none: 'この語には、ソースとターゲットの両方の事例が必要です。',
  },
})

const BAND_COLORS = [CHART_COLORS[4]!, CHART_COLORS[0]!, CHART_COLORS[2]!]

function Histogram({ bins, weighed, effective }: Outputs['training']['data']['weights']) {
  const t = useMessages(messages)
  const { bands } = useMessages(terms)
  if (weighed === 0) return <Text size="sm">{t.none}</Text>
  const nameOf = (band: keyof typeof bands) => {
    const count = bins.reduce((total, bin) => total + (bin.band === band ? bin.count : 0), 0)
    return withCount(bands[band], count)
  }
  const series = keysOf(bands).map(nameOf)
  const worth = (size: number) => withNote(formatCount(Math.round(size)), formatPercent(size / weighed))
  const fill = ({ band }: (typeof bins)[number]) => nameOf(band)
  return (
    <>
      <Chart
        title={t.title}
        series={series}
        options={{
          height: 200,
          marginTop: 28,
          marginBottom: 36,
          marginLeft: 48,
          x: { label: t.ratio, labelArrow: 'none' },
          y: { label: t.count, labelArrow: 'none', grid: true, ticks: 4 },
          color: { range: BAND_COLORS },
          marks: [
            Plot.rectY(bins, { x1: 'from', x2: 'to', y: 'count', fill, order: series, insetLeft: 1 }),
            Plot.ruleY([0]),
          ],
        }}
      />
      <Text size="sm">
        {t.effective(formatCount(weighed), worth(effective.raw), worth(effective.threeLevel))}
      </Text>
    </>
  )
}

export function Weights({ words, word, onWord }: WordProps) {
  const { title, description } = useMessages(messages)
  const query = useQuery(trpc.training.data.weights.queryOptions({ word }))
  return (
    <Panel
      title={title}
      description={description}
      actions={<WordSelect words={words} value={word} onChange={onWord} orAll />}
    >
      <Loaded query={query}>{(weights) => <Histogram {...weights} />}</Loaded>
    </Panel>
  )
}
