import { groupBy } from '../collections'
import { type DecimalMark, isMissingMark, parseQuantity } from '../parse-number'
import { type Column, isQuantity } from './column'

const NUMERIC_SHARE = 0.9
const VALUES_SAMPLED = 5000

/**
 * Reads the values of a column as numbers in its commonest unit, or in none. Another unit makes a word, since 3LDK and
 * 1K, or kg and g, are not on one scale. A comma is decimal if that explains more of the values; 1,234 alone is read
 * as a thousand and more.
 */
export function numberReader({ values }: Column): (written: string) => number | undefined {
  const sample = values.slice(0, VALUES_SAMPLED)
  const readBy = (mark: DecimalMark) => sample.flatMap((value) => parseQuantity(value, mark) ?? [])
  const hasCommas = sample.some((value) => value.includes(','))
  const mark = hasCommas && readBy(',').length > readBy('.').length ? ',' : '.'
  const withUnits = sample.every((value) => value === '' || isQuantity(value))
    ? []
    : readBy(mark).filter(({ unit }) => unit !== '')
  const [commonest] = [...groupBy(withUnits, ({ unit }) => unit)].sort(([, a], [, b]) => b.length - a.length)
  return (written) => {
    if (mark === '.' && isQuantity(written)) return Number(written)
    const { number, unit } = parseQuantity(written, mark) ?? {}
    return unit === '' || unit === commonest?.[0] ? number : undefined
  }
}

/** The rows that hold neither a number nor a sign for a missing one. */
export function wordRows(column: Column): number[] {
  const numberOf = numberReader(column)
  const words = column.values.map((value) => numberOf(value) === undefined && !isMissingMark(value))
  const rows: number[] = []
  if (words.includes(true)) column.codes.forEach((code, row) => code >= 0 && words[code] && rows.push(row))
  return rows
}

/** Those of the rows that hold numbers, with the numbers; undefined if too many hold words. */
export function numbersIn(column: Column, rows: Int32Array) {
  const { values, codes, numbers } = column
  const numberOf = numberReader(column)
  const found = { rows: [] as number[], numbers: [] as number[] }
  const parsed: (number | 'word' | 'missing')[] = []
  const parse = (value: string) => numberOf(value) ?? (isMissingMark(value) ? 'missing' : 'word')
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
