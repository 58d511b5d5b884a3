import { createWriteStream } from 'node:fs'
import { extname } from 'node:path'
import { pipeline } from 'node:stream/promises'
import type { Cell } from 'write-excel-file/node'
import { UserError } from '../../engine/user-error'
import { writeAtomically } from '../temporary-files'
import { cellText, TABLE_LIMITS } from './table'

// A spreadsheet runs a CSV cell that starts with one of these characters. An apostrophe before it keeps it
// text. Text that already has such apostrophes gets one more, so that reading can undo the guard exactly.
const FORMULA = /^'*[=+\-@\t\r＝＋－＠]/
const NEGATIVE_NUMBER = /^-\d+(\.\d+)?(e[+-]?\d+)?$/i

/** In `'-ing' is a suffix` the first apostrophe opens a quotation. It is safe as it is, and is no guard. */
const isQuotation = (text: string) => /^'[^']+'/.test(text)

/** Where one apostrophe would look like the start of a quotation, the guard is two. */
function guardFormula(text: string): string {
  if (!FORMULA.test(text) || NEGATIVE_NUMBER.test(text) || isQuotation(text)) return text
  return isQuotation(`'${text}`) ? `''${text}` : `'${text}`
}

export function unguardFormula(text: string): string {
  if (text[0] !== "'" || !FORMULA.test(text) || isQuotation(text)) return text
  return text.slice(isQuotation(text.slice(1)) ? 2 : 1)
}

/** What XML cannot carry, and text that would be taken for the escape that stands in for it. */
const NEEDS_ESCAPE = /(?![\t\n])[\p{Cc}\ufdd0-\ufdef\ufffd-\uffff]|_(?=x[\da-f]{4})/giu
const escapeOf = (character: string) =>
  `_x${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`

const pastExcel = () =>
  new UserError(
    'Excel holds at most 1,048,576 rows and 32,767 characters in a cell; export as CSV or JSONL',
    'Excel に入るのは 1,048,576 行、1 セル 32,767 文字までです。CSV か JSONL で書き出してください',
  )

const tooManyCells = () =>
  new UserError(
    `a workbook is written with at most ${TABLE_LIMITS.xlsxCellsWritten / 1e6} million cells; export as CSV or JSONL`,
    `xlsx に書き出せるのは ${TABLE_LIMITS.xlsxCellsWritten / 1e4} 万セルまでです。CSV か JSONL で書き出してください`,
  )

/** Text is stored as a string cell, which Excel never runs as a formula. */
async function workbookOf(file: string, grid: AsyncIterable<unknown[][]>): Promise<Uint8Array> {
  const sheet: Cell[][] = []
  const cellOf = (value: unknown): Cell => {
    if (typeof value === 'boolean') return value
    // Excel keeps 15 digits of a number, and shows one of 12 or more as 1.2E+11 unless it has a format.
    if (typeof value === 'number' && Math.abs(value) < 1e15)
      return Number.isInteger(value) && Math.abs(value) >= 1e11 ? { value, format: '0' } : value
    const text = cellText(value)
    if (text.length > TABLE_LIMITS.xlsxCellCharacters) throw pastExcel().at(file, sheet.length + 1)
    return text === '' ? null : text.replace(NEEDS_ESCAPE, escapeOf)
  }
  for await (const batch of grid) {
    for (const values of batch) sheet.push(values.map(cellOf))
    if (sheet.length > TABLE_LIMITS.xlsxRows) throw pastExcel().at(file)
    if (sheet.length * sheet[0]!.length > TABLE_LIMITS.xlsxCellsWritten) throw tooManyCells().at(file)
  }
  const { default: writeWorkbook } = await import('write-excel-file/node')
  return writeWorkbook(sheet, { stickyRowsCount: 1 }).toBuffer()
}

export const WRITTEN_FORMATS = ['csv', 'tsv', 'jsonl', 'xlsx', 'parquet'] as const
export type WrittenFormat = (typeof WRITTEN_FORMATS)[number]

