// Labels with a column of probabilities for each class. It is read by column, as it may have millions of rows.
import { comparableText } from '../../engine/classify/content-keys'
import { getOrCreate } from '../../engine/collections'
import { IntList } from '../../engine/int-list'
import { parseNumber } from '../../engine/parse-number'
import { TextList } from '../../engine/text-list'
import { UserError } from '../../engine/user-error'
import { noSuchColumn } from '../table/columns'
import { openTable } from '../table/read-table'
import { cellText, isBlank, type Json, refuseRejected, type Row } from '../table/table'
import { columnsWithPrefix } from './output-columns'
import {
  expectedColumnsOf,
  fieldColumnsOf,
  type InstanceField,
  type InstanceOptions,
  unifyLabels,
} from './read-instances'

/** Few different values, and the place of each row's among them. A blank is ''. */
export interface Categories {
  names: string[]
  codes: Int32Array
}

export interface ProbabilityTable {
  file: string
  lines: Int32Array
  /** A row that has none is called by its place, from 1. */
  ids: TextList
  labels: Categories
  words: Categories
  /** What a row shares with its copies; '' where it has no text. Empty if the table has no texts. */
  texts: string[]
  /** Those that begin with the prefix. A blank cell is 0, and one that is no number is NaN. */
  columns: { name: string; rest: string; values: Float64Array }[]
}

class CategoryList {
  private readonly places = new Map<Json | undefined, number>()
  private readonly codes = new IntList()

  push(cell: Json | undefined): void {
    // Tools that allow several labels write one as a list of one.
    const value = Array.isArray(cell) && cell.length <= 1 ? cell[0] : cell
    let place = this.places.get(value)
    if (place === undefined) this.places.set(value, (place = this.places.size))
    this.codes.push(place)
  }

  /** `unify` may respell the values, and those that end up alike become one. */
  finish(unify?: (values: { label?: string }[]) => void): Categories {
    const values = Array.from(this.places.keys(), (cell) => ({ label: cellText(cell).trim().normalize() }))
    unify?.(values.filter(({ label }) => label !== ''))
    const names = new Map<string, number>()
    const places = values.map(({ label }) => getOrCreate(names, label, () => names.size))
    return { names: [...names.keys()], codes: this.codes.drain().map((code) => places[code]!) }
  }
}

const POWERS_OF_TEN = Float64Array.from({ length: 23 }, (_, power) => 10 ** power)
const POINT = '.'.charCodeAt(0)
const ZERO = '0'.charCodeAt(0)

/** A plain fraction such as 0.25, faster than `Number` and right to 15 digits; NaN for anything else. */
function plainFraction(text: string): number {
  const { length } = text
  if (text.charCodeAt(0) !== ZERO || text.charCodeAt(1) !== POINT) return NaN
  let digits = 0
  for (let at = 2; at < length; at++) {
    const digit = text.charCodeAt(at) - ZERO
    if (digit >>> 0 > 9) return NaN
    digits = 10 * digits + digit
  }
  return digits / (POWERS_OF_TEN[length - 2] ?? NaN)
}

function probabilityIn(cell: Json | undefined): number {
  if (typeof cell === 'number') return cell
  const text = cellText(cell)
  const plain = plainFraction(text)
  if (plain >= 0) return plain
  return isBlank(text) ? 0 : (parseNumber(text, text.includes(',') ? ',' : '.') ?? NaN)
}

function probabilitiesIn(rows: Row[], column: number): Float64Array {
  const values = new Float64Array(rows.length)
  for (let at = 0; at < rows.length; at++) values[at] = probabilityIn(rows[at]!.cells[column])
  return values
}

const cellOf = ({ cells }: Row, column: number) => (column < 0 ? undefined : cells[column])
const textOf = (row: Row, column: number) => cellText(cellOf(row, column))

function comparableTextOf(row: Row, at: Record<InstanceField, number>): string {
  const [start, end] = [at.start, at.end].map((column) =>
    column < 0 ? null : parseNumber(textOf(row, column)),
  )
  return comparableText({ text: textOf(row, at.text), text2: textOf(row, at.text2), start, end })
}

export async function readProbabilities(
  path: string,
  prefix: string,
  options: InstanceOptions,
): Promise<ProbabilityTable> {
  const table = await openTable(path, { expectedColumns: expectedColumnsOf(options), ...options })
  const [ids, lines, labels, words] = [new TextList(), new IntList(), new CategoryList(), new CategoryList()]
  const texts: string[] = []
  const batches: { first: number; values: Map<number, Float64Array> }[] = []
  let [known, at, found] = [0, {} as Record<InstanceField, number>, columnsWithPrefix([], prefix)]
  for await (const rows of table.batches) {
    // JSON Lines may bring a new column on any line.
    if (known !== (known = table.columns.length)) {
      at = fieldColumnsOf(table, options)
      found = columnsWithPrefix(table.columns, prefix).filter(
        ({ column }) => !Object.values(at).includes(column),
      )
    }
    const first = lines.length
    batches.push({
      first,
      values: new Map(found.map(({ column }) => [column, probabilitiesIn(rows, column)])),
    })
    ids.add(rows.map((row, place) => textOf(row, at.id).trim() || String(first + place + 1)))
    for (const row of rows) {
      if (at.text >= 0) texts[lines.length] = comparableTextOf(row, at)
      lines.push(row.line)
      labels.push(cellOf(row, at.label))
      words.push(cellOf(row, at.word))
    }
  }
  refuseRejected(table)
  const { file } = table
  if (lines.length === 0) throw new UserError('it has no rows', '行がありません').at(file)
  if (at.label < 0) throw noSuchColumn(table.columns, ['label']).at(file)
  if (found.length === 0) throw noSuchColumn(table.columns, [`${prefix}…`]).at(file)
  const columns = found.map(({ column, rest }) => {
    const values = new Float64Array(lines.length)
    for (const batch of batches) values.set(batch.values.get(column) ?? [], batch.first)
    return { name: table.columns[column]!, rest, values }
  })
  return {
    file,
    lines: lines.drain(),
    ids,
    labels: labels.finish(unifyLabels),
    words: words.finish(),
    texts,
    columns,
  }
}
