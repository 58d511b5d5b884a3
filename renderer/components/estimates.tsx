import { Text } from '@mantine/core'
import * as Plot from '@observablehq/plot'
import { useMemo } from 'react'
import type { Interval } from '../../main/hosts/api/types'
import { formatInterval, formatScore } from '../app/format'
import { Chart, CHART_COLORS } from './Chart'

interface Estimate {
  value: number | null
  interval: Interval | null
}

/** A figure, with its interval beside it in smaller type. */
export function EstimateText({ value, interval }: Estimate) {
  return (
    <span style={{ whiteSpace: 'nowrap' }}>
      {formatScore(value)}
      {interval && (
        <Text span size="xs" c="dimmed">
          {' '}
          {formatInterval(interval, 2)}
        </Text>
      )}
    </span>
  )
}

const MOST_DRAWN = 15

interface Props {
  title: string
  axis: string
  rows: (Estimate & { label: string })[]
  /** For differences, which lie on both sides of 0. Otherwise the axis ends at 1. */
  isCentred?: boolean
  /** In place of that, a range that the axis covers at least. */
  domain?: [low: number, high: number]
}

/** The first estimates as dots with their intervals. One that has no interval is hollow, lest it look exact. */
export function EstimateChart({ title, axis, rows, isCentred = false, domain }: Props) {
  const [least, most] = domain ?? [0, 1]
  const options = useMemo((): Plot.PlotOptions | undefined => {
    const drawn = rows
      .flatMap(({ label, value, interval }) =>
        value === null ? [] : { label, value, low: value, high: value, ...interval },
      )
      .slice(0, MOST_DRAWN)
    if (drawn.length === 0) return undefined
    const reach = Math.max(1, ...drawn.flatMap(({ low, high }) => [-low, high]))
    return {
      height: 56 + 24 * drawn.length,
      marginLeft: 160,
      marginBottom: 40,
      x: {
        domain: isCentred
          ? [-reach, reach]
          : [
              Math.min(least, ...drawn.map(({ low }) => low)),
              Math.max(most, ...drawn.map(({ high }) => high)),
            ],
        nice: true,
        grid: true,
        label: axis,
        labelArrow: 'none',
      },
      y: { type: 'band', domain: drawn.map(({ label }) => label), label: null },
      marks: [
        Plot.axisY({ tickSize: 0, lineWidth: 13, textOverflow: 'ellipsis' }),
        least <= 0 ? Plot.ruleX([0], { strokeOpacity: 0.4 }) : null,
        Plot.ruleY(drawn, { y: 'label', x1: 'low', x2: 'high', stroke: CHART_COLORS[0], strokeWidth: 2 }),
        Plot.dot(drawn, {
          y: 'label',
          x: 'value',
          stroke: CHART_COLORS[0],
          fill: CHART_COLORS[0],
          fillOpacity: ({ low, high }: Interval) => Number(low < high),
          r: 4,
        }),
      ],
    }
  }, [axis, rows, isCentred, least, most])
  return options && <Chart title={title} options={options} />
}
