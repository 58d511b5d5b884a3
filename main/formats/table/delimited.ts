import { UserError } from '../../engine/user-error'
import { splitLines } from '../text/read'
import type { TextChunk } from '../text/stream'
import { peek } from './batches'
import { unguardFormula } from './formula-guard'
import { type GridRow, tableOfGrid } from './grid'
import { commonest } from './header'
import { checkLineLengths } from './lines'
import { RowSplitter } from './row-splitter'
import type { RejectedRow, TableBody, TableOptions } from './table'

const LINES_SAMPLED = 200
/** In order of preference. Commas are the likeliest to be part of a text or a number. */
const SEPARATORS = ['\t', '; ', ';', ', ', ',', '|']
/** Excel's way to name the separator, on a first line of its own. */
const SEPARATOR_LINE = /^"?sep=(.)"?\s*$/i

/** How many of the lines a separator cuts into the same number of cells, and that number. */
function fitOf(separator: string, lines: string[]) {
  const rejected: RejectedRow[] = []
  const splitter = new RowSplitter(separator, rejected)
  const widths = splitter.split(lines.join('\n'), { isLast: true }).map((row) => row.cells.length)
  const width = commonest(widths)
  const agreeing = widths.filter((other) => other === width).length
  return { separator, width, share: width > 1 ? agreeing / (widths.length + rejected.length) : 0 }
}

function detectSeparator(lines: string[], usual: string): string {
  const fits = SEPARATORS.map((separator) => fitOf(separator, lines))
  const isWhole = ({ separator, width }: (typeof fits)[number]) =>
    fits.every((bare) => `${bare.separator} ` !== separator || bare.width === width)
  const best = fits.filter(isWhole).reduce((a, b) => (b.share > a.share ? b : a))
  return best.share >= 0.5 ? best.separator : usual
}

/** Reads CSV, TSV and their kin. */
export async function readDelimited(
  file: string,
  chunks: AsyncIterable<TextChunk>,
  options: TableOptions,
): Promise<TableBody> {
  const { head: firstChunks, all } = await peek(chunks, (taken) => taken.length > 0)
  for (const chunk of firstChunks) checkLineLengths(file, chunk)
  const head = splitLines(firstChunks[0]?.text ?? '')
  const declared = SEPARATOR_LINE.exec(head[0] ?? '')?.[1]
  const separator =
    options.separator ??
    declared ??
    detectSeparator(head.slice(0, LINES_SAMPLED), options.format === 'tsv' ? '\t' : ',')

  if (!/^[^"\r\n]+$/.test(separator)) {
    throw new UserError(
      'a separator cannot be empty, or hold a quotation mark or a line end',
      '区切りを空にしたり、引用符や改行を含めたりはできません',
    )
  }
  // Our own exports start with the mark. In any other file an apostrophe is the author's.
  const mayBeGuarded = firstChunks[0]?.hasByteOrderMark

  const rejected: RejectedRow[] = []
  async function* grid(): AsyncIterable<GridRow[]> {
    const splitter = new RowSplitter(separator, rejected)
    let hasApostrophe = false
    const split = (text: string, isLast: boolean) => {
      const rows = splitter.split(text, { isLast })
      if (mayBeGuarded && (hasApostrophe ||= text.includes("'")))
        for (const row of rows) row.cells = row.cells.map(unguardFormula)
      return declared ? rows.filter((row) => row.line > 1) : rows
    }
    for await (const chunk of all) {
      checkLineLengths(file, chunk)
      yield split(chunk.text, false)
    }
    yield split('', true)
  }
  return { separator, ...(await tableOfGrid(file, grid(), options, rejected)) }
}
