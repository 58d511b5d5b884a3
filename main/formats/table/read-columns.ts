import { IntList } from '../../engine/int-list'
import { ColumnBuilder, type ColumnTable } from '../../engine/ratio/column'
import { openTable } from './read-table'
import { cellText, type RejectedRow, type TableInfo, type TableOptions } from './table'

const ROWS_TO_ESTIMATE = 10_000

/** Reads a table by column, which takes a byte or two a cell where rows of strings would take forty. */
export async function readColumns(
  path: string,
  options: TableOptions = {},
  onOpen?: (table: TableInfo) => void,
): Promise<ColumnTable & { rejected: RejectedRow[] }> {
  const builders: ColumnBuilder[] = []
  const lines = new IntList()
  // Room for the rows that the rest of the file is likely to hold spares growing every column again and again.
  const onProgress = (fraction: number) => {
    const expected = Math.ceil((1.1 * lines.length) / fraction)
    const isFull = lines.length > ROWS_TO_ESTIMATE && 2 * lines.length > builders[0]!.codes.length
    if (isFull && fraction < 0.4)
      for (const builder of builders) builder.reserve(Math.min(expected, 100 * lines.length))
    options.onProgress?.(fraction)
  }
  const table = await openTable(path, { ...options, onProgress })
  onOpen?.(table)
  const addNewColumns = () =>
    builders.push(...table.columns.slice(builders.length).map((name) => new ColumnBuilder(name)))
  addNewColumns()

  for await (const rows of table.batches) {
    addNewColumns()
    builders.forEach((builder, column) => {
      const first = lines.length
      builder.reserve(first + rows.length)
      for (let row = 0; row < rows.length; row++) builder.set(first + row, cellText(rows[row]!.cells[column]))
    })
    for (const { line } of rows) lines.push(line)
  }
  return {
    file: table.file,
    hasHeader: table.hasHeader,
    columns: builders.map((builder) => builder.finish(lines.length)),
    lines: lines.drain(),
    rejected: table.rejected.sort((a, b) => a.line - b.line),
  }
}
