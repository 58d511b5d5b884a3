import { withRoom } from '../int-list'
import type { Sentence } from '../text/running-text'
import { type Interner, SentenceList } from './strings'
import { emptyTallies, RANK_LIMIT, type Tallies, TALLY_NAMES, type TallyName } from './tally'
import { TripleTable } from './triple-table'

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

const SKETCH_SIZE = 32
/** An index has room for every string of an import, which would be too much for each of many short files. */
const SENTENCES_WORTH_AN_INDEX = 500
/** Sentences that have left every sample are let go each time this many more have been kept. */
const KEPT_BETWEEN_PURGES = 500_000

/** How a text narrows to its candidates. `triples` and `candidates` count occurrences. */
export interface Funnel {
  sentences: number
  withTriple: number
  withCandidate: number
  triples: number
  candidates: number
}

/** Everything that one source adds to a corpus, gathered batch by batch. */
export class SourceCounts {
  readonly funnel: Funnel = { sentences: 0, withTriple: 0, withCandidate: 0, triples: 0, candidates: 0 }
  readonly triples = new TripleTable()
  readonly tallies = emptyTallies()
  /** The sentences that the samples point to. */
  kept = new SentenceList()
  /** The lowest ranks, ascending: a sample by which a later version of the file can be recognised. */
  readonly sketch: number[] = []
  /** Those of `soughtRanks` that were met. */
  readonly foundRanks = new Set<number>()
  /** By a key's id in `strings`: 1 + its row in its tally, or 0 until it is first seen. */
  private rows: Int32Array = new Int32Array(0)
  private purgeAt = KEPT_BETWEEN_PURGES

  /** A sentence that could not enter the samples of `corpus` is not kept in the first place. */
  constructor(
    private readonly strings: Interner,
    private readonly corpus: Tallies,
    private readonly soughtRanks: ReadonlySet<number>,
  ) {}

  /** `ids` turns the scanner's ids into those of `strings`. */
  add(scanned: Scanned, ids: readonly number[], batch: SentenceBatch): void {
    const { triples, ranks } = scanned
    for (let at = 0; at < triples.length; at += TRIPLE_STRIDE) {
      this.triples.add(ids[triples[at]!]!, ids[triples[at + 1]!]!, ids[triples[at + 2]!]!)
    }
    const keptIds = new Int32Array(ranks.length).fill(-1)
    const keep = (place: number) => {
      if (keptIds[place]! < 0)
        keptIds[place] = this.kept.add({ text: textAt(batch, place), line: batch.lines[place]! })
      return keptIds[place]!
    }
    for (const name of TALLY_NAMES) this.addHits(name, scanned, ids, keep)
    for (let place = 0; place < ranks.length; place++) this.addToSketch(ranks[place]!)
    this.funnel.sentences += ranks.length
    this.funnel.withTriple += scanned.withTriple
    this.funnel.withCandidate += scanned.withCandidate
    this.funnel.triples += triples.length / TRIPLE_STRIDE
    this.funnel.candidates += scanned.candidates.length / HIT_STRIDE
    if (this.kept.size > this.purgeAt) this.purge()
  }

  private addHits(
    name: TallyName,
    scanned: Scanned,
    ids: readonly number[],
    keep: (place: number) => number,
  ) {
    const [hits, tally, known] = [scanned[name], this.tallies[name], this.corpus[name]]
    const rowOf = (key: string) => tally.rowOf(key, known.rankToBeat(known.keys.get(key)))
    const isLong = this.funnel.sentences + scanned.ranks.length > SENTENCES_WORTH_AN_INDEX
    const rows = isLong ? (this.rows = withRoom(this.rows, this.strings.texts.length)) : undefined
    for (let at = 0; at < hits.length; at += HIT_STRIDE) {
      const id = ids[hits[at]!]!
      const row = rows
        ? (rows[id] ||= 1 + rowOf(this.strings.texts[id]!)) - 1
        : rowOf(this.strings.texts[id]!)
      const place = hits[at + 1]!
      const rank = scanned.ranks[place]!
      tally.addCounts(row, 1, hits[at + 3]!)
      if (rank < tally.rankToBeat(row)) tally.offer(row, rank, keep(place), hits[at + 2]!)
    }
  }

  private addToSketch(rank: number): void {
    const { sketch } = this
    if (this.soughtRanks.size > 0 && this.soughtRanks.has(rank)) this.foundRanks.add(rank)
    if (rank >= (sketch.length === SKETCH_SIZE ? sketch[SKETCH_SIZE - 1]! : RANK_LIMIT)) return
    if (sketch.includes(rank)) return
    sketch.push(rank)
    sketch.sort((a, b) => a - b).splice(SKETCH_SIZE)
  }

  private purge(): void {
    const [live, newIds] = [new SentenceList(), new Int32Array(this.kept.size).fill(-1)]
    for (const name of TALLY_NAMES) this.tallies[name].forEachSentence((id) => (newIds[id] = 0))
    newIds.forEach((mark, id) => mark === 0 && (newIds[id] = live.add(this.kept.get(id))))
    for (const name of TALLY_NAMES) this.tallies[name].renumber((id) => newIds[id])
    this.kept = live
    this.purgeAt = live.size + KEPT_BETWEEN_PURGES
  }
}
