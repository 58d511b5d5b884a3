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

/** A quotation mark that is not one of a doubled pair, and so may close a cell. */
const LONE_QUOTE = /(?<!")(?:"")*"(?!")/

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
      const found = this.rowAt(lines, start)
      if (found === 'unfinished' && canWait) break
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

  private rowAt(
    lines: string[],
    start: number,
  ): { cells: string[]; end: number } | 'unfinished' | 'misquoted' {
    if (!lines[start]!.includes('"')) return { cells: this.plainCells(lines[start]!), end: start + 1 }
    for (let end = start + 1; end <= lines.length; end++) {
      if (end > start + 1 && !LONE_QUOTE.test(lines[end - 1]!)) continue
      const text = `${withoutLineEnd(lines.slice(start, end).join(''))}\n`
      const { data, errors } = this.parser.parse(text, 0, false) as Papa.ParseResult<string[]>
      if (errors.length === 0) return { cells: data[0]!, end }
      if (errors[0]!.code === 'InvalidQuotes') return 'misquoted'
    }
    return 'unfinished'
  }

  private plainCells = (line: string) => withoutLineEnd(line).split(this.separator)

  /** Many programs write TSV with no quoting, where a quotation mark is just text. */
  private misquoted(text: string, line: number): string[] {
    if (this.separator === '\t') return this.plainCells(text)
    this.rejected.push({ line, cause: BAD_QUOTES })
    return []
  }
}
