import type { Sentence } from '../text/running-text'

/** n, c and v. */
export const TRIPLE_STRIDE = 3
/** The key, the sentence's place in the batch, the packed span, and 1 for a candidate that ends it. */
export const HIT_STRIDE = 4

/** Joined, because one long string crosses between threads much faster than many short ones. */
export interface SentenceBatch {
  text: string
  ends: Int32Array
  lines: Int32Array
}

/** What a scanner hands back from its thread. It gives strings by ids of its own, numbered across batches. */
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

export function batchOf(sentences: readonly Sentence[]): SentenceBatch {
  const [ends, lines] = [new Int32Array(sentences.length), new Int32Array(sentences.length)]
  let end = 0
  const texts = sentences.map(({ text, line }, place) => {
    ends[place] = end += text.length
    lines[place] = line
    return text
  })
  return { text: texts.join(''), ends, lines }
}

export const textAt = ({ text, ends }: SentenceBatch, place: number) =>
  text.slice(place === 0 ? 0 : ends[place - 1], ends[place])
