import { type Codes, codeType, type Column, isQuantity, numberCode } from './column'

/** Past this many distinct values, a number is stored in its row. Listing a million would take gigabytes. */
const MOST_NUMBERS_LISTED = 4096
/** So many digits come back from a double exactly. */
const EXACT_DIGITS = 15

/** Collects a column a row at a time. */
export class ColumnBuilder {
  codes: Codes = new Int8Array(0)
  numbers: Float64Array | undefined
  keepsNumbersInRows = false
  private readonly values = ['']
  private readonly blanks = [true]
  /** Beside 1.234,5 a 1.234 is no decimal, so such a column stays text until all of it is known. */
  private hasDecimalComma = false
  private readonly codeOf = new Map([['', 0]])

  constructor(private readonly name: string) {}

  /** Makes room for the rows before `rowCount`. Rows that are never set are blank. */
  reserve(rowCount: number): void {
    const { codes, numbers } = this
    if (rowCount <= codes.length) return
    this.codes = new (codeType(this.values))(Math.max(rowCount, 2 * codes.length))
    this.codes.set(codes)
    if (numbers) (this.numbers = new Float64Array(this.codes.length)).set(numbers)
  }

  set(row: number, written: string): void {
    if (this.keepsNumbersInRows && isQuantity(written)) {
      const decimals = written.length <= EXACT_DIGITS ? /\.(\d+)$/.exec(written)?.[1]!.length : undefined
      this.ownNumbers()[row] = Number(written)
      this.codes[row] = numberCode(decimals)
    } else {
      // Listing may put wider codes in place of these.
      const code = this.codeOf.get(written) ?? this.list(written)
      this.codes[row] = code
    }
  }

  /** Sets rows that are already coded. A row's number counts only where its code is negative. */
  setRows(firstRow: number, codes: Int32Array, numbers: Float64Array): void {
    this.codes.set(codes, firstRow)
    const mayHaveNumbers = this.values.length > MOST_NUMBERS_LISTED
    if (mayHaveNumbers && codes.some((code) => code < 0)) this.ownNumbers().set(numbers, firstRow)
  }

  isBlank(row: number): boolean {
    const code = this.codes[row]!
    return code >= 0 && this.blanks[code]!
  }

  finish(rowCount: number): Column {
    this.reserve(rowCount)
    const { name, values, codes, numbers } = this
    return { name, values, codes: codes.subarray(0, rowCount), numbers: numbers?.subarray(0, rowCount) }
  }

  private ownNumbers(): Float64Array {
    return (this.numbers ??= new Float64Array(this.codes.length))
  }

  private list(written: string): number {
    this.hasDecimalComma ||= /\d,(\d\d?|\d{4,})$/.test(written)
    this.keepsNumbersInRows = this.values.length >= MOST_NUMBERS_LISTED && !this.hasDecimalComma
    const code = this.values.push(written) - 1
    this.codeOf.set(written, code)
    this.blanks.push(written.trim() === '')
    const Type = codeType(this.values)
    if (!(this.codes instanceof Type)) this.codes = new Type(this.codes)
    return code
  }
}
