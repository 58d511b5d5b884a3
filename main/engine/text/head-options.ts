import { type Chunk, type Chunker, Kind, Mark, NONE } from './bunsetsu'
import type { TokenIds } from './tokens'
import { Ending } from './word-classes'

export const FEATURE_BITS = 15
/** How many bunsetsu ahead a head is looked for. It keeps the time linear on any line. */
const REACH = 32
const MAX_OPTIONS = 7
const MAX_FEATURES = 64

/** 1, 2, 3, 4-5, 6-9, 10 and more bunsetsu apart. */
const DISTANCE_BANDS = Uint8Array.from({ length: REACH + 1 }, (_, distance) =>
  [1, 2, 3, 5, 9, REACH].findIndex((limit) => distance <= limit),
)

const commaOf = (chunk: Chunk) => chunk.marks & Mark.Comma
/** The ending, with whether a comma or a full stop follows. */
const linkOf = (chunk: Chunk) => (chunk.ending << 2) | (chunk.marks & (Mark.Comma | Mark.Stop))

/** The heads that one case-marked noun could have, each described by hashed features. It is reused. */
export class HeadOptions {
  count = 0
  /** Each option's bunsetsu: a predicate, or NONE for "some noun". */
  readonly heads = new Int32Array(MAX_OPTIONS)
  /** Option `i` has the features from `featureEnds[i - 1]` to `featureEnds[i]`. */
  readonly features = new Int32Array(MAX_OPTIONS * MAX_FEATURES)
  readonly featureEnds = new Int32Array(MAX_OPTIONS)
  private featureCount = 0

  // What lies between the noun and the option in hand.
  private commas = 0
  private endings = 0
  private clauses = 0

  constructor(
    readonly tokens: TokenIds,
    readonly chunker: Chunker,
  ) {}

  /** Lists the options of chunk `index`. The heads of later chunks must have been chosen. */
  list(index: number): void {
    const { chunks, count } = this.chunker
    const noun = chunks[index]!
    this.count = this.featureCount = this.commas = this.endings = this.clauses = 0
    if (index + 1 === count || noun.marks & Mark.Stop) return
    this.describeNoPredicate(noun, chunks[index + 1]!, chunks[Math.min(index + 2, count - 1)]!)
    this.finishOption(NONE)
    const last = Math.min(count - 1, index + REACH)
    for (let at = index + 1; at <= last && this.count < MAX_OPTIONS; at++) {
      const chunk = chunks[at]!
      const isFinal = at === count - 1 || ((chunk.marks & Mark.Stop) !== 0 && chunk.endDepth <= noun.endDepth)
      if (chunk.depth < noun.endDepth) break
      if (chunk.kind === Kind.Noun ? isFinal : chunk.kind !== Kind.Other) {
        this.describePredicate(noun, chunk, at - index, isFinal ? chunk : chunks[at + 1]!)
        this.finishOption(at)
        if (chunk.ending !== Ending.Plain && chunk.ending !== Ending.Attributive) this.clauses++
      }
      if (isFinal) break
      if (chunk.endDepth !== noun.endDepth) continue
      this.commas += commaOf(chunk)
      if (chunk.kind === Kind.Noun) this.endings |= 1 << chunk.ending
    }
  }

  private finishOption(head: number): void {
    this.heads[this.count] = head
    this.featureEnds[this.count++] = this.featureCount
  }

  private add(template: number, a: number, b: number, c: number): void {
    const key = Math.imul((template << 24) ^ (a << 12) ^ b, 0x9e3779b1) ^ c
    this.features[this.featureCount++] = Math.imul(key ^ (key >>> 15), 0x85ebca6b) >>> (32 - FEATURE_BITS)
  }

  private lemmaOf({ content }: Chunk): number {
    return content === NONE ? NONE : this.tokens.dictionary.lemmaId(this.tokens.entries[content]!)
  }

  private tagOf(token: number): number {
    return this.tokens.dictionary.sections.tagIds[this.tokens.entries[token]!]!
  }

  /** AとB, AからBまで, Aを対象に, and で as the copula. */
  private describeNoPredicate(noun: Chunk, next: Chunk, afterNext: Chunk): void {
    const role = noun.particleCase
    const particleTag = this.tagOf(noun.particle)
    this.add(0, role, linkOf(noun), particleTag)
    this.add(1, role, next.kind, linkOf(next))
    this.add(2, role, next.ending, afterNext.ending)
    this.add(3, role, noun.word, commaOf(noun))
    this.add(4, role, next.kind, Number(noun.word === next.word))
    this.add(5, role, next.ending, this.lemmaOf(next))
    this.add(6, role, 0, this.lemmaOf(noun))
    this.add(7, role, particleTag, next.kind)
    this.add(8, role, 0, Number(this.lemmaOf(noun) === this.lemmaOf(next)))
  }

  private describePredicate(noun: Chunk, head: Chunk, distance: number, afterHead: Chunk): void {
    const role = noun.particleCase
    // A comma, or は after the case particle, sends a noun further.
    const pause = commaOf(noun) | (noun.ending === Ending.Wa ? 2 : 0)
    const band = DISTANCE_BANDS[distance]!
    const rank = Math.min(this.count, 4)
    const link = linkOf(head)
    const lemma = this.lemmaOf(head)
    const isFinal = Number(afterHead === head)
    const isFilled = (head.filledCases >> role) & 1
    this.add(10, pause, band, 0)
    this.add(11, role, band, head.kind)
    this.add(12, pause, rank, isFinal)
    this.add(13, role, rank, pause)
    this.add(14, pause, link, head.kind)
    this.add(15, role, link, head.kind)
    this.add(16, role, isFilled, 0)
    this.add(17, role, head.filledCases, 0)
    this.add(18, role, Number(head.contentStart === head.content), lemma)
    this.add(19, role, 0, this.tokens.dictionary.lemmaId(this.tokens.entries[head.contentStart]!))
    this.add(20, pause, Math.min(this.commas, 2), commaOf(head))
    this.add(21, role, Math.min(this.clauses, 2), pause)
    this.add(22, Math.sign(head.depth - noun.endDepth), 0, 0)
    this.add(23, pause, afterHead.word, head.ending)
    this.add(24, role, afterHead.ending, head.ending)
    this.add(25, role, noun.word, rank)
    this.add(26, role, noun.word, head.kind)
    this.add(27, role, linkOf(noun), head.kind)
    this.add(28, role, head.kind, head.content + 1 < head.end ? this.tagOf(head.content + 1) : 0)
    this.add(29, Math.min(band, 1), link, head.kind)
    // A sentence that ends in a noun, as a definition does, keeps its arguments inside relative clauses.
    this.add(31, (role << 2) | pause, this.chunker.chunks[this.chunker.count - 1]!.kind, link)
    this.add(32, pause, head.ending, isFinal ? NONE : (afterHead.ending << 3) | afterHead.kind)
    for (let bits = this.endings; bits !== 0; bits &= bits - 1)
      this.add(30, role, Math.clz32(bits & -bits), 0)
  }
}
