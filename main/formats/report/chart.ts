import { range } from '../../engine/collections'
import { escapeMarkup } from '../markup'
import { isEstimate, readable, type ReportTable } from './report'

const MOST_ROWS = 25
const LONGEST_LABEL = 28
const [ROW, TOP, BOTTOM, PLOT, RIGHT] = [24, 32, 28, 420, 56]
const COLOR = '#4c6ef5'
const PNG_SCALE = 3

const shortened = (label: string) => label.replace(new RegExp(`^(.{${LONGEST_LABEL}}).+$`, 'su'), '$1…')
/** At 12 px, near enough to leave room for it. */
const widthOf = (label: string) => 7 * label.length + 5 * (label.match(/[^ -\u04ff]/g)?.length ?? 0)

const text = (x: number, y: number, anchor: string, content: string) =>
  `<text x="${x}" y="${y}" text-anchor="${anchor}">${escapeMarkup(content)}</text>`
const line = (x1: number, y1: number, x2: number, y2: number, color: string, width: number) =>
  `<line x1="${x1}" y1="${y1}" x2="${x2}" y2="${y2}" stroke="${color}" stroke-width="${width}"/>`

/** The table's first estimates in SVG, as dots with intervals or hollow without; undefined if it has none. */
export function chartOf({ title, columns, rows, charted = -1 }: ReportTable): string | undefined {
  const points = rows
    .flatMap((cells) => {
      const cell = cells[charted]
      if (!isEstimate(cell) || cell.value === null) return []
      const { low = cell.value, high = cell.value } = cell.interval ?? {}
      return {
        label: shortened(readable(cells[0]!).text),
        figure: readable(cell).text,
        value: cell.value,
        low,
        high,
      }
    })
    .slice(0, MOST_ROWS)
  if (points.length === 0) return undefined
  const least = Math.min(0, ...points.map(({ low }) => Math.floor(low * 5) / 5))
  const left = 20 + Math.max(...points.map(({ label }) => widthOf(label)))
  const [width, bottom] = [left + PLOT + RIGHT, TOP + ROW * points.length]
  const xOf = (value: number) => Math.round(left + (PLOT * (value - least)) / (1 - least))
  const grid = range(Math.round((1 - least) * 5) + 1).flatMap((step) => {
    const tick = (Math.round(least * 5) + step) / 5
    const label = tick.toFixed(1).replace('-', '−')
    return [
      line(xOf(tick), TOP, xOf(tick), bottom, tick === 0 ? '#868e96' : '#dee2e6', 1),
      text(xOf(tick), bottom + 16, 'middle', label),
    ]
  })
  const marks = points.flatMap(({ label, figure, value, low, high }, index) => {
    const y = TOP + ROW * (index + 0.5)
    return [
      text(left - 10, y + 4, 'end', label),
      line(xOf(low), y, xOf(high), y, COLOR, 2),
      `<circle cx="${xOf(value)}" cy="${y}" r="4" stroke="${COLOR}" fill="${low < high ? COLOR : 'white'}"/>`,
      text(width - 6, y + 4, 'end', figure),
    ]
  })
  const size = `width="${width}" height="${bottom + BOTTOM}" viewBox="0 0 ${width} ${bottom + BOTTOM}"`
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" ${size} role="img" font-size="12"`,
    ` font-family="'Noto Sans JP', 'Noto Sans CJK JP', 'Hiragino Sans', 'Yu Gothic', Arial, sans-serif">`,
    `<title>${escapeMarkup(title)}</title><rect width="100%" height="100%" fill="white"/>`,
    text(left + PLOT / 2, 20, 'middle', `${title}: ${columns[charted]}`),
    ...grid,
    ...marks,
    '</svg>',
  ].join('\n')
}

/** Drawn with this computer's fonts. */
export async function pngOf(svg: string): Promise<Uint8Array> {
  const { Resvg } = await import('@resvg/resvg-js')
  return new Resvg(svg, { fitTo: { mode: 'zoom', value: PNG_SCALE } }).render().asPng()
}
