import { range } from '../collections'
import { foldWidth } from '../text/folding'
import { type Integers, lookUp } from './passes'

export type Codes = Int8Array | Int16Array | Int32Array

/** Most columns have few values, so their codes take a byte each. */
export const codeType = (
  values: readonly string[],
): new (source: number | ArrayLike<number> | ArrayBuffer) => Codes =>
  (values.length < 2 ** 7 ? Int8Array : values.length < 2 ** 15 ? Int16Array : Int32Array) as never

/** A column of a table, with each distinct value stored once. */
export interface Column {
  name: string
  /** As written. The first is ''. */
  values: string[]
  /** Each row's index into `values`. A negative code says that the row's value is in `numbers`. */
  codes: Codes
  /** Holds the rows' numbers once there are too many distinct ones to list. */
  numbers?: Float64Array
}

/** A table held by column. `lines` has each row's line in its file. */
export interface ColumnTable {
  file: string
  hasHeader: boolean
  columns: Column[]
  lines: Int32Array
}

/** For each row: 1 in the class of interest, 0 outside it, and `UNLABELLED` if it is not to be learned from. */
export type Labels = Int8Array
export const UNLABELLED = -1

export const kindOfLabel = (label: number) =>
  label === 1 ? 'positive' : label === 0 ? 'negative' : 'unlabelled'

/** Leading zeros and more digits than a double holds make a code, not a quantity. */
const QUANTITY = /^-?(0|[1-9]\d{0,14})(\.\d+)?(e[+-]?\d{1,2})?$/i

export const isQuantity = (text: string) => QUANTITY.test(text)

/** The code of a row in `numbers` keeps the count of its decimals, so that 1.50 stays 1.50. */
const numberCode = (decimals = 0) => -1 - decimals

/** Below the code of any number: more digits than a double holds are not kept as decimals. */
export const LEAST_CODE = -16

export function valueAt({ values, codes, numbers }: Column, row: number): string {
  const code = codes[row]!
  if (code >= 0) return values[code]!
  return code === numberCode() ? String(numbers![row]) : numbers![row]!.toFixed(numberCode() - code)
}

/** Gives each row the result for its value, which is worked out once for each listed value. Others get 0. */
export function mapListed(
  results: Integers,
  { values, codes }: Column,
  resultOf: (value: string) => number,
): void {
  const table = new Int32Array(values.length - LEAST_CODE)
  values.forEach((value, code) => (table[code - LEAST_CODE] = resultOf(value)))
  lookUp(results, table, codes, LEAST_CODE)
}

/** Visits the rows whose value is not listed. */
export function forEachNumberRow({ codes, numbers }: Column, visit: (row: number) => void): void {
  if (numbers) for (let row = 0; row < codes.length; row++) if (codes[row]! < 0) visit(row)
}

/** Drops differences of outer spaces and Unicode form. A missing value, blank or `?`, becomes ''. */
export function tidyValue(written: string): string {
  const text = written.normalize('NFC').replaceAll('\u00a0', ' ').trim()
  return text === '?' ? '' : text
}

/** What a value counts as in a column of categories, where 12.0 is 12. */
export function categoryOf(written: string): string {
  const text = tidyValue(written)
  return isQuantity(text) ? String(Number(text)) : text
}

/** The same for all spellings of a category, whatever the width of their characters. */
export const categoryKey = (written: string) => categoryOf(foldWidth(written))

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
