import { type Column, isQuantity, numberCode } from './column'

/** Past this many distinct values, a number is stored in its row. Listing a million would take gigabytes. */
const MOST_NUMBERS_LISTED = 4096
/** So many digits come back from a double exactly. */
export const EXACT_DIGITS = 15

/** Collects a column a row at a time. */
export class ColumnBuilder {
  readonly values = ['']
  codes = new Int32Array(0)
  keepsNumbersInRows = false
  /** Beside 1.234,5 a 1.234 is no decimal, so such a column stays text until all of it is known. */
  private hasDecimalComma = false
  private readonly codeOf = new Map([['', 0]])
  private numbers: Float64Array | undefined

  constructor(private readonly name: string) {}

  /** Makes room for the rows before `rowCount`. Rows that are never set are blank. */
  reserve(rowCount: number): void {
    const { codes, numbers } = this
    if (rowCount <= codes.length) return
    this.codes = new Int32Array(Math.max(rowCount, 2 * codes.length))
    this.codes.set(codes)
    if (numbers) (this.numbers = new Float64Array(this.codes.length)).set(numbers)
  }

  set(row: number, written: string): void {
    if (this.keepsNumbersInRows && isQuantity(written)) {
      const decimals = written.length <= EXACT_DIGITS ? /\.(\d+)$/.exec(written)?.[1]!.length : undefined
      return this.setNumber(row, Number(written), decimals)
    }
    this.codes[row] = this.codeOf.get(written) ?? this.list(written)
  }

  private list(written: string): number {
    this.hasDecimalComma ||= /\d,(\d\d?|\d{4,})$/.test(written)
    this.keepsNumbersInRows = this.values.length >= MOST_NUMBERS_LISTED && !this.hasDecimalComma
    this.codeOf.set(written, this.values.length)
    return this.values.push(written) - 1
  }

  setNumber(row: number, value: number, decimals?: number): void {
    this.numbers ??= new Float64Array(this.codes.length)
    this.numbers[row] = value
    this.codes[row] = numberCode(decimals)
  }

  finish(rowCount: number): Column {
    this.reserve(rowCount)
    const { name, values, codes, numbers } = this
    return { name, values, codes: codes.subarray(0, rowCount), numbers: numbers?.subarray(0, rowCount) }
  }
}
