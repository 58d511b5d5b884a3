// The file of word vectors that scripts/train-word-vectors.ts writes.

export const DIMENSIONS = 64
/** A coordinate is kept in four bits, as one of the half-integers from -7.5 to 7.5. */
const MIDDLE = 7.5
const ROW_BYTES = DIMENSIONS / 2

/** The coordinates two to a byte, then the words a line each. `words` are in order of frequency. */
export function encodeWordVectors(words: string[], vectors: Float64Array[]): Uint8Array {
  const header = new Uint8Array(Uint32Array.of(words.length).buffer)
  const levels = vectors.flatMap((vector) => {
    const scale = (3 * Math.sqrt(DIMENSIONS)) / Math.hypot(...vector)
    const level = (at: number) => Math.max(0, Math.min(15, Math.round(scale * vector[at]! + MIDDLE)))
    return Array.from({ length: ROW_BYTES }, (_, byte) => level(2 * byte) | (level(2 * byte + 1) << 4))
  })
  return Uint8Array.from([...header, ...levels, ...new TextEncoder().encode(words.join('\n'))])
}

export class WordVectors {
  private readonly ranks: Map<string, number>
  private readonly levels: Uint8Array

  constructor(file: Uint8Array) {
    const end = 4 + ROW_BYTES * new DataView(file.buffer, file.byteOffset).getUint32(0, true)
    const words = new TextDecoder().decode(file.subarray(end)).split('\n')
    this.levels = file.subarray(4, end)
    this.ranks = new Map(words.map((word, rank) => [word, rank]))
  }

  /** 0 for the most frequent word. */
  rankOf(word: string): number | undefined {
    return this.ranks.get(word)
  }

  /** Of length 1. */
  vectorAt(rank: number): Float64Array {
    const vector = Float64Array.from({ length: DIMENSIONS }, (_, at) => {
      const byte = this.levels[rank * ROW_BYTES + (at >> 1)]!
      return (at % 2 === 0 ? byte & 15 : byte >> 4) - MIDDLE
    })
    const length = Math.hypot(...vector)
    return vector.map((value) => value / length)
  }
}
