import type { ColumnBuilder } from '../../engine/ratio/column-builder'
import { TABLE_LIMITS } from './limits'
import { hashed, RecentCells } from './recent-cells'

const LF = 10
const CR = 13
const SPACE = 32

/**
 * Codes delimited text straight into columns, several times faster than making a string of each cell. It
 * takes only chunks in which every line is one full row of simple cells, and leaves the rest to the parser.
 */
export class PlainChunkCoder {
  private readonly columns: RecentCells[]
  private readonly mark: number
  private readonly isPadded: boolean

  /** Whether it can read a table of this many columns with this separator. */
  static suits = (columns: number, separator: string) => columns > 1 && /^[\t -~] ?$/.test(separator)

  constructor(builders: ColumnBuilder[], separator: string) {
    this.columns = builders.map((builder) => new RecentCells(builder, builders.length > 200 ? 6 : 13))
    this.mark = separator.charCodeAt(0)
    this.isPadded = separator.length > 1
  }

  /** The number of rows coded from `firstRow` on, or undefined if the chunk is not plain. */
  code(text: string, firstRow: number): number | undefined {
    if (!text.endsWith('\n') || text.length > TABLE_LIMITS.rowCharacters) return undefined
    for (const { builder } of this.columns)
      builder.reserve(firstRow + Math.ceil(text.length / this.columns.length))
    const bytes = Buffer.from(text)
    let row = firstRow
    for (let at = 0; at < bytes.length; row++) {
      at = this.codeRow(bytes, at, row)
      if (at < 0 || this.isEmpty(row)) return undefined
    }
    return row - firstRow
  }

  /** Where the next row starts, or -1. */
  private codeRow(bytes: Buffer, from: number, row: number): number {
    const { columns, mark, isPadded } = this
    let at = from
    for (let column = 0; ; column++) {
      const start = at
      let hash = 0
      let byte = bytes[at]!
      for (; byte !== mark && byte !== LF && byte !== CR; byte = bytes[++at]!) hash = hashed(hash, byte)
      const isLast = column === columns.length - 1
      if (isLast === (byte === mark) || !columns[column]!.set(row, bytes, start, at++, hash)) return -1
      if (isLast) return byte === CR && bytes[at] === LF ? at + 1 : at
      if (isPadded && bytes[at++] !== SPACE) return -1
    }
  }

  private isEmpty(row: number): boolean {
    for (const { builder } of this.columns) {
      const code = builder.codes[row]!
      if (code < 0 || builder.values[code]!.trim() !== '') return false
    }
    return true
  }
}
