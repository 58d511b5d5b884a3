import { LINES_SAMPLED } from '../../engine/text/running-text'
import { UserError } from '../../engine/user-error'
import { peek } from '../table/batches'
import { type ByteStream, openBytes } from '../text/bytes'
import { splitLines } from '../text/read'
import { openText, type TextChunk } from '../text/stream'
import { looksLikeAozora } from './aozora'
import { binaryFormat, declaredEncoding, markupByContent, markupByName } from './documents/detect'
import { markupRemover } from './documents/inline-markup'
import { type LineReader, lineReader } from './line-readers'
import { listedFile, type OpenSource, type SourceFormat, type SourceOptions } from './source'
import { looksLikeConllu, looksLikeKnp, looksLikeMecab } from './treebanks'

const TABLE_NAME = /\.(csv|tsv|tab|xls[xmb]?|ods|jsonl|ndjson|parquet)(\.gz)?$/i
const JSON_START = /^\s*(?:\[\s*)*(?:\{\s*"[^"\n]*"\s*:|\[\s*"[^\n]*"\s*[,\]])/

function isTabbed(head: readonly string[]): boolean {
  const tabCounts = head.filter((line) => line.trim()).map((line) => line.trim().split('\t').length - 1)
  const usual = tabCounts.at(-1)!
  return (
    usual > 0 && tabCounts.length > 1 && tabCounts.filter((n) => n === usual).length > tabCounts.length * 0.8
  )
}

function isJsonLines(head: readonly string[]): boolean {
  const [first = '', second] = head.filter((line) => line.trim())
  return /^\s*\{.*\}\s*$/.test(first) && second !== undefined
}

function detectFormat(path: string, head: readonly string[], { column }: SourceOptions): SourceFormat {
  const markup = markupByName(path)
  if (markup) return markup
  if (JSON_START.test(head.slice(0, 10).join('\n').slice(0, 2000)) || /\.json(\.gz)?$/i.test(path)) {
    return isJsonLines(head) ? 'table' : 'json'
  }
  if (looksLikeKnp(head)) return 'knp'
  if (looksLikeMecab(head)) return 'mecab'
  if (looksLikeConllu(head)) return 'conllu'
  if (isTabbed(head)) return 'table'
  if (column !== undefined && head[0]?.split(/[,;]/).includes(column)) return 'table'
  return markupByContent(path, head) ?? (looksLikeAozora(head) ? 'aozora' : 'text')
}

async function* sentenceBatches(chunks: AsyncIterable<TextChunk>, read: LineReader, mayHaveMarkup: boolean) {
  for await (const { text, firstLine } of chunks) {
    const withoutMarkup = mayHaveMarkup && (await markupRemover(text))
    yield read(withoutMarkup ? splitLines(text).map(withoutMarkup) : splitLines(text), firstLine)
  }
  yield read(undefined, 0)
}

async function openStructured(path: string, format: 'json' | 'table', options: SourceOptions) {
  const { openJsonSource, openTableSource } = await import('./structured')
  return format === 'json' ? openJsonSource(path, options) : openTableSource(path, options)
}

/** A file's first bytes, and all of it from the start. */
async function peekBytes(path: string): Promise<{ start: Buffer; bytes: ByteStream }> {
  const opened = openBytes(path)
  const { head, all } = await peek(opened, (taken) => taken.length > 0)
  const bytes = {
    name: opened.name,
    get fractionRead() {
      return opened.fractionRead
    },
    [Symbol.asyncIterator]: () => all[Symbol.asyncIterator](),
  }
  return { start: head[0] ?? Buffer.alloc(0), bytes }
}

const documents = () => import('./documents/open-document')

const tableInPipe = () =>
  new UserError(
    'a table or JSON cannot be read from a pipe here; save it as a file',
    'ここでは表や JSON をパイプから読めません。ファイルに保存してください',
  )

/** Starts to read a file as sentences. */
export async function openSource(path: string, options: SourceOptions = {}): Promise<OpenSource> {
  const named = options.format ?? (TABLE_NAME.test(path) ? 'table' : undefined)
  if (named === 'json' || named === 'table') return openStructured(path, named, options)
  const { start, bytes } = await peekBytes(path)
  const binary = named ?? binaryFormat(path, start)
  if (binary === 'pdf' || binary === 'docx') return (await documents()).openBinaryDocument(binary, bytes)
  const stream = openText(bytes, { encoding: options.encoding ?? declaredEncoding(start) })
  const { head: chunks, all } = await peek(stream, (taken) => taken.length > 0)
  const head = splitLines(chunks[0]?.text ?? '').slice(0, LINES_SAMPLED)
  const format = named ?? detectFormat(path, head, options)
  if (format === 'json' || format === 'table') {
    for await (const _ of all) break
    if (listedFile(path).stamp === '') throw tableInPipe().at(stream.name)
    return openStructured(path, format, options)
  }
  if (format === 'html' || format === 'markdown' || format === 'subtitles')
    return (await documents()).openTextDocument(format, all, stream)
  return {
    format,
    rejected: [],
    passedOver: [],
    batches: sentenceBatches(all, lineReader(format, head, named === undefined), !named && format === 'text'),
    get encoding() {
      return stream.encoding
    },
    get fractionRead() {
      return stream.fractionRead
    },
  }
}
