import { type DecimalMark, parseNumber } from '../parse-number'
import { type Column, tidyValue } from './column'

const NUMERIC_SHARE = 0.9
/** What programs write where a number is missing. */
const NO_NUMBER = /^(|n\/?a|nan|null|none|-+|#.+|[+-]?inf(inity)?)$/i

/** A comma is decimal if that explains more of the values; 1,234 alone is read as a thousand and more. */
export function decimalMarkOf({ values }: Column): DecimalMark {
  if (!values.some((value) => value.includes(','))) return '.'
  const readable = (mark: DecimalMark) =>
    values.filter((value) => parseNumber(value, mark) !== undefined).length
  return readable(',') > readable('.') ? ',' : '.'
}

const isWord = (value: string, mark: DecimalMark) =>
  parseNumber(value, mark) === undefined && !NO_NUMBER.test(tidyValue(value))

/** The rows that hold neither a number nor a sign for a missing one. */
export function wordRows(column: Column): number[] {
  const mark = decimalMarkOf(column)
  const words = column.values.map((value) => isWord(value, mark))
  const rows: number[] = []
  if (words.includes(true)) column.codes.forEach((code, row) => code >= 0 && words[code] && rows.push(row))
  return rows
}

/** Those of the rows that hold numbers, with the numbers; undefined if too many hold words. */
export function numbersIn(column: Column, rows: Int32Array) {
  const { values, codes, numbers } = column
  const mark = decimalMarkOf(column)
  const found = { rows: [] as number[], numbers: [] as number[] }
  const parsed: (number | 'word' | 'missing')[] = []
  const parse = (value: string) => parseNumber(value, mark) ?? (isWord(value, mark) ? 'word' : 'missing')
  let words = 0
  for (let at = 0; at < rows.length; at++) {
    const row = rows[at]!
    const code = codes[row]!
    const value = code < 0 ? numbers![row]! : (parsed[code] ??= parse(values[code]!))
    if (value === 'word' && ++words > (1 - NUMERIC_SHARE) * rows.length + 1) return undefined
    if (typeof value !== 'number') continue
    found.rows.push(row)
    found.numbers.push(value)
  }
  const { length } = found.rows
  if (length === 0 || length < NUMERIC_SHARE * (length + words)) return undefined
  return { rows: Int32Array.from(found.rows), numbers: Float64Array.from(found.numbers) }
}
