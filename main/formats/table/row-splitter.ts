import Papa from 'papaparse'
import { unguardFormula } from './formula-guard'
import type { GridRow } from './grid'
import { TABLE_LIMITS } from './limits'
import { isCodeFence, withoutLineEnd } from './lines'
import { isBlank, type RejectedRow } from './table'

const BAD_QUOTES = {
  en: 'a cell opens with a quotation mark but does not close with one',
  ja: '引用符で始まるセルが、引用符で閉じられていません',
}

type Found = { cells: string[]; end: number } | 'unfinished' | 'misquoted'

/**
 * Turns lines into rows of cells. Papa Parse is given one row at a time, so that a stray quotation mark
 * costs its own line and not the rows after it.
 */
export class RowSplitter {
  private readonly parser: Papa.Parser
  /** Lines from the start of a row whose quoted cell has not closed yet. */
  private waiting: string[] = []
  private waitingLength = 0
  private linesDone = 0
  /** A cell that opens before this line is known not to close, which spares searching again. */
  private neverClosedBefore = 0

  constructor(
    private readonly separator: string,
    private readonly rejected: RejectedRow[],
  ) {
    this.parser = new Papa.Parser({ delimiter: separator, newline: '\n' })
  }

  /** Between rows, lets `take` deal with the next lines in its own way. It says how many it took, if any. */
  skip(take: () => number | undefined): boolean {
    const count = this.waiting.length === 0 ? take() : undefined
    this.linesDone += count ?? 0
    return count !== undefined
  }

  split(batch: string[], { isLast }: { isLast: boolean }): GridRow[] {
    const lines = this.waiting.concat(batch)
    const canWait = !isLast && this.waitingLength <= TABLE_LIMITS.rowCharacters
    const rows: GridRow[] = []
    let start = 0
    while (start < lines.length) {
      const line = this.linesDone + start + 1
      const found = this.rowAt(lines, start, canWait)
      if (found === 'unfinished') break
      const cells = typeof found === 'string' ? this.misquoted(lines[start]!, line) : found.cells
      if (!cells.every(isBlank) && !isCodeFence(lines[start]!))
        rows.push({ line, cells: cells.map(unguardFormula) })
      start = typeof found === 'string' ? start + 1 : found.end
    }
    this.linesDone += start
    this.waiting = lines.slice(start)
    this.waitingLength = this.waiting.reduce((length, line) => length + line.length, 0)
    return rows
  }

  private parse(text: string): string[] | 'unfinished' | 'misquoted' {
    const { data, errors } = this.parser.parse(`${withoutLineEnd(text)}\n`, 0, false) as Papa.ParseResult<
      string[]
    >
    if (errors.length === 0) return data[0]!
    return errors[0]!.code === 'InvalidQuotes' ? 'misquoted' : 'unfinished'
  }

  private rowAt(lines: string[], start: number, canWait: boolean): Found {
    const first = lines[start]!
    let found = first.includes('"') ? this.parse(first) : this.plainCells(first)
    if (Array.isArray(found)) return { cells: found, end: start + 1 }
    if (found === 'misquoted' || this.linesDone + start < this.neverClosedBefore) return 'misquoted'

    // A line inside a quoted cell reads as it would after an opening quotation mark.
    let end = start + 1
    for (; found === 'unfinished' && end < lines.length; end++) {
      if (lines[end]!.includes('"')) found = this.parse(`"${lines[end]}`)
    }
    if (found === 'unfinished' && canWait) return found
    if (!Array.isArray(found)) {
      this.neverClosedBefore = this.linesDone + end - 1
      return 'misquoted'
    }
    const spanned = lines.slice(start, end)
    const cells = this.parse(spanned.join('')) as string[]
    return this.isEachARow(spanned, cells.length) ? 'misquoted' : { cells, end }
  }

  /**
   * Sentences in an unquoted TSV may open a quotation on one row and close it on a later one. Then each line
   * is a full row, and they all end alike; spreadsheets end a row with CRLF, and a line in a cell with LF.
   */
  private isEachARow(lines: string[], width: number): boolean {
    const isFull = (line: string) => this.plainCells(line).length === width
    const endsAlike = lines[0]!.endsWith('\r\n') === lines.at(-1)!.endsWith('\r\n')
    return this.separator === '\t' && width > 1 && endsAlike && lines.every(isFull)
  }

  private plainCells = (line: string) => withoutLineEnd(line).split(this.separator)

  /** Many programs write TSV with no quoting, where a quotation mark is just text. */
  private misquoted(text: string, line: number): string[] {
    if (this.separator === '\t') return this.plainCells(text)
    this.rejected.push({ line, cause: BAD_QUOTES })
    return []
  }
}
