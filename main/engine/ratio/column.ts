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
export const numberCode = (decimals = 0) => -1 - decimals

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
