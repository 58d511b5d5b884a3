import { UserError } from '../../engine/user-error'
import { openText, type TextOptions } from './stream'

/** For a file that has to be held whole. A JavaScript string ends at about twice this. */
const MAX_WHOLE_TEXT_LENGTH = 250_000_000

export interface WholeText {
  /** What messages call the input: its path, or "stdin". */
  name: string
  text: string
  encoding: string
}

export interface Line {
  /** Without its line end. */
  text: string
  /** Counted from 1. */
  line: number
}

/** All the text of a file or of stdin (`-`), with its line ends as written. */
export async function readText(path: string, options?: TextOptions): Promise<WholeText> {
  const stream = openText(path, options)
  const text = await joinChunks(stream, stream.name)
  return { name: stream.name, text, encoding: stream.encoding }
}

export async function joinChunks(chunks: AsyncIterable<{ text: string }>, name: string): Promise<string> {
  let text = ''
  for await (const chunk of chunks) {
    if (text.length + chunk.text.length > MAX_WHOLE_TEXT_LENGTH) {
      const millions = MAX_WHOLE_TEXT_LENGTH / 1e6
      throw new UserError(
        `a file of this kind may hold up to ${millions} million characters; split it`,
        `この形式のファイルは ${millions / 100} 億文字までです。分割してください`,
      ).at(name)
    }
    text += chunk.text
  }
  return text
}

/** Blank lines are kept; a final line end starts no further line. */
export function splitLines(text: string): string[] {
  const lines = text.split(text.includes('\r') ? /\r\n?|\n/ : '\n')
  if (lines.at(-1) === '') lines.pop()
  return lines
}

/** Every line, blank ones too, a few thousand at a time: a promise for each would show at a million. */
export async function* readLineBatches(path: string, options?: TextOptions): AsyncGenerator<Line[]> {
  for await (const { text, firstLine } of openText(path, options)) {
    yield splitLines(text).map((line, index) => ({ text: line, line: firstLine + index }))
  }
}

/** Every line, blank ones too. */
export async function* readLines(path: string, options?: TextOptions): AsyncGenerator<Line> {
  for await (const batch of readLineBatches(path, options)) yield* batch
}
