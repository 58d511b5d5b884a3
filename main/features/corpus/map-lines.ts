import { WorkerPool } from '../../core/threads'
import { UserError } from '../../engine/user-error'
import { refuseRejected } from '../../formats/table/table'
import { inputName } from '../../formats/text/bytes'
import { splitLines } from '../../formats/text/read'
import { openText, type TextOptions } from '../../formats/text/stream'

/** Up to this many characters are done sooner than threads would start. */
const INLINE_LENGTH = 200_000

/** One function of a chunk of whole lines, on this thread and as a worker that serves it. */
export interface LineWork {
  maxLineLength: number
  inline: (text: string) => Iterable<Uint8Array>
  worker: string
  workerData: unknown
}

function tooLong(limit: number): UserError {
  const count = limit.toLocaleString('en')
  return new UserError(
    `a line is longer than the limit of ${count} characters; put one sentence on each line`,
    `1 行の長さが上限の ${count} 文字を超えています。1 行に 1 文ずつ書いてください`,
  )
}

export interface LineOptions extends TextOptions {
  /** Reads the file as a corpus is read, and makes a line of each sentence. */
  runningText?: boolean
}

async function* readLines(path: string, options: TextOptions, limit: number): AsyncGenerator<string> {
  const stream = openText(path, options)
  for await (const { text, firstLine } of stream) {
    const lines = text.length > limit ? splitLines(text) : []
    const overlong = lines.findIndex((line) => line.length > limit)
    if (overlong >= 0) throw tooLong(limit).at(stream.name, firstLine + overlong)
    yield text
  }
}

async function* readSentences(path: string, { encoding }: TextOptions): AsyncGenerator<string> {
  const { openSource } = await import('../../formats/corpus/open-source')
  const source = await openSource(path, { encoding })
  for await (const sentences of source.batches)
    if (sentences.length > 0) yield sentences.map(({ text }) => `${text}\n`).join('')
  refuseRejected({ file: inputName(path), rejected: source.rejected })
}

/** The output for each line of a file, in order, as pieces of UTF-8. A large file runs on every core. */
export async function* mapLines(path: string, options: LineOptions, work: LineWork) {
  const chunks = options.runningText
    ? readSentences(path, options)
    : readLines(path, options, work.maxLineLength)
  for (let length = 0; length < INLINE_LENGTH;) {
    const { done, value: text } = await chunks.next()
    if (done) return
    length += text.length
    yield* work.inline(text)
  }
  const pool = new WorkerPool<string, Uint8Array[]>(work.worker, work.workerData)
  try {
    for await (const pieces of pool.map(chunks)) yield* pieces
  } finally {
    await pool.close()
  }
}
