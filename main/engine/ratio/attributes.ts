import { getOrCreate, groupBy, sum } from '../collections'
import { type DecimalMark, isMissingMark, parseQuantity } from '../parse-number'
import { binNumbers, binOf, chooseEdges } from './bins'
import {
  categoryKey,
  categoryOf,
  type Column,
  forEachNumberRow,
  isQuantity,
  type Labels,
  LEAST_CODE,
  mapListed,
  valueAt,
} from './column'
import { labelsAt, MISSING, newVariable, sampleRows, type Variable } from './counts'
import { countByLabel, placesOf } from './passes'

const NUMERIC_SHARE = 0.9
const VALUES_SAMPLED = 5000

/**
 * Reads the values of a column as numbers in its commonest unit, or in none. Another unit makes a word, since 3LDK and
 * 1K, or kg and g, are not on one scale. A comma is decimal if that explains more of the values; 1,234 alone is read
 * as a thousand and more.
 */
function numberReader({ values }: Column): (written: string) => number | undefined {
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
function numbersIn(column: Column, rows: Int32Array) {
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

const ROWS_EXAMINED = 10_000
/** Numbers with no more distinct values than this are each a value of their own. */
const FEW_NUMBERS = 6
/** With fewer rows, values that never repeat are no sign of an id. */
const ROWS_TO_TELL_AN_ID = 20
const ID_NAME = /(^|[\W_])(id|no|index|key|row|uuid)\.?$|番号$|^連番$|^__index_level_\d+__$/i

/**
 * How a column becomes a discrete attribute. Level 0 is the missing value, and the last level is any value
 * unseen in training. Between them come the `values`, or the bins.
 */
export type Attribute =
  { column: string; kind: 'category'; values: string[] } | { column: string; kind: 'number'; edges: number[] }

export interface SkippedColumn {
  column: string
  reason: 'id' | 'constant' | 'excluded'
}

export interface AttributeOptions {
  /** Columns to leave out, to keep although they look like ids, and to treat as categories although numeric. */
  exclude?: readonly string[]
  include?: readonly string[]
  categorical?: readonly string[]
  /** For every numeric column. By default each gets the number that suits it. */
  bins?: number
}

/** Whole numbers that do not repeat, and that are named as an id or fill half of their range. */
function isSerial(name: string, numbers: Float64Array, distinct: number, rowCount: number): boolean {
  if (distinct < 0.9 * numbers.length || !numbers.every(Number.isInteger)) return false
  if (ID_NAME.test(name.replace(/(?<=[a-z])I[dD]$/, ' id'))) return true
  if (distinct < numbers.length || distinct < ROWS_TO_TELL_AN_ID) return false
  const ascending = numbers.toSorted()
  return ascending.at(-1)! - ascending[0]! < 2 * rowCount
}

/** The distinct values of the labelled rows, and how many of those rows have one. */
function categoriesOf(column: Column, labels: Labels) {
  const { codes, values } = column
  const { positive, negative } = countByLabel(placesOf(codes), labels, values.length - LEAST_CODE, LEAST_CODE)
  const seen = new Map<string, string>()
  const see = (value: string) => getOrCreate(seen, categoryKey(value), () => categoryOf(value))
  let rows = sum(positive) + sum(negative)
  forEachNumberRow(column, (row) => labels[row]! >= 0 && see(valueAt(column, row)))
  values.forEach((value, code) => {
    const count = positive[code - LEAST_CODE]! + negative[code - LEAST_CODE]!
    if (count === 0) return
    if (see(value) === '') rows -= count
  })
  const hasMissing = seen.delete('')
  return { values: [...seen.values()], rows, hasMissing }
}

function describe(
  column: Column,
  labels: Labels,
  examined: Int32Array,
  options: AttributeOptions,
): Attribute | SkippedColumn {
  const { name } = column
  if (options.exclude?.includes(name)) return { column: name, reason: 'excluded' }
  const mayBeId = !options.include?.includes(name)
  const numeric = options.categorical?.includes(name) ? undefined : numbersIn(column, examined)
  const distinct = new Set(numeric?.numbers).size
  if (numeric && mayBeId && isSerial(name, numeric.numbers, distinct, labels.length))
    return { column: name, reason: 'id' }
  if (numeric && distinct > FEW_NUMBERS) {
    const edges = chooseEdges(numeric.numbers, labelsAt(labels, numeric.rows), options.bins)
    return { column: name, kind: 'number', edges }
  }
  const { values, rows, hasMissing } = categoriesOf(column, labels)
  if (values.length + Number(hasMissing) < 2) return { column: name, reason: 'constant' }
  if (mayBeId && rows >= ROWS_TO_TELL_AN_ID && values.length > 0.9 * rows)
    return { column: name, reason: 'id' }
  return { column: name, kind: 'category', values }
}

/** Decides from the labelled rows alone what each column is. */
export function describeColumns(columns: Column[], labels: Labels, options: AttributeOptions = {}) {
  const examined = sampleRows(labels, ROWS_EXAMINED)
  const described = columns.map((column) => describe(column, labels, examined, options))
  return {
    attributes: described.filter((each) => 'kind' in each),
    skipped: described.filter((each) => 'reason' in each),
  }
}

export const levelCount = (attribute: Attribute) =>
  2 + (attribute.kind === 'category' ? attribute.values.length : attribute.edges.length + 1)

/** Gives the levels of a column's values, which may be of another table than the attribute came from. */
function levelFinder(attribute: Attribute, column: Column) {
  if (attribute.kind === 'category') {
    const levelOf = new Map(['', ...attribute.values].map((value, level) => [categoryKey(value), level]))
    return (written: string) => levelOf.get(categoryKey(written)) ?? levelCount(attribute) - 1
  }
  const [edges, numberOf] = [Float64Array.from(attribute.edges), numberReader(column)]
  return (written: string, number = numberOf(written)) =>
    number === undefined ? MISSING : 1 + binOf(edges, number)
}

export function levelReader(attribute: Attribute, column: Column): (row: number) => number {
  const levelOf = levelFinder(attribute, column)
  return (row) => levelOf(valueAt(column, row), column.codes[row]! < 0 ? column.numbers![row] : undefined)
}

export function variableOf(attribute: Attribute, column: Column): Variable {
  const { codes, numbers } = column
  const { levels, size } = newVariable(codes.length, levelCount(attribute))
  const levelOf = levelFinder(attribute, column)
  mapListed(levels, column, levelOf)
  if (numbers && attribute.kind === 'number') binNumbers(levels, codes, numbers, attribute.edges)
  else forEachNumberRow(column, (row) => (levels[row] = levelOf(valueAt(column, row))))
  return { levels, size }
}
