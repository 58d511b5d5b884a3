import { compareText, getOrCreate } from '../collections'
import { withRoom } from '../int-list'

/** Ranks are hashes of 30 bits, which V8 stores unboxed. */
export const RANK_LIMIT = 1 << 30
const SPAN_BITS = 12

/** Offsets in code points, end exclusive. */
export const packSpan = (start: number, end: number) => (start << SPAN_BITS) | end
export const unpackSpan = (span: number) => ({ start: span >> SPAN_BITS, end: span & ((1 << SPAN_BITS) - 1) })

/** What a row holds. Its samples lie side by side from `Start`, with `Room` for that many. */
const enum Row {
  Count,
  FinalCount,
  RankToBeat,
  Size,
  Room,
  Start,
  Stride,
}

/** The rank, the sentence and the span. */
export const SAMPLE_STRIDE = 3

export type VisitSample = (rank: number, sentence: number, span: number) => void

/**
 * Counts by key, each with a sample of its sentences: those of lowest rank. A rank is a hash of the text, so
 * the sample is random, has no sentence twice, and is the same however the corpus was divided or ordered.
 */
export class Tally {
  /** Each key's row. */
  readonly keys = new Map<string, number>()
  private rows: Int32Array = new Int32Array(0)
  private rowsUsed = 0
  private samples: Int32Array = new Int32Array(0)
  private samplesUsed = 0

  constructor(readonly sampleSize: number) {}

  /** The key's row, which is made if need be. A new row takes only sentences that rank below `rankToBeat`. */
  rowOf(key: string, rankToBeat = RANK_LIMIT): number {
    let row = this.keys.get(key)
    if (row === undefined) {
      this.keys.set(key, (row = this.rowsUsed))
      this.rows = withRoom(this.rows, (this.rowsUsed += Row.Stride))
      this.rows[row + Row.RankToBeat] = rankToBeat
    }
    return row
  }

  count(row: number): number {
    return this.rows[row + Row.Count]!
  }

  /** Of its occurrences, those that end their sentence. */
  finalCount(row: number): number {
    return this.rows[row + Row.FinalCount]!
  }

  sampled(row: number): number {
    return this.rows[row + Row.Size]!
  }

  /** Only a sentence of lower rank can still enter the sample. */
  rankToBeat(row: number | undefined): number {
    return row === undefined ? RANK_LIMIT : this.rows[row + Row.RankToBeat]!
  }

  addCounts(row: number, count: number, finalCount: number): void {
    this.rows[row + Row.Count]! += count
    this.rows[row + Row.FinalCount]! += finalCount
  }

  offer(row: number, rank: number, sentence: number, span: number): void {
    const { rows, sampleSize } = this
    if (rank >= rows[row + Row.RankToBeat]!) return
    const size = rows[row + Row.Size]!
    if (size === rows[row + Row.Room] && size < sampleSize) this.reserve(row, 4 * size + 1)
    const { samples } = this
    const start = rows[row + Row.Start]!
    let at = start + size * SAMPLE_STRIDE
    while (at > start && samples[at - SAMPLE_STRIDE]! > rank) at -= SAMPLE_STRIDE
    if (at > start && samples[at - SAMPLE_STRIDE] === rank) return
    if (size < sampleSize) rows[row + Row.Size] = size + 1
    const end = start + rows[row + Row.Size]! * SAMPLE_STRIDE
    for (let to = end - 1; to >= at + SAMPLE_STRIDE; to--) samples[to] = samples[to - SAMPLE_STRIDE]!
    samples[at] = rank
    samples[at + 1] = sentence
    samples[at + 2] = span
    if (size + 1 >= sampleSize) rows[row + Row.RankToBeat] = samples[end - SAMPLE_STRIDE]!
  }

  /** Moves a row's samples to the end, where there is room for `size` of them. */
  private reserve(row: number, size: number): void {
    const { rows } = this
    const [from, to, room] = [rows[row + Row.Start]!, this.samplesUsed, Math.min(size, this.sampleSize)]
    const samples = (this.samples = withRoom(this.samples, (this.samplesUsed += room * SAMPLE_STRIDE)))
    for (let at = 0; at < rows[row + Row.Size]! * SAMPLE_STRIDE; at++) samples[to + at] = samples[from + at]!
    rows[row + Row.Start] = to
    rows[row + Row.Room] = room
  }

  /** Most frequent first, and then in the order of their text. */
  keysByCount(): string[] {
    const byCount = new Map<number, string[]>()
    this.keys.forEach((row, key) => getOrCreate(byCount, this.count(row), () => []).push(key))
    return [...byCount].sort((a, b) => b[0] - a[0]).flatMap(([, keys]) => keys.sort(compareText))
  }

  /** In order of rank. */
  forEachSample(row: number, visit: VisitSample): void {
    const { samples } = this
    const start = this.rows[row + Row.Start]!
    for (let at = start, end = start + this.sampled(row) * SAMPLE_STRIDE; at < end; at += SAMPLE_STRIDE) {
      visit(samples[at]!, samples[at + 1]!, samples[at + 2]!)
    }
  }

  forEachSentence(visit: (sentence: number) => void): void {
    const visitSample: VisitSample = (_, sentence) => visit(sentence)
    for (let row = 0; row < this.rowsUsed; row += Row.Stride) this.forEachSample(row, visitSample)
  }

  /** Adds another's counts and samples. `idHere` gives each of its sentences an id in this one. */
  add(other: Tally, idHere: (sentence: number) => number): void {
    let row = 0
    const offer: VisitSample = (rank, sentence, span) => this.offer(row, rank, idHere(sentence), span)
    other.keys.forEach((otherRow, key) => {
      row = this.rowOf(key)
      this.addCounts(row, other.count(otherRow), other.finalCount(otherRow))
      other.forEachSample(otherRow, offer)
    })
  }

  /** Takes away another's counts, and the keys that are left with none. */
  subtract(other: Tally): void {
    for (const [key, otherRow] of other.keys) {
      const row = this.rowOf(key)
      this.addCounts(row, -other.count(otherRow), -other.finalCount(otherRow))
      if (this.count(row) > 0) continue
      this.keys.delete(key)
      this.rows[row + Row.Size] = 0
    }
  }

  /** Gives sentences new ids. Where `newId` gives none, the sample is dropped. */
  renumber(newId: (sentence: number) => number | undefined): void {
    const { rows, samples } = this
    for (let row = 0; row < this.rowsUsed; row += Row.Stride) {
      const start = rows[row + Row.Start]!
      const end = start + this.sampled(row) * SAMPLE_STRIDE
      let to = start
      for (let at = start; at < end; at += SAMPLE_STRIDE) {
        const id = newId(samples[at + 1]!)
        if (id === undefined) continue
        samples[to++] = samples[at]!
        samples[to++] = id
        samples[to++] = samples[at + 2]!
      }
      if (to === end) continue
      rows[row + Row.Size] = (to - start) / SAMPLE_STRIDE
      rows[row + Row.RankToBeat] = RANK_LIMIT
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
