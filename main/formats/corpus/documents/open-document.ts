// The formats that are read whole. Each reader, with its library, is loaded when a file needs it.
import { type DocumentLine, type Sentence, sentencesOfLines } from '../../../engine/text/running-text'
import { UserError } from '../../../engine/user-error'
import type { PassedOver, RejectedRow } from '../../table/table'
import type { ByteStream } from '../../text/bytes'
import type { TextChunk } from '../../text/stream'
import type { DocumentFormat, OpenSource } from '../source'

const MAX_MEGABYTES = 500
const MAX_MILLION_CHARACTERS = 50
const SENTENCES_A_BATCH = 2000

const tooLarge = () =>
  new UserError(
    `a PDF or Word file may be up to ${MAX_MEGABYTES} MB; split it`,
    `PDF と Word のファイルは ${MAX_MEGABYTES} MB までです。分割してください`,
  )
const tooLong = () =>
  new UserError(
    `HTML, Markdown and subtitles may hold up to ${MAX_MILLION_CHARACTERS} million characters a file; split it, or read it as running text (--input-format text)`,
    `HTML、Markdown、字幕は 1 ファイル ${MAX_MILLION_CHARACTERS * 100} 万文字までです。分割するか、形式を「文章」にしてください`,
  )

type Notes = Pick<OpenSource, 'rejected' | 'passedOver'>

async function open(
  format: DocumentFormat,
  file: { name: string; encoding?: string },
  read: (notes: Notes) => Promise<DocumentLine[]>,
): Promise<OpenSource> {
  const notes = { rejected: [] as RejectedRow[], passedOver: [] as PassedOver[] }
  const lines = await read(notes).catch((error: unknown) => {
    throw error instanceof UserError ? error.at(file.name) : error
  })
  const sentences = sentencesOfLines(lines)
  let taken = 0
  async function* batches(): AsyncGenerator<Sentence[]> {
    while (taken < sentences.length) yield sentences.slice(taken, (taken += SENTENCES_A_BATCH))
  }
  return {
    format,
    encoding: file.encoding,
    ...notes,
    batches: batches(),
    get fractionRead() {
      return Math.min(1, taken / sentences.length)
    },
  }
}

export async function openBinaryDocument(format: 'pdf' | 'docx', bytes: ByteStream): Promise<OpenSource> {
  const pieces: Buffer[] = []
  let length = 0
  for await (const piece of bytes) {
    pieces.push(piece)
    if ((length += piece.length) > MAX_MEGABYTES * 2 ** 20) throw tooLarge().at(bytes.name)
  }
  const whole = Buffer.concat(pieces.splice(0))
  return open(format, bytes, async ({ passedOver }) =>
    format === 'docx'
      ? (await import('./docx')).linesOfDocx(whole)
      : (await import('./pdf')).linesOfPdf(whole, bytes.name, passedOver),
  )
}

export async function openTextDocument(
  format: 'html' | 'markdown' | 'subtitles',
  chunks: AsyncIterable<TextChunk>,
  file: { name: string; encoding: string },
): Promise<OpenSource> {
  let text = ''
  for await (const chunk of chunks) {
    text += chunk.text.replace(/\r\n?/g, '\n')
    if (text.length > MAX_MILLION_CHARACTERS * 1e6) throw tooLong().at(file.name)
  }
  return open(format, file, async ({ rejected }) => {
    if (format === 'html') return (await import('./html')).linesOfHtml(text)
    if (format === 'markdown') return (await import('./markdown')).linesOfMarkdown(text)
    return (await import('./subtitles')).linesOfSubtitles(text, rejected)
  })
}
