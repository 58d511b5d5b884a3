import type { ColumnTable } from '../../engine/ratio/column'
import { ColumnBuilder } from '../../engine/ratio/column-builder'
import type { TextChunk } from '../text/stream'
import { PlainChunkCoder } from './plain-chunks'
import { openTable } from './read-table'
import { cellText, type RejectedRow, type TableOptions } from './table'

/** Reads a table by column, which takes four bytes a cell where rows of strings would take forty. */
export async function readColumns(
  path: string,
  options: TableOptions = {},
): Promise<ColumnTable & { rejected: RejectedRow[] }> {
  const builders: ColumnBuilder[] = []
  const lines: number[] = []
  let coder: PlainChunkCoder | undefined
  const takeChunk = ({ text, firstLine }: TextChunk) => {
    const count = coder?.code(text, lines.length)
    for (let index = 0; index < (count ?? 0); index++) lines.push(firstLine + index)
    return count
  }
  const table = await openTable(path, { ...options, takeChunk })
  const addNewColumns = () =>
    builders.push(...table.columns.slice(builders.length).map((name) => new ColumnBuilder(name)))
  addNewColumns()
  if (table.separator !== undefined) coder = new PlainChunkCoder(builders, table.separator)

  for await (const rows of table.batches) {
    addNewColumns()
    for (const builder of builders) builder.reserve(lines.length + rows.length)
    for (const { line, cells } of rows) {
      for (let column = 0; column < cells.length; column++)
        builders[column]!.set(lines.length, cellText(cells[column]))
      lines.push(line)
    }
  }
  return {
    file: table.file,
    hasHeader: table.hasHeader,
    columns: builders.map((builder) => builder.finish(lines.length)),
    lines: Int32Array.from(lines),
    rejected: table.rejected.sort((a, b) => a.line - b.line),
  }
}
