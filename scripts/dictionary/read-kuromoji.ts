// Reads IPADIC from the binary files of the kuromoji package, which are padded with zeros.
import { readFileSync } from 'node:fs'
import { gunzipSync } from 'node:zlib'

const KUROMOJI_FOLDER = 'node_modules/kuromoji/dict'

export interface SourceEntry {
  /** For a guess, the name of its kind of character. */
  surface: string
  /** The six fields of a tag, joined by commas. */
  tag: string
  lemma: string
  reading: string
  /** IPADIC gives every word the same context on its left and its right. */
  context: number
  cost: number
}

const ENTRY_BYTES = 10
const read = (name: string) => gunzipSync(readFileSync(`${KUROMOJI_FOLDER}/${name}.dat.gz`))

/** `tid` holds the words and `unk` the guesses. */
export function readEntries(name: 'tid' | 'unk'): SourceEntry[] {
  const numbers = read(name)
  const text = read(`${name}_pos`)
  const lines = text.toString('utf8', 0, text.indexOf('\0\0')).split('\0')
  return lines.map((line, index) => {
    const fields = line.split(',')
    return {
      surface: fields[0]!,
      tag: fields.slice(1, 7).join(),
      lemma: fields[7]!,
      reading: fields[8] ?? '',
      context: numbers.readInt16LE(index * ENTRY_BYTES),
      cost: numbers.readInt16LE(index * ENTRY_BYTES + 4),
    }
  })
}

export function readConnections() {
  const bytes = read('cc')
  const contextCount = bytes.readInt16LE(0)
  const costOf = (previous: number, next: number) =>
    bytes.readInt16LE(4 + 2 * (previous * contextCount + next))
  return { contextCount, costOf }
}

export function readCharacterKinds() {
  const bytes = read('unk_invoke')
  const definitions = []
  // Two flags, an unused length of four bytes, then a name ended by a zero.
  for (let at = 0; bytes[at + 6]; at = bytes.indexOf(0, at + 6) + 1) {
    const name = bytes.toString('utf8', at + 6, bytes.indexOf(0, at + 6))
    definitions.push({ name, alwaysGuess: bytes[at] === 1, takesRun: bytes[at + 1] === 1 })
  }
  return { definitions, kinds: new Uint8Array(read('unk_char')) }
}
