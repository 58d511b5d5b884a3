import type { TextChunk } from '../text/stream'
import { rowTooLong, TABLE_LIMITS } from './limits'

/** Each line keeps its line end, which is data inside a quoted cell. */
export function linesOf(file: string, { text, firstLine }: TextChunk): string[] {
  const lines: string[] = text.match(/[^\r\n]+(?:\r\n?|\n)?|\r\n?|\n/g) ?? []
  const tooLong = lines.findIndex((line) => line.length > TABLE_LIMITS.rowCharacters)
  if (tooLong >= 0) throw rowTooLong().at(file, firstLine + tooLong)
  return lines
}

export async function* lineBatches(file: string, chunks: AsyncIterable<TextChunk>): AsyncIterable<string[]> {
  for await (const chunk of chunks) yield linesOf(file, chunk)
}

export function withoutLineEnd(line: string): string {
  let end = line.length
  if (line[end - 1] === '\n') end--
  if (line[end - 1] === '\r') end--
  return line.slice(0, end)
}

/** The fence around a table copied from Markdown. */
export const isCodeFence = (line: string) => line[0] === '`' && /^```\w*\s*$/.test(line)
