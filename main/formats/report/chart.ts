import { plot } from '@observablehq/plot'
import { renderAsync } from '@resvg/resvg-js'
import { DOMParser } from 'linkedom/worker'
import { intervalChart } from './interval-chart'
import { isEstimate, readable, type ReportTable } from './report'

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
  const options = intervalChart({ axis, rows }, { mostRows: 25, labelColumns: 48 })
  if (!options) return undefined
  const document = new DOMParser().parseFromString('<svg/>', 'image/svg+xml') as unknown as Document
  const svg = plot({ ...options, document, width: options.marginLeft! + PLOT_WIDTH })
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
