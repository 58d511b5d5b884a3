import { UserError } from '../../engine/user-error'
import { type Analysis, analyzeLines } from '../../formats/analysis-lines'
import { loadDictionary } from '../../formats/dictionary'
import { splitLines } from '../../formats/text/read'
import { openText, type TextOptions } from '../../formats/text/stream'
import { WorkerPool } from '../worker-pool'

export const MAX_SENTENCE_LENGTH = 10_000_000
/** Up to this many characters are done sooner than threads would start. */
const INLINE_LENGTH = 200_000

const tooLong = () =>
  new UserError(
    `a line is longer than the limit of ${MAX_SENTENCE_LENGTH / 1e6} million characters; put one sentence on each line`,
    `1 行の長さが上限の ${MAX_SENTENCE_LENGTH / 1e4} 万文字を超えています。1 行に 1 文ずつ書いてください`,
  )

async function* readChunks(path: string, options: TextOptions): AsyncGenerator<string> {
  const stream = openText(path, options)
  for await (const { text, firstLine } of stream) {
    const lines = text.length > MAX_SENTENCE_LENGTH ? splitLines(text) : []
    const overlong = lines.findIndex((line) => line.length > MAX_SENTENCE_LENGTH)
    if (overlong >= 0) throw tooLong().at(stream.name, firstLine + overlong)
    yield text
  }
}

/** The analysis of each line of a file, in order, as pieces of UTF-8. A large file runs on every core. */
export async function* analyzeFile(analysis: Analysis, path: string, options: TextOptions) {
  const chunks = readChunks(path, options)
  for (let length = 0; length < INLINE_LENGTH;) {
    const { done, value: text } = await chunks.next()
    if (done) return
    length += text.length
    yield* analyzeLines(analysis, text)
  }
  const pool = new WorkerPool<string, Uint8Array[]>('analyze', {
    analysis,
    dictionary: loadDictionary().buffer,
  })
  try {
    for await (const pieces of pool.map(chunks)) yield* pieces
  } finally {
    await pool.close()
  }
}
