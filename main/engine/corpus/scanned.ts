// What a scanner hands back from its thread. Strings are given by ids of its own, numbered across batches.

/** n, c and v. */
export const TRIPLE_STRIDE = 3
/** The key, the sentence's place in the batch, the packed span, and 1 if it ends the sentence. */
export const HIT_STRIDE = 4

/** Joined, because one long string crosses between threads much faster than many short ones. */
export interface SentenceBatch {
  text: string
  ends: Int32Array
}

export interface Scanned {
  /** The strings that got their ids in this batch, in order. */
  newStrings: string[]
  /** By sentence. */
  ranks: Int32Array
  triples: Int32Array
  candidates: Int32Array
  phrases: Int32Array
  /** How many sentences have a triple, and how many a candidate. */
  withTriple: number
  withCandidate: number
}

export function batchOf(sentences: readonly { text: string }[]): SentenceBatch {
  const texts = sentences.map(({ text }) => text)
  const ends = new Int32Array(texts.length)
  for (let index = 0, end = 0; index < texts.length; index++) ends[index] = end += texts[index]!.length
  return { text: texts.join(''), ends }
}
