import { UserError } from '../../engine/user-error'
import { inputName } from '../text/bytes'
import { openText, type TextChunk } from '../text/stream'
import { readArff } from './arff'
import { peek } from './batches'
import { readJsonArray, readJsonLines } from './json-rows'
import { lineBatches } from './lines'
import type { OpenTable, Row, Table, TableFormat, TableOptions } from './table'

const BY_EXTENSION: Record<string, TableFormat> = {
  tsv: 'tsv',
  tab: 'tsv',
  xlsx: 'xlsx',
  xlsm: 'xlsx',
  jsonl: 'jsonl',
  ndjson: 'jsonl',
  json: 'jsonl',
  arff: 'arff',
}
const OTHER_SPREADSHEETS = ['xls', 'xlsb', 'ods', 'numbers']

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

async function openTextTable(path: string, options: TableOptions): Promise<OpenTable> {
  const stream = openText(path, options)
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

/** Starts to read a table from a file or from stdin (`-`). Its rows then come a batch at a time. */
export async function openTable(path: string, options: TableOptions = {}): Promise<OpenTable> {
  const format = options.format ?? formatByName(path)
  if (format !== 'xlsx') return openTextTable(path, { ...options, format })
  const { readXlsx } = await import('./xlsx')
  return { ...(await readXlsx(path, options)), file: inputName(path), format }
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
