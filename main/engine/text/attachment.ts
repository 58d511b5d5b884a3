import { type Chunk, type Chunker, Kind, Mark, NONE } from './bunsetsu'
import type { TokenIds } from './tokens'
import { Ending } from './word-classes'

export const FEATURE_BITS = 15
/** How many bunsetsu ahead a head is looked for. It keeps the time linear on any line. */
const REACH = 32
const MAX_OPTIONS = 6
const MAX_FEATURES = 64

/** 1, 2, 3, 4-5, 6-9, 10 and more bunsetsu apart. */
const DISTANCE_BANDS = Uint8Array.from({ length: REACH + 1 }, (_, distance) =>
  [1, 2, 3, 5, 9, REACH].findIndex((limit) => distance <= limit),
)

const commaOf = (chunk: Chunk) => chunk.marks & Mark.Comma
/** The ending, with whether a comma or a full stop follows. */
const linkOf = (chunk: Chunk) => (chunk.ending << 2) | (chunk.marks & (Mark.Comma | Mark.Stop))

/** Adjectives that take a noun with に, と or から, as in 駅に近い家. Model-written. */
const RELATIONAL_ADJECTIVES = (
  '近い 遠い 等しい 詳しい 強い 弱い 多い 少ない ない 良い よい いい 悪い 優しい やさしい 厳しい 乏しい 親しい ' +
  'ふさわしい 相応しい 必要 不要 重要 大切 有効 有用 有害 有利 不利 便利 最適 適切 可能 不可欠 十分 忠実 敏感 ' +
  '熱心 身近 同様 同等 同一 密接 特有 固有 共通 無関係 平行 垂直 的'
).split(' ')

/** The heads that one case-marked noun could have, each described by hashed features. It is reused. */
export class HeadOptions {
  count = 0
  /** Each option's bunsetsu: a predicate, or NONE for "some noun". */
  readonly heads = new Int32Array(MAX_OPTIONS)
  /** Option `i` has the features from `featureEnds[i - 1]` to `featureEnds[i]`. */
  readonly features = new Int32Array(MAX_OPTIONS * MAX_FEATURES)
  readonly featureEnds = new Int32Array(MAX_OPTIONS)
  private featureCount = 0
  private readonly relational: Set<number>

  // What lies between the noun and the option in hand.
  private commas = 0
  private endings = 0
  private clauses = 0

