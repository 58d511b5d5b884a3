// The chart of estimates that reports and screens both draw. It touches neither Node nor a page.
import * as Plot from '@observablehq/plot'
import stringWidth from 'string-width'
import type { Estimate } from './report'

const COLOR = '#4c6ef5'
const ROW_HEIGHT = 24
/** Of a terminal's column at 12 px: half a Japanese character, or the average Latin letter. */
const COLUMN_PIXELS = 6.8

/** Plot's own ellipsis takes a Japanese character for half its width. */
function shortened(label: string, columns: number): string {
  if (stringWidth(label) <= columns) return label
  let width = 0
  return `${Array.from(label)
    .filter((character) => (width += stringWidth(character)) < columns)
    .join('')}…`
}

export interface IntervalChart {
  axis: string
  rows: readonly (Estimate & { label: string })[]
  /** For differences, which lie on both sides of 0. Otherwise the axis ends at 1. */
  isCentred?: boolean
}

/**
 * Plot's options for the first estimates as dots with their intervals, or undefined if there is none.
 * One that has no interval is hollow, lest it look exact. A Japanese character takes two of `labelColumns`.
 */
export function intervalChart(
  { axis, rows, isCentred = false }: IntervalChart,
  { mostRows, labelColumns }: { mostRows: number; labelColumns: number },
): Plot.PlotOptions | undefined {
  // Placed by number, since two rows may have one label.
  const drawn = rows
    .flatMap(({ label, value, interval }) =>
      value === null ? [] : { label, value, low: value, high: value, ...interval },
    )
    .slice(0, mostRows)
    .map((row, place) => ({ ...row, place, label: shortened(row.label, labelColumns) }))
  if (drawn.length === 0) return undefined
  const reach = Math.max(1, ...drawn.flatMap(({ low, high }) => [-low, high]))
  return {
    height: 56 + ROW_HEIGHT * drawn.length,
    marginLeft: 20 + Math.ceil(COLUMN_PIXELS * Math.max(...drawn.map(({ label }) => stringWidth(label)))),
    marginTop: 8,
    marginRight: 60,
    marginBottom: 40,
    x: {
      domain: isCentred ? [-reach, reach] : [Math.min(0, ...drawn.map(({ low }) => low)), 1],
      nice: true,
      grid: true,
      label: axis,
      labelAnchor: 'center',
      labelOffset: 34,
      labelArrow: 'none',
    },
    y: { type: 'band', axis: null },
    marks: [
      Plot.text(drawn, {
        y: 'place',
        text: 'label',
        frameAnchor: 'left',
        textAnchor: 'end',
        dx: -10,
      }),
      Plot.ruleX([0], { strokeOpacity: 0.4 }),
      Plot.ruleY(drawn, { y: 'place', x1: 'low', x2: 'high', stroke: COLOR, strokeWidth: 2 }),
      Plot.dot(drawn, {
        y: 'place',
        x: 'value',
        stroke: COLOR,
        fill: COLOR,
        fillOpacity: ({ low, high }: (typeof drawn)[number]) => Number(low < high),
        r: 4,
      }),
      Plot.text(drawn, {
        y: 'place',
        text: ({ value }: (typeof drawn)[number]) => value.toFixed(3).replace('-', '−'),
        frameAnchor: 'right',
        textAnchor: 'end',
        dx: 54,
      }),
    ],
  }
}
