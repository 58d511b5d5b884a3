import { type ColumnBuilder, EXACT_DIGITS, MOST_NUMBERS_LISTED } from '../../engine/ratio/column-builder'
import { unguardFormula } from './formula-guard'
import { TABLE_LIMITS } from './limits'

const [LF, CR, MINUS, POINT, ZERO] = [10, 13, 45, 46, 48]
const POWERS_OF_TEN = Float64Array.from({ length: EXACT_DIGITS + 1 }, (_, power) => 10 ** power)
/** A cell with no quotation mark, or with just the two around it. */
const SIMPLE_CELL = /^(?:[^"]*|"([^"]*)")$/

/** Remembers the codes of the cells that a column saw lately, found without cutting a string out of the text. */
class RecentCells {
  private readonly mask: number
  private readonly texts: (string | undefined)[]
  private readonly codes: Int32Array

  constructor(
    readonly builder: ColumnBuilder,
    slots: number,
  ) {
    this.mask = slots - 1
    this.texts = Array.from({ length: slots })
    this.codes = new Int32Array(slots)
  }

  /** False if the cell needs the full parser. */
  set(row: number, text: string, start: number, end: number, hash: number): boolean {
    const slot = (hash ^ (hash >>> 15)) & this.mask
    for (let way = 0; way < 2; way++) {
      if (!isAt(text, start, end, this.texts[slot ^ way])) continue
      this.builder.codes[row] = this.codes[slot ^ way]!
      return true
    }
    if (this.builder.values.length > MOST_NUMBERS_LISTED && setDecimal(this.builder, row, text, start, end))
      return true
    const cell = text.slice(start, end)
    const simple = SIMPLE_CELL.exec(cell)
    if (!simple) return false
    this.builder.set(row, unguardFormula(simple[1] ?? cell))
    if (this.builder.codes[row]! >= 0) {
      const free = this.texts[slot] === undefined ? slot : slot ^ 1
      this.texts[free] = cell
      this.codes[free] = this.builder.codes[row]!
    }
    return true
  }
}

function isAt(text: string, start: number, end: number, cell: string | undefined): boolean {
  if (cell === undefined || cell.length !== end - start) return false
  for (let at = start; at < end; at++) if (text.charCodeAt(at) !== cell.charCodeAt(at - start)) return false
  return true
}

/** Stores a short plain decimal such as -12.50. Digits over a power of ten round just as `Number` does. */
function setDecimal(builder: ColumnBuilder, row: number, text: string, start: number, end: number): boolean {
  const first = text.charCodeAt(start) === MINUS ? start + 1 : start
  let digits = 0
  let point = end
  for (let at = first; at < end; at++) {
    const code = text.charCodeAt(at)
    if (code === POINT && point === end) point = at
    else if (code >= ZERO && code <= ZERO + 9) digits = digits * 10 + (code - ZERO)
    else return false
  }
  const hasLeadingZero = text.charCodeAt(first) === ZERO && point > first + 1
  if (end - start > EXACT_DIGITS || point === first || point === end - 1 || hasLeadingZero) return false
  const decimals = Math.max(0, end - point - 1)
  builder.setNumber(row, (first > start ? -digits : digits) / POWERS_OF_TEN[decimals]!, decimals)
  return true
}

/**
 * Codes delimited text straight into columns, several times faster than making a string of each cell. It
 * takes only chunks in which every line is one full row of simple cells, and leaves the rest to the parser.
 */
export class PlainChunkCoder {
  private readonly columns: RecentCells[]

  constructor(
    builders: ColumnBuilder[],
    private readonly separator: string,
  ) {
    this.columns = builders.map((builder) => new RecentCells(builder, builders.length > 200 ? 256 : 8192))
  }

  /** The number of rows coded from `firstRow` on, or undefined if the chunk is not plain. */
  code(text: string, firstRow: number): number | undefined {
    const { columns, separator } = this
    if (!text.endsWith('\n') || text.length > TABLE_LIMITS.rowCharacters || columns.length < 2)
      return undefined
    for (const { builder } of columns) builder.reserve(firstRow + Math.ceil(text.length / columns.length))
    const mark = separator.charCodeAt(0)
    let row = firstRow
    for (let at = 0; at < text.length; row++) {
      for (let column = 0; column < columns.length; column++) {
        const start = at
        let hash = 0
        let code = text.charCodeAt(at)
        for (; code !== mark && code !== LF && code !== CR; code = text.charCodeAt(++at)) {
          hash = Math.imul(hash ^ code, 0x01000193)
        }
        const isLast = column === columns.length - 1
        if (isLast === (code === mark) || !columns[column]!.set(row, text, start, at, hash)) return undefined
        if (isLast) at += code === CR && text.charCodeAt(at + 1) === LF ? 2 : 1
        else if (separator.length === 1 || text.startsWith(separator, at)) at += separator.length
        else return undefined
      }
      if (this.isEmpty(row)) return undefined
    }
    return row - firstRow
  }

  private isEmpty(row: number): boolean {
    for (const { builder } of this.columns) {
      const code = builder.codes[row]!
      if (code < 0 || builder.values[code]!.trim() !== '') return false
    }
    return true
  }
}
