import { createWriteStream } from 'node:fs'
import { extname } from 'node:path'
import { pipeline } from 'node:stream/promises'
import { UserError } from '../../engine/user-error'
import { writeAtomically } from '../temporary-files'
import { guardFormula } from './formula-guard'
import { cellText } from './table'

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
    const { workbookOf } = await import('./write-xlsx')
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
