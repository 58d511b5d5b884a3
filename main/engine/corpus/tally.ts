import { getOrCreate } from '../collections'

/** A sample is three numbers in a row: the sentence's rank, the sentence's id and the span in it. */
export const SAMPLE_STRIDE = 3
/** Ranks are hashes of 30 bits, which V8 stores unboxed. */
export const RANK_LIMIT = 1 << 30
const SPAN_BITS = 12

/** Offsets in code points, end exclusive. */
export const packSpan = (start: number, end: number) => (start << SPAN_BITS) | end
export const unpackSpan = (span: number) => ({ start: span >> SPAN_BITS, end: span & ((1 << SPAN_BITS) - 1) })

export interface TallyEntry {
  count: number
  /** Of those, the ones that end their sentence. */
  finalCount: number
  /** In order of rank. */
  samples: number[]
}

/**
 * Counts by key, each with a sample of its sentences: those of lowest rank. A rank is a hash of the text, so
 * the sample is random, has no sentence twice, and is the same however the corpus was divided or ordered.
 */
export class Tally {
  readonly entries = new Map<string, TallyEntry>()

  constructor(readonly sampleSize: number) {}

  entry(key: string): TallyEntry {
    return getOrCreate(this.entries, key, () => ({ count: 0, finalCount: 0, samples: [] }))
  }

  isFull({ samples }: TallyEntry): boolean {
    return samples.length === this.sampleSize * SAMPLE_STRIDE
  }

  /** Only a sentence of lower rank than this can still enter the sample. */
  rankToBeat(entry: TallyEntry | undefined): number {
    return entry && this.isFull(entry) ? entry.samples[entry.samples.length - SAMPLE_STRIDE]! : RANK_LIMIT
  }

  offer(entry: TallyEntry, rank: number, sentence: number, span: number): void {
    if (rank >= this.rankToBeat(entry)) return
    const { samples } = entry
    let at = samples.length
    while (at > 0 && samples[at - SAMPLE_STRIDE]! > rank) at -= SAMPLE_STRIDE
    if (at > 0 && samples[at - SAMPLE_STRIDE] === rank) return
    if (!this.isFull(entry)) samples.push(0, 0, 0)
    for (let to = samples.length - 1; to >= at + SAMPLE_STRIDE; to--)
      samples[to] = samples[to - SAMPLE_STRIDE]!
    samples[at] = rank
    samples[at + 1] = sentence
    samples[at + 2] = span
  }

  /** Adds another's counts and samples. `idHere` gives each of its sentences an id in this one. */
  add(other: Tally, idHere: (sentence: number) => number): void {
    for (const [key, { count, finalCount, samples }] of other.entries) {
      const entry = this.entry(key)
      entry.count += count
      entry.finalCount += finalCount
      for (let at = 0; at < samples.length; at += SAMPLE_STRIDE) {
        this.offer(entry, samples[at]!, idHere(samples[at + 1]!), samples[at + 2]!)
      }
    }
  }

  /** Takes away another's counts, but no samples. */
  subtract(other: Tally): void {
    for (const [key, { count, finalCount }] of other.entries) {
      const entry = this.entry(key)
      entry.count -= count
      entry.finalCount -= finalCount
      if (entry.count <= 0) this.entries.delete(key)
    }
  }

  forEachSentence(visit: (sentence: number) => void): void {
    for (const { samples } of this.entries.values()) {
      for (let at = 1; at < samples.length; at += SAMPLE_STRIDE) visit(samples[at]!)
    }
  }

  /** Gives sentences new ids. Where `newId` gives none, the sample is dropped. */
  renumber(newId: (sentence: number) => number | undefined): void {
    for (const { samples } of this.entries.values()) {
      let kept = 0
      for (let at = 0; at < samples.length; at += SAMPLE_STRIDE) {
        const id = newId(samples[at + 1]!)
        if (id === undefined) continue
        samples[kept++] = samples[at]!
        samples[kept++] = id
        samples[kept++] = samples[at + 2]!
      }
      if (kept < samples.length) samples.length = kept
    }
  }
}

/** How many sentences a project keeps for each candidate and for each plain phrase. */
export const SAMPLE_SIZES = { candidates: 50, phrases: 20 }
export const TALLY_NAMES = ['candidates', 'phrases'] as const
export type TallyName = (typeof TALLY_NAMES)[number]
export type Tallies = Record<TallyName, Tally>

export const talliesOf = (make: (name: TallyName) => Tally): Tallies => ({
  candidates: make('candidates'),
  phrases: make('phrases'),
})

export const emptyTallies = () => talliesOf((name) => new Tally(SAMPLE_SIZES[name]))
