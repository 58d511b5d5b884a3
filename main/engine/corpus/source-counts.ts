import type { Sentence } from '../text/running-text'
import { detached, type Interner } from './interner'
import { HIT_STRIDE, type Scanned, TRIPLE_STRIDE } from './scanned'
import { emptyTallies, RANK_LIMIT, type Tallies, TALLY_NAMES, type TallyEntry, type TallyName } from './tally'
import { TripleTable } from './triple-table'

const SKETCH_SIZE = 32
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
  /** The sentences of the samples, by their place in the source. */
  kept = new Map<number, Sentence>()
  /** The lowest ranks, ascending: a sample by which a later version of the file can be recognised. */
  readonly sketch: number[] = []
  /** Those of `soughtRanks` that were met. */
  readonly foundRanks = new Set<number>()
  private readonly keys = new Map<number, { entry: TallyEntry; rankToBeat: number }>()
  private purgeAt = KEPT_BETWEEN_PURGES

  /** A sentence that could not enter the samples of `corpus` is not kept in the first place. */
  constructor(
    private readonly strings: Interner,
    private readonly corpus: Tallies,
    private readonly soughtRanks: ReadonlySet<number>,
  ) {}

  /** `ids` turns the scanner's ids into those of `strings`. */
  add(scanned: Scanned, ids: readonly number[], sentences: readonly Sentence[]): void {
    const { triples, ranks } = scanned
    for (let at = 0; at < triples.length; at += TRIPLE_STRIDE) {
      this.triples.add(ids[triples[at]!]!, ids[triples[at + 1]!]!, ids[triples[at + 2]!]!)
    }
    for (const name of TALLY_NAMES) this.addHits(name, scanned, ids, sentences)
    for (let place = 0; place < ranks.length; place++) this.addToSketch(ranks[place]!)
    this.funnel.sentences += sentences.length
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
    sentences: readonly Sentence[],
  ): void {
    const [hits, tally] = [scanned[name], this.tallies[name]]
    for (let at = 0; at < hits.length; at += HIT_STRIDE) {
      const id = ids[hits[at]!]!
      const key = this.keys.get(id) ?? this.addKey(name, id)
      key.entry.count++
      key.entry.finalCount += hits[at + 3]!
      const place = hits[at + 1]!
      const rank = scanned.ranks[place]!
      if (rank >= key.rankToBeat) continue
      const sentence = this.funnel.sentences + place
      tally.offer(key.entry, rank, sentence, hits[at + 2]!)
      key.rankToBeat = Math.min(key.rankToBeat, tally.rankToBeat(key.entry))
      if (this.kept.has(sentence)) continue
      const { text, line } = sentences[place]!
      this.kept.set(sentence, { text: detached(text), line })
    }
  }

  private addKey(name: TallyName, id: number) {
    const [text, known] = [this.strings.texts[id]!, this.corpus[name]]
    const key = {
      entry: this.tallies[name].entry(text),
      rankToBeat: known.rankToBeat(known.entries.get(text)),
    }
    this.keys.set(id, key)
    return key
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
    const live = new Map<number, Sentence>()
    for (const name of TALLY_NAMES)
      this.tallies[name].forEachSentence((id) => live.set(id, this.kept.get(id)!))
    this.kept = live
    this.purgeAt = live.size + KEPT_BETWEEN_PURGES
  }
}
