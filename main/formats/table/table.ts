import { channel } from 'node:diagnostics_channel'
import { type Localized, UserError } from '../../engine/user-error'

export const TABLE_FORMATS = ['csv', 'tsv', 'xlsx', 'jsonl', 'arff', 'parquet'] as const
export type TableFormat = (typeof TABLE_FORMATS)[number]

export type Json = string | number | boolean | null | Json[] | { [key: string]: Json }
export type JsonRecord = Record<string, Json>

export interface Row {
  /** Where the row starts in its file or sheet, from 1. In a JSON array or a Parquet file, its place there. */
  line: number
  /**
   * As written, in the order of the columns: text, with '' for a blank. JSON values keep their types, and
   * a key that the record lacks is null, or lies past the end.
   */
  cells: Json[]
  /** The original object, in a JSON file. */
  record?: JsonRecord
}

export interface RejectedRow {
  line: number
  cause: Localized
}

/** Something in a file that is not read, though the user may expect it to be. */
export interface PassedOver {
  cause: Localized
  /** The command line's way to read it. */
  option?: string
}

/** Lets a host tell of what is passed over, whichever operation read the table. */
const passedOverChannel = channel('mekiki:passed-over')

export function announce(file: string, passedOver: readonly PassedOver[]): void {
  for (const each of passedOver) passedOverChannel.publish({ file, ...each })
}

/** `listen` hears of each thing once, however often its file is opened on this thread. */
export function onPassedOver(listen: (passedOver: PassedOver & { file: string }) => void): void {
  const heard = new Set<string>()
  passedOverChannel.subscribe((message) => {
    const key = JSON.stringify(message)
    if (!heard.has(key)) listen(message as PassedOver & { file: string })
    heard.add(key)
  })
}

export interface TableOptions {
  /** Each of these five is detected when left out. */
  format?: TableFormat
  encoding?: string
  separator?: string
  header?: boolean
  sheet?: string
  /** Names that the header is likely to hold. They settle which row it is. */
  expectedColumns?: readonly string[]
  /** Told how much of the file has been read, from 0 to 1. */
  onProgress?: (fraction: number) => void
}

/** A table being read. `columns` (in JSON) and `rejected` grow as its batches are taken. */
export interface OpenTable {
  file: string
  format: TableFormat
  encoding?: string
  separator?: string
  sheet?: string
  sheets?: string[]
  /** Without a header, the columns are named 1, 2, 3… */
  hasHeader: boolean
  columns: string[]
  /** Lines above the header that were passed over, such as a title. */
  titleLines: number[]
  passedOver: PassedOver[]
  rejected: RejectedRow[]
  /** Can be read once. Leaving the loop closes the file. */
  batches: AsyncIterable<Row[]>
}

export type TableInfo = Omit<OpenTable, 'batches'>
export type Table = TableInfo & { rows: Row[] }

/** What the reader of one format gives. */
export type TableBody = Omit<OpenTable, 'file' | 'format' | 'encoding'>

export const isBlank = (cell: Json | undefined) =>
  cell === undefined || cell === null || (typeof cell === 'string' && cell.trim() === '')

export function cellText(cell: unknown): string {
  if (cell === undefined || cell === null) return ''
  return typeof cell === 'string' ? cell : JSON.stringify(cell)
}

/** The row as an object, with every column of the file. */
export const recordOf = (columns: readonly string[], row: Row): JsonRecord =>
  row.record ?? Object.fromEntries(columns.map((column, index) => [column, row.cells[index] ?? null]))

/** A date is ISO, with its time if it has one. */
export const dateText = (date: Date) => date.toISOString().replace(/(T00:00:00)?\.000Z$|Z$/, '')

export const TABLE_LIMITS = {
  columns: 16_384,
  rowCharacters: 16_000_000,
  jsonDepth: 64,
  /** Of a workbook or a Parquet file, which is held whole. */
  packedBytes: 2_000_000_000,
  xlsxUnpackedBytes: 300_000_000,
  xlsxCells: 20_000_000,
  xlsxCellsWritten: 3_000_000,
  /** Excel's own limits. */
  xlsxRows: 1_048_576,
  xlsxCellCharacters: 32_767,
}

const count = (limit: number) => limit.toLocaleString('en')

export const tooManyColumns = () =>
  new UserError(
    `a table can have at most ${count(TABLE_LIMITS.columns)} columns`,
    `列は ${count(TABLE_LIMITS.columns)} 列までです`,
  )

export const rowTooLong = () =>
  new UserError(
    `a row can have at most ${count(TABLE_LIMITS.rowCharacters)} characters`,
    `1 行は ${count(TABLE_LIMITS.rowCharacters)} 文字までです`,
  )

export const workbookTooLarge = () =>
  new UserError(
    `a workbook can unpack to at most ${TABLE_LIMITS.xlsxUnpackedBytes / 1e6} MB and span ${count(TABLE_LIMITS.xlsxCells)} cells; save the sheet as CSV`,
    `ブックは展開後 ${TABLE_LIMITS.xlsxUnpackedBytes / 1e6} MB、${count(TABLE_LIMITS.xlsxCells)} セルまでです。シートを CSV で保存してください`,
  )

const LINES_NAMED = 10

export type Rejections = Pick<TableInfo, 'file' | 'rejected'>

/** Stops at a rejected row, for work that must take every row or none. */
export function refuseRejected({ file, rejected }: Rejections): void {
  const [first, ...others] = rejected
  if (!first) return
  const named = others.slice(0, LINES_NAMED).map(({ line }) => line)
  const lines = [...named, ...(others.length > LINES_NAMED ? ['…'] : [])].join(', ')
  const [en, ja] = lines ? [` (also rejected: line ${lines})`, `（${lines} 行目も読めません）`] : ['', '']
  throw new UserError(first.cause.en + en, first.cause.ja + ja).at(file, first.line)
}

/** Does a row's work, and lists the row as rejected if it is at fault. */
export function rejecting<Result>(
  rejected: RejectedRow[],
  line: number,
  work: () => Result,
): Result | undefined {
  try {
    return work()
  } catch (error) {
    if (!(error instanceof UserError)) throw error
    rejected.push({ line, cause: { en: error.message, ja: error.ja } })
  }
}
