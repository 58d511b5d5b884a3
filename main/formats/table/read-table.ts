import { UserError } from '../../engine/user-error'
import { type ByteStream, openBytes } from '../text/bytes'
import { openText, type TextChunk } from '../text/stream'
import { readArff } from './arff'
import { lineBatches, peek } from './batches'
import { readJsonArray, readJsonLines } from './json-rows'
import {
  announce,
  type OpenTable,
  type Row,
  type Table,
  TABLE_LIMITS,
  type TableFormat,
  type TableOptions,
} from './table'

const BY_EXTENSION: Record<string, TableFormat> = {
  tsv: 'tsv',
  tab: 'tsv',
  xlsx: 'xlsx',
  xlsm: 'xlsx',
  jsonl: 'jsonl',
  ndjson: 'jsonl',
  json: 'jsonl',
  arff: 'arff',
  parquet: 'parquet',
}
const OTHER_SPREADSHEETS = ['xls', 'xlsb', 'ods', 'numbers']
/** The format's mark, and the first byte of a page's header. */
const PARQUET_START = 'PAR1\x15'

function formatByName(path: string): TableFormat | undefined {
  const extension = /\.(\w+?)(\.gz)?$/.exec(path.toLowerCase())?.[1] ?? ''
  if (OTHER_SPREADSHEETS.includes(extension)) {
    throw new UserError(
      `.${extension} files cannot be read; save the sheet as .xlsx or .csv`,
      `.${extension} は読み込めません。.xlsx か .csv で保存してください`,
    ).at(path)
  }
  return Object.hasOwn(BY_EXTENSION, extension) ? BY_EXTENSION[extension] : undefined
}

function formatByContent(start: string): TableFormat {
  if (/^\s*(```\w*\s+)?(\[\s*)?\{\s*["}]/.test(start)) return 'jsonl'
  return /^[ \t]*@relation\b/im.test(start) && /^\s*[%@]/.test(start) ? 'arff' : 'csv'
}

async function openTextTable(bytes: ByteStream, options: TableOptions): Promise<OpenTable> {
  const stream = openText(bytes, options)
  async function* reported(): AsyncIterable<TextChunk> {
    for await (const chunk of stream) {
      yield chunk
      if (stream.fractionRead !== undefined) options.onProgress?.(stream.fractionRead)
    }
  }
  const file = stream.name
  const { head, all } = await peek(reported(), (chunks) => chunks.length > 0)
  const start = head[0]?.text ?? ''
  const format = options.format ?? formatByContent(start)
  const read = async () => {
    if (format === 'jsonl' && /^\s*\[/.test(start)) return readJsonArray(file, all)
    if (format === 'jsonl') return readJsonLines(file, lineBatches(file, all))
    if (format === 'arff') return readArff(file, lineBatches(file, all))
    const { readDelimited } = await import('./delimited')
    return readDelimited(file, all, options)
  }
  const body = await read()
  return {
    ...body,
    file,
    format: body.separator === undefined ? format : body.separator === '\t' ? 'tsv' : 'csv',
    get encoding() {
      return stream.encoding
    },
  }
}

async function wholeOf(bytes: ByteStream): Promise<Buffer> {
  const pieces: Buffer[] = []
  let size = 0
  for await (const piece of bytes) {
    pieces.push(piece)
    if ((size += piece.length) <= TABLE_LIMITS.packedBytes) continue
    throw new UserError(
      `a file of this kind can be at most ${TABLE_LIMITS.packedBytes / 1e9} GB; split it`,
      `この形式のファイルは ${TABLE_LIMITS.packedBytes / 1e9} GB までです。分割してください`,
    ).at(bytes.name)
  }
  return Buffer.concat(pieces)
}

async function openAnyTable(path: string, options: TableOptions): Promise<OpenTable> {
  const named = options.format ?? formatByName(path)
  const opened = openBytes(path)
  const { head, all } = await peek(opened, (pieces) => pieces.length > 0)
  const bytes: ByteStream = {
    name: opened.name,
    get fractionRead() {
      return opened.fractionRead
    },
    [Symbol.asyncIterator]: () => all[Symbol.asyncIterator](),
  }
  const file = bytes.name
  const format = named ?? (head[0]?.toString('latin1', 0, 5) === PARQUET_START ? 'parquet' : undefined)
  if (format === 'xlsx') {
    const { readXlsx } = await import('./xlsx')
    return { ...(await readXlsx(file, await wholeOf(bytes), options)), file, format }
  }
  if (format !== 'parquet') return openTextTable(bytes, { ...options, format })
  const { readParquet } = await import('./parquet')
  return { ...readParquet(file, await wholeOf(bytes)), file, format }
}

/** Starts to read a table from a file or from stdin (`-`). Its rows then come a batch at a time. */
export async function openTable(path: string, options: TableOptions = {}): Promise<OpenTable> {
  const table = await openAnyTable(path, options)
  announce(table.file, table.passedOver)
  return table
}

/** Reads a whole table, or its first `maxRows` rows. */
export async function readTable(
  path: string,
  options: TableOptions & { maxRows?: number } = {},
): Promise<Table> {
  const { maxRows = Infinity } = options
  const table = await openTable(path, options)
  const batches: Row[][] = []
  let count = 0
  for await (const batch of table.batches) {
    batches.push(batch)
    if ((count += batch.length) >= maxRows) break
  }
  const { batches: _taken, ...info } = table
  info.rejected.sort((a, b) => a.line - b.line)
  return { ...info, rows: batches.flat().slice(0, maxRows) }
}
