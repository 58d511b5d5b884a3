import { range } from '../../engine/collections'
import { peekItems } from './batches'
import { distinctNames } from './columns'
import { commonest, findHeader } from './header'
import { TABLE_LIMITS, tooManyColumns } from './limits'
import {
  isBlank,
  type PassedOver,
  type RejectedRow,
  type Row,
  type TableBody,
  type TableOptions,
} from './table'

const ROWS_SAMPLED = 500

/** A row of a CSV file or a sheet that is not empty, before it is known to be a title, a header or data. */
export interface GridRow extends Row {
  cells: string[]
}

export const wrongWidth = (found: number, expected: number) => ({
  en: `it has ${found} ${found === 1 ? 'cell' : 'cells'}, but the table has ${expected} columns`,
  ja: `セルが ${found} 個ありますが、表は ${expected} 列です`,
})

/** Columns at the end that have neither a name nor a value come from a stray separator. */
function usedWidth(header: GridRow, below: GridRow[]): number {
  const isUsed = (column: number) => [header, ...below].some((row) => !isBlank(row.cells[column]))
  let width = header.cells.length
  while (isBlank(header.cells[width - 1]) && !isUsed(width - 1)) width--
  return width
}

async function* rowsOfWidth(
  batches: AsyncIterable<GridRow[]>,
  { headerLine, width, rejected }: { headerLine: number; width: number; rejected: RejectedRow[] },
): AsyncIterable<Row[]> {
  const fits = ({ line, cells }: GridRow) => {
    if (line <= headerLine) return false
    if (cells.length > width && cells.slice(width).every(isBlank)) cells.length = width
    if (cells.length !== width) rejected.push({ line, cause: wrongWidth(cells.length, width) })
    return cells.length === width
  }
  for await (const batch of batches) yield batch.filter(fits)
}

function titleNotes(lines: number[]): PassedOver[] {
  const cause = {
    en: `passed over above the header: line ${lines.join(', ')}`,
    ja: `見出しより上の ${lines.join(', ')} 行目は読み飛ばします`,
  }
  return lines.length > 0 ? [{ cause, option: '--no-header' }] : []
}

function headerNote({ line }: GridRow, isHeader: boolean): PassedOver {
  const [en, ja] = isHeader
    ? ['the header, though it may be a row', '見出しとして読みますが、データ']
    : ['a row, though it may be the header', 'データとして読みますが、見出し']
  const cause = { en: `line ${line} is read as ${en}`, ja: `${line} 行目は${ja}かもしれません` }
  return { cause, option: isHeader ? '--no-header' : '--header' }
}

/** Finds the header and the width of a grid of text. Rows of another width are rejected. */
export async function tableOfGrid(
  file: string,
  grid: AsyncIterable<GridRow[]>,
  options: TableOptions,
  rejected: RejectedRow[] = [],
): Promise<TableBody> {
  const { head, all } = await peekItems(grid, ROWS_SAMPLED)
  const sample = head.slice(0, ROWS_SAMPLED)
  const tooWide = sample.find(({ cells }) => cells.length > TABLE_LIMITS.columns)
  if (tooWide) throw tooManyColumns().at(file, tooWide.line)

  const { index: headerIndex, isUnsure } = findHeader(
    sample.map((row) => row.cells),
    options,
  )
  const header = headerIndex === undefined ? undefined : sample[headerIndex]!
  const width = header
    ? usedWidth(
        header,
        sample.filter((row) => row.line > header.line),
      )
    : commonest(sample.map((row) => row.cells.length))
  const titleLines = sample.slice(0, headerIndex ?? 0).map((row) => row.line)
  return {
    passedOver: [
      ...titleNotes(titleLines),
      ...(isUnsure ? [headerNote(header ?? sample[0]!, header !== undefined)] : []),
    ],
    hasHeader: header !== undefined,
    columns: distinctNames(range(width).map((column) => header?.cells[column] ?? '')),
    titleLines,
    rejected,
    batches: rowsOfWidth(all, { headerLine: header?.line ?? 0, width, rejected }),
  }
}
