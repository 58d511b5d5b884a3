import type { Interner } from '../../engine/corpus/interner'
import type { TripleTable } from '../../engine/corpus/triple-table'
import { Packer, Unpacker } from './packing'

/** The bytes carry the words that they use, so they can be moved to another project as they are. */
export function packTriples(table: TripleTable, words: readonly string[]): Buffer {
  const packer = new Packer()
  const used: string[] = []
  const places = new Int32Array(words.length)
  const packWord = (id: number) => packer.number((places[id] ||= used.push(words[id]!)) - 1)
  table.forEach((n, c, v, count) => {
    packWord(n)
    packWord(c)
    packWord(v)
    packer.number(count)
  })
  return packer.finish(used)
}

export function unpackTriplesInto(table: TripleTable, words: Interner, bytes: Buffer): void {
  const unpacker = new Unpacker(bytes)
  const ids = Int32Array.from(unpacker.strings, (word) => words.idOf(word))
  const word = () => ids[unpacker.number(ids.length)]!
  while (!unpacker.isDone) table.add(word(), word(), word(), unpacker.number() || 1)
}
