import { initParser, type Parser, type Schema } from 'udsv'
import { getOrCreate } from '../../engine/collections'
import { UserError } from '../../engine/user-error'
import { splitLines } from '../text/read'
import { countLineEnds, type TextChunk } from '../text/stream'
import { checkLineLengths, isCodeFence, peek } from './batches'
import { commonest, type GridRow, tableOfGrid } from './grid'
import { isBlank, type RejectedRow, TABLE_LIMITS, type TableBody, type TableOptions } from './table'
import { unguardFormula } from './write-table'

const BAD_QUOTES = {
  en: 'a cell opens with a quotation mark but does not close with one',
  ja: '引用符で始まるセルが、引用符で閉じられていません',
}

/** udsv takes a separator of one character. This noncharacter stands in for a longer one. */
const STAND_IN = '\uffff'
/** A quoted cell up to its closing mark, if it has one. */
const OPENED = /"[^"]*(?:""[^"]*)*/y
const LINE = /([^\r\n]*)(?:\r\n?|\n)/y
/** Bounds the stack of the pattern that matches a run of rows. */
const CELLS_IN_A_RUN = 50_000
/** The cells of so much text are used while they are still in the processor's cache, and die young. */
const CHARACTERS_IN_A_BATCH = 1 << 15

function matchAt(pattern: RegExp, text: string, start: number): RegExpExecArray | null {
  pattern.lastIndex = start
  return pattern.exec(text)
}

/** Where a row ends or, if its quotation marks are wrong, how far it could be followed. */
type Extent = { end: number; written: string[]; lineEnd: string } | { end: number; written?: undefined }

/**
 * Turns text into rows of cells. udsv trusts every row to be well formed and of one width, and would run a bad
 * row into the next. So it is given only rows that have been checked, and a bad one costs just its own line.
 */
class RowSplitter {
  private readonly mark: string
  private readonly markPattern: string
  private readonly cellPattern: RegExp
  private readonly shapes = new Map<string, { parser: Parser; run: RegExp }>()
  /** That of the last row. The rows that follow are likely to share it, and are then parsed together. */
  private shape: { parser: Parser; run: RegExp } | undefined
  /** The text from the start of a row whose quoted cell has not closed yet. */
  private waiting = ''
  private line = 1
  /** A cell that opens before this line is known not to close, which spares searching again. */
  private neverClosedBefore = 0

  constructor(
    private readonly separator: string,
    private readonly rejected: RejectedRow[],
  ) {
    this.mark = separator.length === 1 ? separator : STAND_IN
    const mark = (this.markPattern = `\\u${this.mark.charCodeAt(0).toString(16).padStart(4, '0')}`)
    this.cellPattern = new RegExp(`(?:(${OPENED.source}") *?|(?!")([^${mark}\r\n]*))(${mark}|\r\n?|\n)`, 'y')
  }

  /** Where the next lines to split should end. An open cell takes all the rest, as each call searches it again. */
  batchEnd(text: string, start: number): number {
    return (this.waiting === '' && text.indexOf('\n', start + CHARACTERS_IN_A_BATCH) + 1) || text.length
  }

  /** Takes whole lines. Empty rows are left out. */
  split(lines: string, { isLast }: { isLast: boolean }): GridRow[] {
    const { separator, mark } = this
    let text = this.waiting + (mark === separator ? lines : lines.replaceAll(separator, mark))
    if (text !== '' && !'\r\n'.includes(text.at(-1)!)) text += '\n'
    const canWait = !isLast && this.waiting.length <= TABLE_LIMITS.rowCharacters
    const rows: GridRow[] = []
    let start = 0
    while (start < text.length) {
      const end = this.takeRun(text, start, rows) ?? this.takeRow(text, start, rows, canWait)
      if (end === undefined) break
      start = end
    }
    this.waiting = text.slice(start)
    if (mark !== separator)
      for (const row of rows) row.cells = row.cells.map((cell) => cell.replaceAll(mark, separator))
    return rows.filter(({ cells }) => !cells.every(isBlank))
  }

  private shapeOf(width: number, lineEnd: string) {
    return getOrCreate(this.shapes, width + lineEnd, () => {
      const mark = this.markPattern
      const cell = `(?:[^"${mark}\r\n][^${mark}\r\n]*|"[^"\r\n]*(?:""[^"\r\n]*)*"|)`
      const row = `(?:${cell}${mark}){${width - 1}}${cell}${lineEnd}(?!(?<=\r)\n)`
      const schema = { skip: 0, col: this.mark, row: lineEnd, cols: Array.from({ length: width }) }
      return {
        parser: initParser(schema as unknown as Schema),
        run: new RegExp(`(?:${row}){1,${Math.ceil(CELLS_IN_A_RUN / width)}}`, 'y'),
      }
    })
  }

  /** Takes the rows of one line each that are like the last, if any are, and says where they end. */
  private takeRun(text: string, start: number, rows: GridRow[]): number | undefined {
    const run = this.shape && matchAt(this.shape.run, text, start)?.[0]
    if (!run) return undefined
    for (const cells of this.shape!.parser.stringArrs<string[]>(run)) rows.push({ line: this.line++, cells })
    return start + run.length
  }

  /** Takes one row of any shape and says where it ends, unless it has to wait for more text. */
  private takeRow(text: string, start: number, rows: GridRow[], canWait: boolean): number | undefined {
    const { line } = this
    const [first, content] = matchAt(LINE, text, start)! as unknown as [string, string]
    const maySpanLines = line >= this.neverClosedBefore
    const extent = this.extentOf(maySpanLines ? text : text.slice(0, start + first.length), start)
    if (!extent.written && extent.end === text.length && maySpanLines && canWait) return undefined

    const spanned = text.slice(start, extent.end)
    if (extent.written && !this.isEachLineARow(spanned, extent.written.length)) {
      const width = extent.written.length
      // udsv misreads a row of one cell, so a blank one is added.
      const row = `${extent.written.join(this.mark)}${this.mark}\n`
      const [cells] = this.shapeOf(width + 1, '\n').parser.stringArrs<string[]>(row)
      if (!isCodeFence(first)) rows.push({ line, cells: cells!.slice(0, width) })
      this.shape = width > 1 ? this.shapeOf(width, extent.lineEnd) : undefined
      this.line += countLineEnds(spanned)
      return extent.end
    }
    if (!extent.written && maySpanLines) this.neverClosedBefore = line + countLineEnds(spanned)
    // Many programs write TSV with no quoting, where a quotation mark is just text.
    if (this.mark === '\t') rows.push({ line, cells: content.split('\t') })
    else this.rejected.push({ line, cause: BAD_QUOTES })
    this.line++
    return start + first.length
  }

  private extentOf(text: string, start: number): Extent {
    const written: string[] = []
    for (let end = start; ;) {
      const match = matchAt(this.cellPattern, text, end)
      if (!match) return { end: end + matchAt(OPENED, text, end)![0].length }
      const [whole, quoted, bare, after] = match
      written.push(quoted ?? bare!)
      end += whole.length
      if (after !== this.mark) return { end, written, lineEnd: after! }
    }
  }

  /**
   * Sentences in an unquoted TSV may open a quotation on one row and close it on a later one. Then each line
   * is a full row, and they all end alike; spreadsheets end a row with CRLF, and a line in a cell with LF.
   */
  private isEachLineARow(spanned: string, width: number): boolean {
    if (this.mark !== '\t' || width === 1) return false
    const lines = spanned.split(/(?<=\n|\r(?!\n))/)
    const endsAlike = lines[0]!.endsWith('\r\n') === spanned.endsWith('\r\n')
    return lines.length > 1 && endsAlike && lines.every((line) => line.split('\t').length === width)
  }
}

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
      for (let start = 0; start < chunk.text.length;) {
        const end = splitter.batchEnd(chunk.text, start)
        yield split(chunk.text.slice(start, end), false)
        start = end
      }
    }
    yield split('', true)
  }
  return { separator, ...(await tableOfGrid(file, grid(), options, rejected)) }
}
