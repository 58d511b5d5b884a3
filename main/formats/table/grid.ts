import { groupBy, range, sum } from '../../engine/collections'
import { isMissingMark, parseNumber, parseQuantity } from '../../engine/parse-number'
import { peekItems } from './batches'
import { distinctNames, foldName } from './columns'
import {
  isBlank,
  type PassedOver,
  type RejectedRow,
  type Row,
  TABLE_LIMITS,
  type TableBody,
  type TableOptions,
  tooManyColumns,
} from './table'

/** The header is one of this many first rows. */
export const ROWS_SEARCHED = 30
const COLUMNS_VOTING = 100
/** Among fewer rows, a value that occurs once is nothing unusual. */
const FEW_ROWS = 5
const FIELD_NAME =
  /^(id|name|title|text|body|sentence|label|class|category|本文|文|テキスト|ラベル|分類|区分)$/i

type Cells = readonly string[]

const filledCount = (cells: Cells) => cells.filter((cell) => !isBlank(cell)).length
const isNumber = (text: string) => (parseNumber(text) ?? parseNumber(text, ',')) !== undefined
const unitOf = (text: string) => (parseQuantity(text) ?? parseQuantity(text, ','))?.unit

/** The commonest value; of equals, the greatest. */
export function commonest(values: number[]): number {
  const groups = [...groupBy(values, (value) => value)]
  return groups.sort(([a, as], [b, bs]) => bs.length - as.length || b - a)[0]?.[0] ?? 0
}

/** Positive if a cell is unlike the values below it, as a name is; negative if it is like them. */
function nameVote(cell: string, below: string[]): number {
  if (cell === '' || below.length === 0) return 0
  const units = below.map(unitOf).filter((unit) => unit !== undefined)
  if (units.length > 0 && units.length > 0.8 * below.filter((value) => !isMissingMark(value)).length)
    return below.includes(cell) || units.includes(unitOf(cell)!) ? -1 : 1
  if (below.includes(cell)) return -1
  return new Set(below).size <= below.length / 2 ? 1 : 0
}

/** `nameVote` with less credit for being unique: a name is also shorter than the texts below it. */
function strictNameVote(cell: string, below: string[]): number {
  const vote = nameVote(cell, below)
  if (FIELD_NAME.test(cell) && vote >= 0) return 2
  if (below.length < FEW_ROWS && !below.every(isNumber)) return Math.min(0, vote)
  const isAsLong = below.filter((value) => value.length <= cell.length).length > below.length / 20
  const isShorter = cell !== '' && below.every((value) => value.length > cell.length)
  return vote || (isAsLong ? -1 : Number(isShorter))
}

function votesOf(rows: Cells[], index: number, columns: number[], vote = nameVote): number {
  const below = rows.slice(index + 1)
  const valuesOf = (column: number) => below.map((cells) => cells[column]?.trim() ?? '').filter(Boolean)
  return sum(columns.map((column) => vote(rows[index]![column]!.trim(), valuesOf(column))))
}

const headerVotes = (rows: Cells[], index: number, vote = nameVote) =>
  votesOf(rows, index, range(Math.min(COLUMNS_VOTING, rows[index]!.length)), vote)

/** pandas writes 0, 1, 2… above columns that have no names. */
const isNumbering = (cells: Cells) =>
  cells.length > 4 && cells.slice(0, -1).every((cell, column) => cell === String(column))

function rowNaming(rows: Cells[], expected: readonly string[]): number | undefined {
  // A number given as a column is its position, and could be any cell's value.
  const names = new Set(expected.filter((name) => !isNumber(name)).map(foldName))
  const hits = rows
    .slice(0, ROWS_SEARCHED)
    .map((cells) => new Set(cells.map(foldName).filter((cell) => names.has(cell))).size)
  const most = Math.max(0, ...hits)
  if (most === 0) return undefined
  // In a table with no header, a value may happen to be spelled like a name.
  const index = hits.indexOf(most)
  const cells = rows[index]!
  const named = range(cells.length).filter((column) => names.has(foldName(cells[column]!)))
  const isHeader =
    most >= filledCount(cells) / 2 || votesOf(rows, index, named) > 0 || headerVotes(rows, index) >= 0
  return isHeader ? index : undefined
}

/**
 * Which of a table's first rows is its header, if any is. The rows above it are its title. `isUnsure` where the
 * first row could as well be the one as the other.
 */
function findHeader(
  rows: Cells[],
  { header, expectedColumns = [] }: TableOptions,
): { index?: number; isUnsure?: boolean } {
  if (header === false || rows.length === 0) return {}
  const top = rows.slice(0, ROWS_SEARCHED)
  const named = isNumbering(rows[0]!) ? 0 : rowNaming(rows, expectedColumns)
  if (named !== undefined) return { index: named }

  // A title fills fewer cells than the table does, so the header comes no later than the first full row.
  const usualCount = commonest(rows.map(filledCount))
  const firstFull = top.findIndex((cells) => filledCount(cells) >= usualCount)
  for (let index = firstFull; index > 0; index--) {
    if (filledCount(rows[index]!) > usualCount / 2 && headerVotes(rows, index) > 0) return { index }
  }
  const usualWidth = commonest(rows.map((cells) => cells.length))
  const first = Math.max(
    0,
    top.findIndex((cells) => cells.length >= usualWidth),
  )
  if (header) return { index: first }
  const votes = headerVotes(rows, first)
  // Someone who gives columns by number is likely to have no names for them.
  if (votes < 0 || !expectedColumns.some(isNumber)) return votes < 0 ? {} : { index: first }
  const strictVotes = headerVotes(rows, first, strictNameVote)
  return { index: strictVotes > 0 ? first : undefined, isUnsure: strictVotes < 2 }
}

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
