import { IntList } from '../../engine/int-list'
import { ColumnBuilder, type ColumnTable } from '../../engine/ratio/column'
import { UserError } from '../../engine/user-error'
import { type ByteStream, openBytes } from '../text/bytes'
import { openText, type TextChunk } from '../text/stream'
import { readArff } from './arff'
import { lineBatches, peek } from './batches'
import { columnNamed, columnsByContent } from './columns'
import { readJsonArray, readJsonLines } from './json-rows'
import {
  announce,
  cellText,
  type OpenTable,
  type Row,
  type Table,
  TABLE_LIMITS,
  type TableFormat,
  type TableInfo,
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

const ROWS_TO_ESTIMATE = 10_000

/** Reads a table by column, which takes a byte or two a cell where rows of strings would take forty. */
export async function readColumns(
  path: string,
  options: TableOptions = {},
  onOpen?: (table: TableInfo) => void,
): Promise<ColumnTable & Pick<TableInfo, 'rejected' | 'passedOver'>> {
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
    passedOver: table.passedOver,
    rejected: table.rejected.sort((a, b) => a.line - b.line),
  }
}
