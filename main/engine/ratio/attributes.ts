import { binOf, chooseEdges } from './bins'
import { categoryOf, type Column, type Labels, valueAt } from './column'
import { numberReader, numbersIn } from './column-numbers'
import { MISSING, newVariable, type Variable } from './counts'
import { labelsAt, sampleRows } from './sample'

const ROWS_EXAMINED = 10_000
/** Numbers with no more distinct values than this are each a value of their own. */
const FEW_NUMBERS = 6
/** With fewer rows, values that never repeat are no sign of an id. */
const ROWS_TO_TELL_AN_ID = 20
const ID_NAME = /(^|[\W_])(id|no|index|key|row|uuid)\.?$|番号$|^連番$/i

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
  const counts = new Int32Array(values.length)
  const seen = new Set<string>()
  let rows = 0
  for (let row = 0; row < labels.length; row++) {
    if (labels[row]! < 0) continue
    rows++
    if (codes[row]! < 0) seen.add(categoryOf(valueAt(column, row)))
    else counts[codes[row]!]!++
  }
  counts.forEach((count, code) => {
    if (count === 0) return
    const category = categoryOf(values[code]!)
    seen.add(category)
    if (category === '') rows -= count
  })
  const hasMissing = seen.delete('')
  return { values: [...seen], rows, hasMissing }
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

/** Gives the level of any row of a column, which may be of another table than the attribute came from. */
export function levelReader(attribute: Attribute, column: Column): (row: number) => number {
  if (attribute.kind === 'category') {
    const levelOf = new Map(['', ...attribute.values].map((value, level) => [value, level]))
    return (row) => levelOf.get(categoryOf(valueAt(column, row))) ?? levelCount(attribute) - 1
  }
  const [edges, numberAt] = [Float64Array.from(attribute.edges), numberReader(column)]
  return (row) => {
    const value = numberAt(row)
    return Number.isNaN(value) ? MISSING : 1 + binOf(edges, value)
  }
}

export function variableOf(attribute: Attribute, column: Column): Variable {
  const levelAt = levelReader(attribute, column)
  const { codes, numbers } = column
  const edges = attribute.kind === 'number' ? Float64Array.from(attribute.edges) : undefined
  const known = new Int32Array(column.values.length).fill(-1)
  const { levels, size } = newVariable(codes.length, levelCount(attribute))
  for (let row = 0; row < codes.length; row++) {
    const code = codes[row]!
    if (code >= 0) levels[row] = known[code]! >= 0 ? known[code]! : (known[code] = levelAt(row))
    else levels[row] = edges ? 1 + binOf(edges, numbers![row]!) : levelAt(row)
  }
  return { levels, size }
}
