import { type DecimalMark, parseNumber } from '../parse-number'
import { type Column, tidyValue, valueAt } from './column'

const NUMERIC_SHARE = 0.9
/** What programs write where a number is missing. */
const NO_NUMBER = /^(|n\/?a|nan|null|none|-+|#.+|[+-]?inf(inity)?)$/i

/** A comma is decimal if that explains more of the values; 1,234 alone is read as a thousand and more. */
function decimalMarkOf({ values }: Column): DecimalMark {
  if (!values.some((value) => value.includes(','))) return '.'
  const readable = (mark: DecimalMark) =>
    values.filter((value) => parseNumber(value, mark) !== undefined).length
  return readable(',') > readable('.') ? ',' : '.'
}

/** Gives any row's value as a number, or NaN. Each distinct value is parsed once, when it is first met. */
export function numberReader(column: Column): (row: number) => number {
  const { values, codes, numbers } = column
  const mark = decimalMarkOf(column)
  const parsed = new Float64Array(values.length).fill(Infinity)
  return (row) => {
    const code = codes[row]!
    if (code < 0) return numbers![row]!
    if (parsed[code] === Infinity) parsed[code] = parseNumber(values[code]!, mark) ?? NaN
    return parsed[code]!
  }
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
  const numberAt = numberReader(column)
  const numeric = rows.filter((row) => !Number.isNaN(numberAt(row)))
  if (numeric.length === 0) return undefined
  const mark = decimalMarkOf(column)
  const words = rows.filter((row) => Number.isNaN(numberAt(row)) && isWord(valueAt(column, row), mark))
  if (numeric.length < NUMERIC_SHARE * (numeric.length + words.length)) return undefined
  return {
    rows: numeric,
    numbers: new Float64Array(numeric.length).map((_, index) => numberAt(numeric[index]!)),
  }
}
