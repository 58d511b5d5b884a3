/** A column of a table, with each distinct value stored once. */
export interface Column {
  name: string
  /** As written. The first is ''. */
  values: string[]
  /** Each row's index into `values`. A negative code says that the row's value is in `numbers`. */
  codes: Int32Array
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

export function valueAt({ values, codes, numbers }: Column, row: number): string {
  const code = codes[row]!
  if (code >= 0) return values[code]!
  return code === numberCode() ? String(numbers![row]) : numbers![row]!.toFixed(numberCode() - code)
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