  constructor(
    readonly tokens: TokenIds,
    readonly chunker: Chunker,
  ) {
    this.relational = new Set(RELATIONAL_ADJECTIVES.map((lemma) => tokens.dictionary.wordId(lemma)))
  }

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
      if (isFinal ? chunk.kind !== Kind.Other : this.canTake(chunk, noun, at - index)) {
        this.describePredicate(noun, chunk, at - index, isFinal)
        this.finishOption(at)
        if (chunk.ending !== Ending.Plain && chunk.ending !== Ending.Attributive) this.clauses++
      }
      if (isFinal) break
      if (chunk.endDepth !== noun.endDepth) continue
      this.commas += commaOf(chunk)
      if (chunk.kind === Kind.Noun) this.endings |= 1 << chunk.ending
    }
  }

  /** An adjective before a noun takes at most the word before it: not 警察が in 警察が事故の詳しい調査を. */
  private canTake(head: Chunk, noun: Chunk, distance: number): boolean {
    const { kind, ending } = head
    if (kind !== Kind.Adjective && kind !== Kind.Copula) return kind === Kind.Verb
    if (ending !== Ending.Attributive && (ending !== Ending.Plain || kind === Kind.Copula)) return true
    if (distance > 1 || commaOf(noun)) return false
    return (
      noun.particleCase === Ending.Ga ||
      noun.particleCase === Ending.Yori ||
      this.relational.has(this.lemmaOf(head))
    )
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
    this.add(0, role, linkOf(noun), this.tagOf(noun.particle))
    this.add(1, role, next.kind, linkOf(next))
    this.add(2, role, next.ending, afterNext.ending)
    this.add(3, role, noun.word, commaOf(noun))
    this.add(4, role, next.kind, Number(noun.word === next.word))
    this.add(5, role, next.ending, this.lemmaOf(next))
    this.add(6, role, 0, this.lemmaOf(noun))
  }

  private describePredicate(noun: Chunk, head: Chunk, distance: number, isFinal: boolean): void {
    const role = noun.particleCase
    // A comma, or は after the case particle, sends a noun further.
    const pause = commaOf(noun) | (noun.ending === Ending.Wa ? 2 : 0)
    const band = DISTANCE_BANDS[distance]!
    const rank = Math.min(this.count, 4)
    const link = linkOf(head)
    const lemma = this.lemmaOf(head)
    const isFilled = (head.filledCases >> role) & 1
    this.add(7, pause, band, 0)
    this.add(8, role, band, head.kind)
    this.add(9, pause, rank, Number(isFinal))
    this.add(10, role, rank, pause)
    this.add(11, pause, link, head.kind)
    this.add(12, role, link, head.kind)
    this.add(13, role, isFilled, 0)
    this.add(14, role, head.filledCases, 0)
    this.add(15, role, Number(head.contentStart === head.content), lemma)
    this.add(16, role, 0, this.tokens.dictionary.lemmaId(this.tokens.entries[head.contentStart]!))
    this.add(17, pause, Math.min(this.commas, 2), commaOf(head))
    this.add(18, role, Math.min(this.clauses, 2), pause)
    this.add(19, Math.sign(head.depth - noun.endDepth), 0, 0)
    this.add(20, role, noun.word, rank)
    this.add(21, role, linkOf(noun), head.kind)
    // A sentence that ends in a noun, as a definition does, keeps its arguments inside relative clauses.
    this.add(22, (role << 2) | pause, this.chunker.chunks[this.chunker.count - 1]!.kind, link)
    for (let bits = this.endings; bits !== 0; bits &= bits - 1)
      this.add(23, role, Math.clz32(bits & -bits), 0)
  }
}

/** Picks one of at least two options, by its index. */
export type ChooseHead = (options: HeadOptions, chunkIndex: number) => number

/** The option whose features weigh most. */
export const heaviestBy =
  (weights: Int8Array): ChooseHead =>
  ({ count, features, featureEnds }) => {
    let best = 0
    let bestScore = -0x3fffffff
    for (let option = 0, feature = 0; option < count; option++) {
      let score = 0
      for (const end = featureEnds[option]!; feature < end; feature++) score += weights[features[feature]!]!
      if (score <= bestScore) continue
      best = option
      bestScore = score
    }
    return best
  }

/** A subject or an object directly before a verb belongs to it too regularly to need the model. */
const takesNextVerb = (noun: Chunk, next: Chunk) =>
  noun.ending <= Ending.Wo && next.kind === Kind.Verb && !(noun.marks & (Mark.Comma | Mark.Stop))

/** Finds the head of each case-marked noun, last noun first, so that a verb knows which cases it has. */
export class ArgumentAttacher {
  private readonly options: HeadOptions

  constructor(
    tokens: TokenIds,
    private readonly chunker: Chunker,
    private readonly choose: ChooseHead,
  ) {
    this.options = new HeadOptions(tokens, chunker)
  }

  attach(): void {
    const { chunks, count } = this.chunker
    for (let index = count - 2; index >= 0; index--) {
      const noun = chunks[index]!
      if (noun.particle === NONE) continue
      noun.head = takesNextVerb(noun, chunks[index + 1]!) ? index + 1 : this.bestHead(index)
      if (noun.head === NONE) continue
      const head = chunks[noun.head]!
      head.filledCases |= 1 << noun.particleCase
      if (noun.particleCase === Ending.Wo) head.object = noun.content
    }
  }

  private bestHead(index: number): number {
    const { options } = this
    options.list(index)
    return options.count < 2 ? NONE : options.heads[this.choose(options, index)]!
  }
}
