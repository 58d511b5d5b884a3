import { initParser, type Parser, type Schema } from 'udsv'
import { getOrCreate } from '../../engine/collections'
import { countLineEnds } from '../text/stream'
import type { GridRow } from './grid'
import { TABLE_LIMITS } from './limits'
import { isCodeFence } from './lines'
import { isBlank, type RejectedRow } from './table'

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
export class RowSplitter {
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
