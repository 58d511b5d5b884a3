import { type ColumnTable, tidyValue } from '../../engine/ratio/column'
import type { RatioModel } from '../../engine/ratio/model'
import { UserError } from '../../engine/user-error'
import { columnNamed, noSuchColumn } from '../table/columns'
import type { TableOptions } from '../table/table'

/** A table to score is read as the training table was, since a few rows cannot show whether it has a header. */
export const optionsToScore = (
  { columns, hasHeader }: Pick<RatioModel, 'columns' | 'hasHeader'>,
  options: TableOptions,
): TableOptions =>
  hasHeader ? { ...options, expectedColumns: columns } : { ...options, header: options.header ?? false }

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
export function alignColumns<Table extends ColumnTable>(table: Table, model: RatioModel): Table {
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
  return { ...table, columns: table.columns.map((column, index) => ({ ...column, name: names[index]! })) }
}
