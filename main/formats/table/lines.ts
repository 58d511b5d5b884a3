import { splitLines } from '../text/read'
import type { TextChunk } from '../text/stream'
import { rowTooLong, TABLE_LIMITS } from './limits'

export function checkLineLengths(file: string, { text, firstLine }: TextChunk): void {
  if (text.length <= TABLE_LIMITS.rowCharacters) return
  const tooLong = splitLines(text).findIndex((line) => line.length > TABLE_LIMITS.rowCharacters)
  if (tooLong >= 0) throw rowTooLong().at(file, firstLine + tooLong)
}

export async function* lineBatches(file: string, chunks: AsyncIterable<TextChunk>): AsyncIterable<string[]> {
  for await (const chunk of chunks) {
    checkLineLengths(file, chunk)
    yield splitLines(chunk.text)
  }
}

/** The fence around a table copied from Markdown. */
export const isCodeFence = (line: string) => line[0] === '`' && /^```\w*\s*$/.test(line)
