import { brotliDecompressSync, gunzipSync } from 'node:zlib'
import { decompress } from 'fzstd'
import { type Compressors, type FileMetaData, parquetMetadata, parquetRead, parquetSchema } from 'hyparquet'
import { parquetWriteBuffer } from 'hyparquet-writer'
import { UserError } from '../../engine/user-error'
import { listSome } from './columns'
import { parseJson } from './json-rows'
import {
  cellText,
  dateText,
  type Json,
  type Row,
  TABLE_LIMITS,
  type TableBody,
  tooManyColumns,
} from './table'

const ROWS_A_BATCH = 5000
/** A time of day is stored as a count of these. */
const TICKS_A_MILLISECOND = { MILLIS: 1, MICROS: 1e3, NANOS: 1e6 }

/** hyparquet has Snappy itself. */
const compressors: Compressors = {
  GZIP: (packed) => new Uint8Array(gunzipSync(packed)),
  BROTLI: (packed) => new Uint8Array(brotliDecompressSync(packed)),
  ZSTD: (packed) => decompress(packed),
}

/** How Hugging Face describes a column. A list has its items' description in `feature`, or in an array. */
interface Feature {
  names?: string[]
  feature?: Feature
  0?: Feature
}

const unreadable = (error: unknown) =>
  new UserError(
    `this Parquet file is damaged, or of a kind that cannot be read (${(error as Error).message})`,
    `Parquet ファイルが壊れているか、読めない種類です（${(error as Error).message}）`,
  )

/** The names that a column's integers stand for, where it is a Hugging Face ClassLabel or a list of them. */
function classNamesIn({
  key_value_metadata: entries,
}: FileMetaData): (column: string) => string[] | undefined {
  const described = parseJson(entries?.find(({ key }) => key === 'huggingface')?.value ?? '')
  const features = (described as { info?: { features?: Record<string, Feature> } } | undefined)?.info
    ?.features
  const namesOf = (feature?: Feature): string[] | undefined =>
    feature && (Array.isArray(feature.names) ? feature.names : namesOf(feature.feature ?? feature[0]))
  return (column) => namesOf(features?.[column])
}

/** The shortest decimal that is the same 32-bit float, so that 0.1 does not become 0.10000000149. */
function shortFloat(value: number): number {
  for (let digits = 6; ; digits++) {
    const short = Number(value.toPrecision(digits))
    if (Math.fround(short) === value || digits === 9) return short
  }
}

function jsonOf(value: unknown, column: { names?: string[]; isFloat: boolean; ticks?: number }): Json {
  if (column.ticks && value !== null)
    return dateText(new Date(Number(value) / column.ticks)).slice(11) || '00:00:00'
  if (typeof value === 'bigint')
    return Number.isSafeInteger(Number(value)) ? jsonOf(Number(value), column) : String(value)
  if (typeof value === 'number') {
    // A ClassLabel of −1 is a label that is withheld.
    if (!Number.isFinite(value) || (column.names && value < 0)) return null
    return column.names?.[value] ?? (column.isFloat ? shortFloat(value) : value)
  }
  if (typeof value === 'string' || typeof value === 'boolean') return value
  if (value instanceof Date) return Number.isNaN(value.getTime()) ? null : dateText(value)
  if (value === null || value === undefined) return null
  if (value instanceof Uint8Array) return Buffer.from(value).toString()
  if (Array.isArray(value)) return value.map((item) => jsonOf(item, column))
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, jsonOf(item, column)]))
}

/** Values keep their types, as in JSON. A row's line is its place in the file, from 1. */
export function readParquet(file: string, bytes: Uint8Array): TableBody {
  const buffer = new Uint8Array(bytes).buffer
  let metadata: FileMetaData
  let fields: ReturnType<typeof parquetSchema>[]
  try {
    metadata = parquetMetadata(buffer)
    fields = parquetSchema(metadata).children
  } catch (error) {
    throw unreadable(error).at(file)
  }
  if (fields.length > TABLE_LIMITS.columns) throw tooManyColumns().at(file)
  // Hugging Face keeps an image or a recording as its bytes and its path.
  const isMedia = ({ children }: (typeof fields)[number]) =>
    children.some(({ element }) => element.name === 'bytes')
  const media = fields.filter(isMedia).map(({ element }) => element.name)
  const namesOf = classNamesIn(metadata)
  const kept = fields
    .filter((field) => !isMedia(field))
    .map(({ element: { name, type, logical_type: logical } }) => ({
      name,
      names: namesOf(name),
      isFloat: type === 'FLOAT',
      ticks: logical?.type === 'TIME' ? TICKS_A_MILLISECOND[logical.unit] : undefined,
    }))
  const columns = kept.map(({ name }) => name)

  async function* batches(): AsyncIterable<Row[]> {
    let line = 0
    for (const group of metadata.row_groups) {
      const rows = { rowStart: line, rowEnd: line + Number(group.num_rows) }
      let records: unknown[][] = []
      const onComplete = (read: unknown[][]) => (records = read)
      await parquetRead({ file: buffer, metadata, columns, compressors, ...rows, onComplete }).catch(
        (error: unknown) => Promise.reject(unreadable(error).at(file)),
      )
      for (let start = 0; start < records.length; start += ROWS_A_BATCH) {
        yield records.slice(start, start + ROWS_A_BATCH).map((record) => ({
          line: ++line,
          cells: kept.map((column, at) => jsonOf(record[at], column)),
        }))
      }
    }
  }
  const cause = {
    en: `images and recordings cannot be read, so these columns are left out: ${listSome(media)}`,
    ja: `画像や音声は読めないため、次の列は除きます: ${listSome(media)}`,
  }
  const passedOver = media.length > 0 ? [{ cause }] : []
  return { hasHeader: true, columns, titleLines: [], rejected: [], passedOver, batches: batches() }
}

/** A column of one type keeps it. Any other is text, with arrays and objects as JSON. */
function typedColumn(name: string, values: unknown[]) {
  const given = values.filter((value) => value !== null && value !== undefined)
  const isAll = (test: (value: unknown) => boolean) => given.length > 0 && given.every(test)
  const data = (convert: (value: unknown) => unknown) =>
    values.map((value) => (value === null || value === undefined ? null : convert(value)))
  if (isAll(Number.isSafeInteger))
    return { name, type: 'INT64' as const, data: data((value) => BigInt(value as number)) }
  if (isAll((value) => typeof value === 'number'))
    return { name, type: 'DOUBLE' as const, data: data(Number) }
  if (isAll((value) => typeof value === 'boolean'))
    return { name, type: 'BOOLEAN' as const, data: data(Boolean) }
  return { name, type: 'STRING' as const, data: data(cellText) }
}

/** `grid` is the header and then the rows. */
export async function parquetOf(grid: AsyncIterable<unknown[][]>): Promise<Uint8Array> {
  let columns: unknown[][] | undefined
  for await (const batch of grid) {
    columns ??= batch[0]!.map(() => [])
    for (const values of batch) values.forEach((value, at) => columns![at]!.push(value))
  }
  const columnData = columns!.map((values) => typedColumn(String(values[0]), values.slice(1)))
  return new Uint8Array(parquetWriteBuffer({ columnData }))
}
