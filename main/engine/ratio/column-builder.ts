import { range } from '../collections'
import { type Codes, codeType, type Column, isQuantity, numberCode } from './column'

/** Past this many distinct values, a number is stored in its row. Listing a million would take gigabytes. */
const MOST_NUMBERS_LISTED = 4096
/** So many digits come back from a double exactly. */
const EXACT_DIGITS = 15
const POWERS_OF_TEN = range(EXACT_DIGITS + 1).map((power) => Number(`1e${power}`))
const MOST_RECENT = 4096
const SHORT_VALUE = 12

/** Collects a column a row at a time. */
export class ColumnBuilder {
  codes: Codes = new Int8Array(0)
  private numbers: Float64Array | undefined
  private keepsNumbersInRows = false
  private readonly values = ['']
  /** The codes of short values seen lately, by a hash. Most cells are found here, in half the time of a Map. */
  private recent = new Int32Array(1)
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
    if (this.keepsNumbersInRows && this.setNumber(row, written)) return
    // Listing may put wider codes in place of these.
    const code = written.length <= SHORT_VALUE ? this.codeOfShort(written) : this.codeOfAny(written)
    this.codes[row] = code
  }

  finish(rowCount: number): Column {
    this.reserve(rowCount)
    const { name, values, codes, numbers } = this
    return { name, values, codes: codes.subarray(0, rowCount), numbers: numbers?.subarray(0, rowCount) }
  }

  private codeOfAny(written: string): number {
    return this.codeOf.get(written) ?? this.list(written)
  }

  private codeOfShort(written: string): number {
    let hash = 0
    for (let at = 0; at < written.length; at++) hash = (Math.imul(hash, 31) + written.charCodeAt(at)) | 0
    const { recent } = this
    const slot = hash & (recent.length - 1)
    return this.values[recent[slot]!] === written ? recent[slot]! : (recent[slot] = this.codeOfAny(written))
  }

  /** False if the text is no quantity. A short decimal is read in one pass, several times faster than by `Number`. */
  private setNumber(row: number, written: string): boolean {
    const first = written[0] === '-' ? 1 : 0
    let digits = 0
    let point = -1
    let at = first
    for (; at < written.length; at++) {
      const digit = written.charCodeAt(at) - 48
      if (digit >= 0 && digit <= 9) digits = 10 * digits + digit
      else if (written[at] === '.' && point < 0 && at > first && at < written.length - 1) point = at
      else break
    }
    const hasLeadingZero = written[first] === '0' && at > first + 1 && point !== first + 1
    const isShortDecimal = at === written.length && at > first && at <= EXACT_DIGITS && !hasLeadingZero
    if (!isShortDecimal && !isQuantity(written)) return false
    const decimals = isShortDecimal && point >= 0 ? at - point - 1 : 0
    this.numbers ??= new Float64Array(this.codes.length)
    this.numbers[row] = isShortDecimal
      ? (first ? -digits : digits) / POWERS_OF_TEN[decimals]!
      : Number(written)
    this.codes[row] = numberCode(decimals)
    return true
  }

  private list(written: string): number {
    this.hasDecimalComma ||= /\d,(\d\d?|\d{4,})$/.test(written)
    this.keepsNumbersInRows = this.values.length >= MOST_NUMBERS_LISTED && !this.hasDecimalComma
    const code = this.values.push(written) - 1
    this.codeOf.set(written, code)
    if (this.recent.length < Math.min(MOST_RECENT, 8 * code))
      this.recent = new Int32Array(4 * this.recent.length)
    const Type = codeType(this.values)
    if (!(this.codes instanceof Type)) this.codes = new Type(this.codes)
    return code
  }
}
