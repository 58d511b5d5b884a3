import type { Paraphraser } from '../engine/paraphrase/rewriting/paraphraser'
import { splitLines } from './text/read'

const encoder = new TextEncoder()

/** A line of UTF-8 for each line: its rewrites as JSON, or else the best one, or the line itself. */
export function paraphraseLines(
  paraphraser: Paraphraser,
  lines: string,
  json: boolean,
): Uint8Array<ArrayBuffer>[] {
  const output = splitLines(lines).map((text) => {
    const rewrites = paraphraser.paraphrase(text)
    return json ? JSON.stringify({ text, rewrites }) : (rewrites[0]?.text ?? text)
  })
  return [encoder.encode(`${output.join('\n')}\n`)]
}
