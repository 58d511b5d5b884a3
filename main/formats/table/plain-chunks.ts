import type { ColumnBuilder } from '../../engine/ratio/column-builder'
import { loadWasm } from '../wasm'
import { unguardFormula } from './formula-guard'

const PAGE_BYTES = 1 << 16
const MAX_PAGES = 1 << 12
/** Each column of a wider table remembers fewer cells. */
const WIDE_TABLE = 200
/** A cell with no quotation mark, or with just the two around it. */
const SIMPLE_CELL = /^(?:[^"\r]*|"([^"\r]*)")$/

type Constant = 'capacity' | 'text' | 'codes' | 'numbers' | 'slotsStart' | 'slotBytes'
type Call = 'setShape' | 'findCells' | 'cellStart' | 'cellEnd' | 'remember' | 'codeRows'
type Exports = Record<Constant, { value: number }> & Record<Call, (...values: number[]) => number>

/**
 * Codes delimited text straight into columns, many times faster than making a string of each cell. It takes
 * only chunks in which every line is one full row of simple cells, and leaves the rest to the parser.
 */
export class PlainChunkCoder {
  private readonly scanner: Exports
  private readonly memory: Buffer
  private readonly codes: Int32Array
  private readonly numbers: Float64Array

  /** Whether it can read a table of this many columns with this separator. */
  static suits = (columns: number, separator: string) => columns > 1 && /^(?:[\t!-~] ?| )$/.test(separator)

  constructor(
    private readonly builders: readonly ColumnBuilder[],
    separator: string,
  ) {
    const memory = new WebAssembly.Memory({ initial: 1, maximum: MAX_PAGES, shared: true })
    const { exports } = new WebAssembly.Instance(loadWasm('plain-chunks'), { env: { memory } })
    const { setShape, slotsStart, slotBytes, codes, numbers } = (this.scanner = exports as unknown as Exports)
    const slotBits = builders.length > WIDE_TABLE ? 6 : 13
    memory.grow(Math.ceil((slotsStart.value + slotBytes.value * (builders.length << slotBits)) / PAGE_BYTES))
    setShape(builders.length, separator.charCodeAt(0), separator.length - 1, slotBits)
    this.memory = Buffer.from(memory.buffer)
    this.codes = new Int32Array(memory.buffer, codes.value)
    this.numbers = new Float64Array(memory.buffer, numbers.value)
  }

  /** The number of rows coded from `firstRow` on, or undefined if the chunk is not plain. */
  code(chunk: string, firstRow: number): number | undefined {
    const { capacity, text, findCells } = this.scanner
    if (!chunk.endsWith('\n') || 3 * chunk.length > capacity.value) return undefined
    const rowCount = findCells(this.memory.write(chunk, text.value))
    const isCoded =
      rowCount > 0 && this.builders.every((_, column) => this.codeColumn(column, firstRow, rowCount))
    return isCoded && !this.hasBlankRow(firstRow, rowCount) ? rowCount : undefined
  }

  /** False if a cell needs the full parser. */
  private codeColumn(column: number, firstRow: number, rowCount: number): boolean {
    const { codeRows, cellStart, cellEnd, remember } = this.scanner
    const builder = this.builders[column]!
    builder.reserve(firstRow + rowCount)
    const nextUnknown = (from: number) => codeRows(from, column, Number(builder.keepsNumbersInRows))
    for (let row = nextUnknown(0); row < rowCount; row = nextUnknown(row + 1)) {
      const simple = SIMPLE_CELL.exec(
        this.memory.toString('utf8', cellStart(row, column), cellEnd(row, column)),
      )
      if (!simple) return false
      builder.set(firstRow + row, unguardFormula(simple[1] ?? simple[0]))
      const code = (this.codes[row] = builder.codes[firstRow + row]!)
      if (code >= 0) remember(row, column, code)
      else this.numbers[row] = builder.numbers![firstRow + row]!
    }
    builder.setRows(firstRow, this.codes.subarray(0, rowCount), this.numbers.subarray(0, rowCount))
    return true
  }

  private hasBlankRow(firstRow: number, rowCount: number): boolean {
    for (let row = firstRow; row < firstRow + rowCount; row++) {
      if (this.builders.every((builder) => builder.isBlank(row))) return true
    }
    return false
  }
}
