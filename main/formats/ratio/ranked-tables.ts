import { parseNumber } from '../../engine/parse-number'
import { levelCount, levelReader } from '../../engine/ratio/attributes'
import { type ColumnTable, tidyValue, valueAt } from '../../engine/ratio/column'
import { MISSING } from '../../engine/ratio/counts'
import type { RatioModel } from '../../engine/ratio/model'
import { cellsOf, rankOrder } from '../../engine/ratio/ranked-rows'
import type { Ranking } from '../../engine/ratio/ranking'
import { UserError } from '../../engine/user-error'
import { columnNamed, distinctNames, noSuchColumn } from '../table/columns'
import type { TableOptions } from '../table/table'
import { writeTable } from '../table/write-table'

/** The training table's column names find the header of a table to score. Where they are numbers, they ask for proof of one. */
export const optionsToScore = (
  { columns }: Pick<RatioModel, 'columns'>,
  options: TableOptions,
): TableOptions => ({
  expectedColumns: columns,
  ...options,
})

/** A few rows cannot show whether the first is a header. The model can: it knows none of a header's values. */
function startsWithNames({ columns, lines }: ColumnTable, { attributes }: RatioModel): boolean {
  const isKnown = (row: number) =>
    attributes.some((attribute) => {
      const level = levelReader(
        attribute,
        columns.find(({ name }) => name === attribute.column)!,
      )(row)
      return level !== MISSING && level !== levelCount(attribute) - 1
    })
  const first = columns.map((column) => tidyValue(valueAt(column, 0)))
  const areNames =
    new Set(first).size === first.length && first.every((name) => parseNumber(name) === undefined)
  return lines.length > 1 && attributes.length > 1 && areNames && !isKnown(0) && isKnown(1)
}

function withoutFirstRow<Table extends ColumnTable>(table: Table): Table {
  const columns = table.columns.map((column) => ({
    ...column,
    codes: column.codes.subarray(1),
    numbers: column.numbers?.subarray(1),
  }))
  return { ...table, hasHeader: true, columns, lines: table.lines.subarray(1) }
}

function namesByPosition(table: ColumnTable, { label, columns }: RatioModel): string[] {
  const isUsed = (index: number) => table.columns[index]!.values.some((value) => tidyValue(value) !== '')
  let width = table.columns.length
  while (width > columns.length && !isUsed(width - 1)) width--
  if (width === columns.length) return columns
  if (width === columns.length - 1) return columns.filter((name) => name !== label)
  throw new UserError(
    `without a header it needs the ${columns.length} columns of the training table in order, or ${columns.length - 1} without the class; it has ${width}`,
    `見出しがない表には、学習した表と同じ順の ${columns.length} 列（クラスの列を除くなら ${columns.length - 1} 列）が必要です。この表は ${width} 列です`,
  ).at(table.file)
}

/** Gives the table's columns the names that they had in training: by header if both have one, else in order. */
export function alignColumns<Table extends ColumnTable>(
  table: Table,
  model: RatioModel,
  { header }: TableOptions = {},
): Table {
  const names = table.columns.map((column) => column.name)
  if (table.hasHeader && model.hasHeader) {
    const exact = new Set(model.columns)
    for (const name of model.columns) {
      const index = columnNamed(names, name)
      if (index >= 0 && !exact.has(names[index]!)) names[index] = name
    }
  } else {
    namesByPosition(table, model).forEach((name, index) => (names[index] = name))
  }
  const absent = model.attributes.map(({ column }) => column).filter((name) => !names.includes(name))
  if (absent.length > 0) throw noSuchColumn(names, absent).at(table.file)
  const aligned = {
    ...table,
    columns: table.columns.map((column, index) => ({ ...column, name: names[index]! })),
  }
  const isUndecided = header === undefined && !table.hasHeader
  return isUndecided && startsWithNames(aligned, model) ? withoutFirstRow(aligned) : aligned
}

/** A cell that is a number in its one plain spelling is written as a number, so that Excel can sum it. */
const typed = (cell: string) =>
  cell === '' ? null : /^-?\d/.test(cell) && String(Number(cell)) === cell ? Number(cell) : cell

interface Extras {
  order?: Int32Array
  isWanted?: (row: number) => boolean
  threshold?: number
  /** What reviewers answered, by row: whether its label is right, and whether it is in the class. */
  answers?: { review: Map<number, string>; in_class: Map<number, string> }
  onProgress?: (fraction: number) => void
}

/** Writes the rows from the highest score down: the table's own columns, then rank, log ratio, line and any decisions. */
export function writeRankingFile(
  path: string,
  ranking: Ranking,
  { order = rankOrder(ranking.scores), isWanted, threshold, answers, onProgress }: Extras = {},
) {
  const { table, scores } = ranking
  const answered = Object.entries(answers ?? {}).filter(([, byRow]) => byRow.size > 0)
  const added = [
    'rank',
    'log_ratio',
    'line',
    ...answered.map(([name]) => name),
    ...(threshold === undefined ? [] : ['passes']),
  ]
  const columns = distinctNames([...table.columns.map(({ name }) => name), ...added])
  function* rows() {
    for (const [place, row] of order.entries()) {
      if (isWanted?.(row) === false) continue
      const values = [
        ...cellsOf(ranking, row).map(typed),
        place + 1,
        scores[row],
        table.lines[row],
        ...answered.map(([, byRow]) => byRow.get(row)),
        scores[row]! >= threshold!,
      ]
      yield Object.fromEntries(columns.map((column, index) => [column, values[index] ?? null]))
    }
  }
  return writeTable(path, rows(), { columns, onProgress: (count) => onProgress?.(count / order.length) })
}
