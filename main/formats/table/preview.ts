import { columnNamed, columnsByContent } from './columns'
import { readTable } from './read-table'
import { cellText, type TableOptions } from './table'

const ROWS_READ = 2000
const ROWS_SHOWN = 6
const REJECTED_SHOWN = 100
const CELL_START = /^(.{120}).+$/su

/** How the start of a table reads. `named` gives the column that each of `expectedColumns` names, if any. */
export async function previewTable(path: string, options: TableOptions) {
  const { rows, rejected, ...info } = await readTable(path, { ...options, maxRows: ROWS_READ })
  const { columns } = info
  return {
    ...info,
    rows: rows.slice(0, ROWS_SHOWN).map(({ line, cells }) => ({
      line,
      cells: columns.map((_, column) => cellText(cells[column]).replace(CELL_START, '$1…')),
    })),
    textColumns: columnsByContent({ columns, rows }).texts,
    rowsRead: rows.length,
    isWhole: rows.length < ROWS_READ,
    rejected: rejected.slice(0, REJECTED_SHOWN),
    rejectedCount: rejected.length,
    named: (options.expectedColumns ?? []).map((name) => columns[columnNamed(columns, name)] ?? null),
  }
}
