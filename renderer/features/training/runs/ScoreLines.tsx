import { SegmentedControl } from '@mantine/core'
import * as Plot from '@observablehq/plot'
import type { Interval } from '../../../../main/hosts/api/types'
import { formatScore } from '../../../app/format'
import { useMessages } from '../../../app/language'
import { optionsOf } from '../../../app/records'
import { Chart } from '../../../components/Chart'
import { type Measure, runNames } from './names'

export interface ScorePoint {
  line: string
  x: number
  value: number
  interval?: Interval | null
}

interface Props {
  title: string
  measure: Measure
  x: Plot.ScaleOptions
  points: ScorePoint[]
}

/** A line of scores for each model, with a band for its intervals. */
export function ScoreLines({ title, measure, x, points }: Props) {
  const { measures } = useMessages(runNames)
  const drawn = points.map(({ interval, ...point }) => ({
    ...point,
    low: point.value,
    high: point.value,
    ...interval,
  }))
  return (
    <Chart
      title={title}
      series={[...new Set(points.map(({ line }) => line))]}
      options={{
        height: 260,
        marginTop: 26,
        marginRight: 44,
        marginLeft: 48,
        marginBottom: 40,
        x: { labelArrow: 'none', ...x },
        y: { label: measures[measure], labelArrow: 'none', grid: true, nice: true },
        marks: [
          Plot.areaY(drawn, { x: 'x', y1: 'low', y2: 'high', z: 'line', fill: 'line', fillOpacity: 0.12 }),
          Plot.line(drawn, { x: 'x', y: 'value', stroke: 'line', strokeWidth: 2 }),
          Plot.dot(drawn, {
            x: 'x',
            y: 'value',
            fill: 'line',
            r: 3.5,
            title: ({ value }: ScorePoint) => formatScore(value),
          }),
        ],
      }}
    />
  )
}

export function MeasureChoice({ value, onChange }: { value: Measure; onChange: (measure: Measure) => void }) {
  const { measures } = useMessages(runNames)
  return <SegmentedControl size="xs" data={optionsOf(measures)} value={value} onChange={onChange} />
}
