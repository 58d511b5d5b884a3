import * as Plot from '@observablehq/plot'
import { renderAsync } from '@resvg/resvg-js'
import { DOMParser } from 'linkedom/worker'
import stringWidth from 'string-width'
import { type Estimate, isEstimate, readable, type ReportTable } from './report'

const COLOR = '#4c6ef5'
const ROW_HEIGHT = 24
const MOST_ROWS = 25
const LABEL_COLUMNS = 48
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

/** The first estimates as dots with their intervals. One that has no interval is hollow, lest it look exact. */
function intervalChart(
  axis: string,
  rows: readonly (Estimate & { label: string })[],
): Plot.PlotOptions | undefined {
  // Placed by number, since two rows may have one label.
  const drawn = rows
    .flatMap(({ label, value, interval }) =>
      value === null ? [] : { label, value, low: value, high: value, ...interval },
    )
    .slice(0, MOST_ROWS)
    .map((row, place) => ({ ...row, place, label: shortened(row.label, LABEL_COLUMNS) }))
  if (drawn.length === 0) return undefined

  return {
    height: 56 + ROW_HEIGHT * drawn.length,
    marginLeft: 20 + Math.ceil(COLUMN_PIXELS * Math.max(...drawn.map(({ label }) => stringWidth(label)))),
    marginTop: 8,
    marginRight: 60,
    marginBottom: 40,
    x: {
      domain: [Math.min(0, ...drawn.map(({ low }) => low)), 1],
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

/** Of all but the labels, in pixels. */
const PLOT_WIDTH = 490
const PNG_SCALE = 3
/** Unquoted, since resvg finds no font by a name in single quotes. */
const FONTS = 'Noto Sans JP, Noto Sans CJK JP, Hiragino Sans, Yu Gothic, Arial, DejaVu Sans, sans-serif'

/** XML cannot carry a control character. */
const printable = (text: string) => text.replace(/[\p{Cc}\ufffe\uffff]/gu, ' ')

/** The table's charted column in SVG; undefined if it has no estimate. */
export function chartOf({ title, columns, rows: cellRows, charted = -1 }: ReportTable): string | undefined {
  const rows = cellRows.flatMap((cells) => {
    const cell = cells[charted]
    return isEstimate(cell) ? { ...cell, label: printable(readable(cells[0]!).text) } : []
  })
  const axis = printable(`${title}: ${columns[charted]}`)
  const options = intervalChart(axis, rows)
  if (!options) return undefined
  const document = new DOMParser().parseFromString('<svg/>', 'image/svg+xml') as unknown as Document
  const svg = Plot.plot({ ...options, document, width: options.marginLeft! + PLOT_WIDTH })
  // Attributes, which every program that opens SVG obeys, in place of Plot's style sheet.
  svg.querySelector('style')!.remove()
  const attributes = { xmlns: svg.namespaceURI!, role: 'img', 'font-size': '12', 'font-family': FONTS }
  for (const [name, value] of Object.entries(attributes)) svg.setAttribute(name, value)
  const [caption, ground] = ['title', 'rect'].map((tag) => document.createElementNS(svg.namespaceURI, tag))
  caption!.textContent = axis
  for (const [name, value] of Object.entries({ width: '100%', height: '100%', fill: 'white' }))
    ground!.setAttribute(name, value)
  svg.prepend(caption!, ground!)
  return svg.outerHTML
}

/** Drawn with this computer's fonts. */
export const pngOf = async (svg: string): Promise<Uint8Array> =>
  (await renderAsync(svg, { fitTo: { mode: 'zoom', value: PNG_SCALE } })).asPng()
