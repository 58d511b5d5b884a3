import { sum } from '../../engine/collections'
import { layoutOf, LINES_SAMPLED, RunningText, type Sentence } from '../../engine/text/running-text'
import { cutToLength } from '../../engine/text/sentences'
import { UserError } from '../../engine/user-error'
import { peek, peekItems } from '../table/batches'
import { type ByteStream, openBytes } from '../text/bytes'
import { splitLines } from '../text/read'
import { openText, type TextChunk } from '../text/stream'
import { aozoraReader, hasLegend, looksLikeAozora } from './aozora'
import { binaryFormat, declaredEncoding, markupByContent, markupByName } from './documents/detect'
import { markupRemover } from './documents/inline-markup'
import {
  isNotText,
  listedFile,
  listFiles,
  NOT_PLAIN_TEXT,
  type OpenSource,
  type SourceFormat,
  type SourceOptions,
} from './source'
import {
  conlluReader,
  knpReader,
  looksLikeConllu,
  looksLikeKnp,
  looksLikeMecab,
  mecabReader,
  type TreebankReader,
} from './treebanks'

const TABLE_NAME = /\.(csv|tsv|tab|xls[xmb]?|ods|jsonl|ndjson|parquet)(\.gz)?$/i
const JSON_START = /^\s*(?:\[\s*)*(?:\{\s*"[^"\n]*"\s*:|\[\s*"[^\n]*"\s*[,\]])/

/** Reads lines in batches; called once more, with none, at the end of the file. */
type LineReader = (lines: string[] | undefined, firstLine: number) => Sentence[]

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

/** An Aozora work may come after any amount of other text. */
function proseReader(running: RunningText, isDetected: boolean): LineReader {
  let aozora: LineReader | undefined
  return (lines, firstLine) => {
    if (aozora) return aozora(lines, firstLine)
    if (!lines) return running.finish()
    if (!isDetected || !hasLegend(lines)) return running.add(lines, firstLine)
    aozora = aozoraReader(lines, firstLine)
    return [...running.finish(), ...aozora(lines, firstLine)]
  }
}

/** For a format that says where each sentence ends. */
function givenReader(read: TreebankReader): LineReader {
  return (lines = [''], firstLine) => {
    const sentences: Sentence[] = []
    lines.forEach((written, index) => {
      const sentence = read(written, firstLine + index)
      if (sentence) cutToLength(sentence.text, (text) => sentences.push({ text, line: sentence.line }))
    })
    return sentences
  }
}

function mecabProseReader(head: readonly string[]): LineReader {
  const givenIn = (read: TreebankReader, lines: readonly string[], firstLine: number) =>
    lines.flatMap((written, index) => read(written, firstLine + index) ?? [])
  const running = new RunningText(layoutOf(givenIn(mecabReader(), head, 1).map(({ text }) => text)))
  const read = mecabReader()
  return (lines, firstLine) => {
    for (const { text, line } of givenIn(read, lines ?? [''], firstLine)) running.take(text, line)
    return lines ? running.add([], 0) : running.finish()
  }
}

function lineReader(format: SourceFormat, head: readonly string[], isDetected: boolean): LineReader {
  if (format === 'conllu') return givenReader(conlluReader())
  if (format === 'knp') return givenReader(knpReader())
  if (format === 'mecab') return mecabProseReader(head)
  if (format === 'lines') return givenReader((text, line) => ({ text, line }))
  if (format === 'aozora') return aozoraReader(head)
  return proseReader(new RunningText(layoutOf(head)), isDetected)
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

const FILES_LISTED = 200
const SENTENCES_SHOWN = 30

/** What an import of these files and folders would read. */
export function previewFiles(paths: readonly string[]) {
  const files = listFiles(paths).filter(({ path, isInFolder }) => !(isInFolder && isNotText(path)))
  return {
    count: files.length,
    bytes: sum(files.map(({ bytes }) => bytes)),
    first: files.slice(0, FILES_LISTED).map(({ path, bytes }) => ({ path, bytes })),
  }
}

/** How a file would be read, and its first sentences. */
export async function previewSource(path: string, options: SourceOptions) {
  // Reading a pipe or a device here could wait for ever.
  if (isNotText(path) || listFiles([path])[0]?.stamp === '') {
    throw new UserError(NOT_PLAIN_TEXT.en, NOT_PLAIN_TEXT.ja).at(path)
  }
  const source = await openSource(path, options)
  const { head, all } = await peekItems(source.batches, SENTENCES_SHOWN)
  for await (const _ of all) break
  const { format, encoding, column, columns = [], rejected, passedOver } = source
  return {
    format,
    encoding,
    column,
    columns,
    rejected,
    passedOver,
    sentences: head.slice(0, SENTENCES_SHOWN),
  }
}
