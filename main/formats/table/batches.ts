import { splitLines } from '../text/read'
import type { TextChunk } from '../text/stream'
import { rowTooLong, TABLE_LIMITS } from './table'

/** Takes items until `isEnough`, and gives them with a stream that starts over from the first. */
export async function peek<Item>(
  source: AsyncIterable<Item>,
  isEnough: (head: Item[]) => boolean,
): Promise<{ head: Item[]; all: AsyncIterable<Item> }> {
  const iterator = source[Symbol.asyncIterator]()
  const head: Item[] = []
  while (!isEnough(head)) {
    const next = await iterator.next()
    if (next.done) break
    head.push(next.value)
  }
  async function* all() {
    try {
      yield* head
      yield* { [Symbol.asyncIterator]: () => iterator }
    } finally {
      await iterator.return?.()
    }
  }
  return { head, all: all() }
}

/** `peek` for batches: the head is their first `count` items or more. */
export async function peekItems<Item>(batches: AsyncIterable<Item[]>, count: number) {
  const { head, all } = await peek(batches, (taken) => taken.flat().length >= count)
  return { head: head.flat() as Item[], all }
}

export async function* oneBatch<Item>(items: Item[]): AsyncIterable<Item[]> {
  yield items
}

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
