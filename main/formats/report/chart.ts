import * as Plot from '@observablehq/plot'
import { renderAsync } from '@resvg/resvg-js'
import { DOMParser } from 'linkedom/worker'
import stringWidth from 'string-width'
import { isEstimate, readable, type ReportTable, valueOf } from './report'

const COLOR = '#4c6ef5'
const COLORS = [COLOR, '#f08c00', '#12a57c', '#d6559a', '#868e96', '#22a7cc', '#9c6ade', '#a6761d']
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

const widthOf = (labels: string[]) =>
  Math.ceil(COLUMN_PIXELS * Math.max(...labels.map((label) => stringWidth(label))))

const xAxis = (label: string) =>
  ({ nice: true, grid: true, label, labelAnchor: 'center', labelOffset: 34, labelArrow: 'none' }) as const

/** The first rows: estimates as dots with their intervals, hollow without one lest they look exact, or else bars. */
function rowChart(
  { rows, charted = -1, axis = [0, 1] }: ReportTable,
  title: string,
): Plot.PlotOptions | undefined {
  // Placed by number, since two rows may have one label.
  const drawn = rows
    .flatMap(({ 0: name, [charted]: cell = null }) => {
      const value = valueOf(cell)
      if (typeof value !== 'number') return []
      const label = shortened(printable(readable(name!).text), LABEL_COLUMNS)
      const interval = isEstimate(cell) && cell.interval
      return { label, text: readable(cell).text, value, low: value, high: value, ...interval }
    })
    .slice(0, MOST_ROWS)
    .map((row, place) => ({ ...row, place }))
  if (drawn.length === 0) return undefined
  const hasEstimates = rows.some((cells) => isEstimate(cells[charted]))
  const ends = [...(hasEstimates ? axis : [0]), ...drawn.flatMap(({ low, high }) => [low, high])]
  const marginLeft = 20 + widthOf(drawn.map(({ label }) => label))
  const dots = [
    Plot.ruleY(drawn, { y: 'place', x1: 'low', x2: 'high', stroke: COLOR, strokeWidth: 2 }),
    Plot.dot(drawn, {
      y: 'place',
      x: 'value',
      stroke: COLOR,
      fill: COLOR,
      fillOpacity: ({ low, high }: (typeof drawn)[number]) => Number(low < high),
      r: 4,
    }),
  ]
  return {
    width: marginLeft + PLOT_WIDTH,
    height: 56 + ROW_HEIGHT * drawn.length,
    marginLeft,
    marginTop: 8,
    marginRight: 60,
    marginBottom: 40,
    x: { domain: [Math.min(...ends), Math.max(...ends)], ...xAxis(title) },
    y: { type: 'band', axis: null },
    marks: [
      Plot.text(drawn, { y: 'place', text: 'label', frameAnchor: 'left', textAnchor: 'end', dx: -10 }),
      Math.min(...ends) <= 0 ? Plot.ruleX([0], { strokeOpacity: 0.4 }) : null,
      hasEstimates ? dots : Plot.barX(drawn, { y: 'place', x: 'value', fill: COLOR }),
      Plot.text(drawn, { y: 'place', text: 'text', frameAnchor: 'right', textAnchor: 'end', dx: 54 }),
    ],
  }
}

/** Lines against the first column, with a band where they have intervals, and their names at the right. */
function curveChart(
  { columns, rows }: ReportTable,
  curves: NonNullable<ReportTable['curves']>,
): Plot.PlotOptions | undefined {
  const points = curves.columns.flatMap((column, line) =>
    rows.flatMap(({ 0: x, [column]: cell }) => {
      const y = valueOf(cell)
      if (typeof y !== 'number') return []
      return { line, x, y, low: y, high: y, ...(isEstimate(cell) && cell.interval) }
    }),
  )
  if (points.length === 0) return undefined
  const names = curves.columns.map((column) => shortened(printable(columns[column]!), LABEL_COLUMNS))
  const marginRight = 40 + widthOf(names)
  const isWhole = points.every(({ x }) => Number.isInteger(x))
  return {
    width: marginRight + PLOT_WIDTH,
    height: 280,
    marginTop: 28,
    marginLeft: 50,
    marginRight,
    marginBottom: 40,
    x: {
      ...xAxis(printable(columns[0]!)),
      tickFormat: (x: number) => (isWhole && !Number.isInteger(x) ? '' : x.toLocaleString('en')),
    },
    y: { nice: true, grid: true, label: printable(curves.axis), labelArrow: 'none' },
    color: { type: 'categorical', domain: [...names.keys()], range: COLORS },
    marks: [
      Plot.areaY(points, { x: 'x', y1: 'low', y2: 'high', z: 'line', fill: 'line', fillOpacity: 0.12 }),
      Plot.line(points, { x: 'x', y: 'y', stroke: 'line', strokeWidth: 2 }),
      Plot.dot(points, { x: 'x', y: 'y', fill: 'line' }),
      names.map((name, line) =>
        Plot.text([name], {
          fill: () => line,
          frameAnchor: 'top-right',
          textAnchor: 'start',
          dx: 16,
          dy: 18 * line,
        }),
      ),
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

/** The table's chart in SVG; undefined if it has nothing to draw. */
export function chartOf(table: ReportTable): string | undefined {
  const { title, columns, charted = -1, curves } = table
  const axis = printable(`${title}: ${curves?.axis ?? columns[charted]}`)
  const options = curves ? curveChart(table, curves) : rowChart(table, axis)
  if (!options) return undefined

  const document = new DOMParser().parseFromString('<svg/>', 'image/svg+xml') as unknown as Document
  const svg = Plot.plot({ ...options, document })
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

/** resvg reads a font's whole file for every character, and a Japanese font is 20 MB. */
const SMALL_FONTS = `Arial, Helvetica, Liberation Sans, DejaVu Sans, ${FONTS}`
const LATIN_TEXT = /<text(?=[^>]*>[ -;=-~¡-ſα-ω–−…]*<\/text>)/g

/** Drawn with this computer's fonts. */
export async function pngOf(svg: string): Promise<Uint8Array> {
  const quick = svg.replace(LATIN_TEXT, `<text font-family="${SMALL_FONTS}"`)
  return (await renderAsync(quick, { fitTo: { mode: 'zoom', value: PNG_SCALE } })).asPng()
}