const ROWS_PER_PIECE = 2000
/** Without it Excel reads UTF-8 as Shift_JIS or Latin-1. */
const BYTE_ORDER_MARK = '\ufeff'
/** Where Excel expects another separator, a bare one inside a cell would start a new cell, unguarded. */
const NEEDS_QUOTES = /[,;\t|"\r\n\ufeff]|^ | $/

export interface WriteOptions {
  /** By default the file's extension says; stdout (`-`) gets CSV. */
  format?: WrittenFormat
  /** By default, every key of the first 2,000 rows. JSON Lines holds each row's own keys regardless. */
  columns?: readonly string[]
  /** Told how many rows have been written so far. */
  onProgress?: (rows: number) => void
}

type Rows = Iterable<object> | AsyncIterable<object>

export function writtenFormatOf(file: string): WrittenFormat {
  const extension = file === '-' ? 'csv' : extname(file).slice(1).toLowerCase()
  const format = WRITTEN_FORMATS.find((known) => known === extension)
  if (format) return format
  throw new UserError(
    'end the name with .csv, .tsv, .xlsx, .jsonl or .parquet',
    'ファイル名の末尾を .csv、.tsv、.xlsx、.jsonl、.parquet のどれかにしてください',
  ).at(file)
}

/** Always gives a batch, so that a table with no rows still gets its header. */
async function* inBatches(rows: Rows, onTaken: (count: number) => void): AsyncIterable<object[]> {
  let batch: object[] = []
  for await (const row of rows) {
    if (batch.push(row) < ROWS_PER_PIECE) continue
    yield batch
    onTaken(batch.length)
    batch = []
  }
  yield batch
  onTaken(batch.length)
}

/** The header, then each row's values in its order. */
async function* asGrid(
  batches: AsyncIterable<object[]>,
  given?: readonly string[],
): AsyncIterable<unknown[][]> {
  let columns: readonly string[] | undefined
  for await (const batch of batches) {
    if (!columns) yield [[...(columns = given ?? [...new Set(batch.flatMap((row) => Object.keys(row)))])]]
    const valuesOf = (row: object) =>
      columns!.map((column) => (Object.hasOwn(row, column) ? row[column as keyof object] : null))
    if (batch.length > 0) yield batch.map(valuesOf)
  }
}

async function* delimitedPieces(grid: AsyncIterable<unknown[][]>, delimiter: string) {
  const cellOf = (value: unknown) => {
    const text = guardFormula(cellText(value))
    return NEEDS_QUOTES.test(text) ? `"${text.replaceAll('"', '""')}"` : text
  }
  for await (const batch of grid)
    yield batch.map((values) => `${values.map(cellOf).join(delimiter)}\r\n`).join('')
}

async function* piecesOf(
  file: string,
  batches: AsyncIterable<object[]>,
  format: WrittenFormat,
  columns?: readonly string[],
) {
  if (format === 'jsonl') {
    for await (const batch of batches) yield batch.map((row) => `${JSON.stringify(row)}\n`).join('')
  } else if (format === 'xlsx') {
    yield await workbookOf(file, asGrid(batches, columns))
  } else if (format === 'parquet') {
    const { parquetOf } = await import('./parquet')
    yield await parquetOf(asGrid(batches, columns))
  } else {
    yield BYTE_ORDER_MARK
    yield* delimitedPieces(asGrid(batches, columns), format === 'tsv' ? '\t' : ',')
  }
}

/**
 * Writes objects as a table, whole or not at all, and returns how many. A spreadsheet shows every text as
 * text, and `readTable` gives it back unchanged. Arrays and objects in a cell are written as JSON.
 */
export async function writeTable(file: string, rows: Rows, options: WriteOptions = {}): Promise<number> {
  const { format = writtenFormatOf(file), columns, onProgress } = options
  let written = 0
  const batches = inBatches(rows, (count) => {
    written += count
    onProgress?.(written)
  })
  const pieces = piecesOf(file, batches, format, columns)
  if (file === '-') await pipeline(pieces, process.stdout, { end: false })
  else await writeAtomically(file, (draft) => pipeline(pieces, createWriteStream(draft)))
  return written
}
