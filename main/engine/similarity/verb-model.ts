import { meanOf, sparseRow, type SparseRows, type SparseVector, sumShared, toSparse } from '../algebra/sparse'
import { normalizeVerb, normalizeWord } from '../paraphrase/items'
import { Kind } from '../text/bunsetsu'
import { foldText } from '../text/folding'
import type { Parser } from '../text/parser'
import type { Token } from '../text/tokens'
import { kanjiOf } from './profiles'

export interface VerbModelData {
  /** Most frequent first. */
  verbs: string[]
  frequencies: number[]
  contexts: string[]
  /** P(z|v), a row for each verb. It is empty for a verb that shares no context with another. */
  classRows: SparseRows<Float32Array>
  contextRows: SparseRows<Float32Array>
}

/** How a verb, or a phrase of several, is used and written. */
export interface Profile {
  classes: SparseVector
  contexts: SparseVector
  kanji: SparseVector
}

/** Each runs from 0, for nothing in common, to 1. */
export interface Likeness {
  /** The other three combined. */
  similarity: number
  /** 1 less the Jensen-Shannon divergence of P(z|v). */
  classes: number
  /** The cosine of the nouns they take. */
  contexts: number
  kanji: number
}

const KANJI_WEIGHT = 0.15
/** Added to both measures of use, so that where one is 0 the other still counts. */
const OFFSET = 0.01

const overlap = (p: number, q: number) => (p * Math.log2(1 + q / p) + q * Math.log2(1 + p / q)) / 2

/**
 * The Jensen-Shannon divergence of two distributions, in bits: 0 if they are equal, 1 if they share nothing.
 * Written as 1 less their overlap, it needs only the indices that they share.
 */
export const jensenShannon = (a: SparseVector, b: SparseVector) => Math.max(0, 1 - sumShared(a, b, overlap))

const product = (p: number, q: number) => p * q

function compareProfiles(a: Profile, b: Profile): Likeness {
  const classes = 1 - jensenShannon(a.classes, b.classes)
  const lengths = Math.sqrt(
    sumShared(a.contexts, a.contexts, product) * sumShared(b.contexts, b.contexts, product),
  )
  const contexts = lengths > 0 ? sumShared(a.contexts, b.contexts, product) / lengths : 0
  // Verbs in kana alone have no kanji to compare, so they match only themselves.
  const kanji = classes > 0.9999 && a.kanji.indices.length === 0 ? 1 : 1 - jensenShannon(a.kanji, b.kanji)
  // A geometric mean, so that one class or one noun in common is not enough.
  const use = Math.sqrt((classes + OFFSET) * (contexts + OFFSET)) - OFFSET
  const similarity = Math.min(1, (1 - KANJI_WEIGHT) * use + KANJI_WEIGHT * kanji)
  return { similarity, classes, contexts, kanji }
}

function kanjiProfile(text: string): SparseVector {
  const kanji = kanjiOf(text)
  return toSparse(kanji.map((character) => [character.codePointAt(0)!, 1 / kanji.length]))
}

/** What was learnt of a corpus's verbs. It takes verbs in their dictionary form. */
export class VerbModel {
  private readonly indexes = new Map<string, number>()
  private readonly profiles: Profile[] = []

  constructor(private readonly data: VerbModelData) {
    const { starts } = data.classRows
    data.verbs.forEach((verb, index) => {
      if (starts[index + 1]! > starts[index]!) this.indexes.set(verb, index)
    })
  }

  /** Most frequent first. */
  get verbs(): string[] {
    return [...this.indexes.keys()]
  }

  has(verb: string): boolean {
    return this.indexes.has(verb)
  }

  /** Its number of dependencies in the corpus. */
  frequency(verb: string): number {
    return this.data.frequencies[this.indexes.get(verb) ?? -1] ?? 0
  }

  /** The paper's measure: the Jensen-Shannon divergence of P(z|v). Undefined if either verb is unknown. */
  divergence(a: string, b: string): number | undefined {
    const [first, second] = [a, b].map(
      (verb) => this.indexes.get(verb) ?? this.indexes.get(normalizeVerb(verb)),
    )
    if (first === undefined || second === undefined) return undefined
    return jensenShannon(sparseRow(this.data.classRows, first), sparseRow(this.data.classRows, second))
  }

  /** The mean of some verbs that it has. */
  profile(verbs: string[]): Profile {
    const profiles = verbs.map((verb) => this.profileAt(this.indexes.get(verb)!))
    const mean = (part: keyof Profile) => meanOf(profiles.map((profile) => profile[part]))
    return profiles.length === 1
      ? profiles[0]!
      : { classes: mean('classes'), contexts: mean('contexts'), kanji: kanjiProfile(verbs.join('')) }
  }

  /** The contexts that weigh most in both profiles. */
  sharedContexts(a: Profile, b: Profile, limit: number): string[] {
    const shared: { id: number; weight: number }[] = []
    sumShared(a.contexts, b.contexts, (p, q, id) => shared.push({ id, weight: p * q }))
    return shared
      .sort((x, y) => y.weight - x.weight)
      .slice(0, limit)
      .map(({ id }) => this.data.contexts[id] ?? '')
  }

  private profileAt(index: number): Profile {
    const { classRows, contextRows, verbs } = this.data
    return (this.profiles[index] ??= {
      classes: sparseRow(classRows, index),
      contexts: sparseRow(contextRows, index),
      kanji: kanjiProfile(verbs[index]!),
    })
  }
}

/** These say little where a phrase has another verb or an action noun. */
const LIGHT_VERBS = new Set(['する', 'なる', 'ある', 'いる'])
const SHARED_CONTEXTS_SHOWN = 5
/** A verb seen less often is too uncertain to offer as a neighbour, unless the corpus is small. */
const LEAST_FREQUENCY = 5
const LEAST_CHOICE = 1000

/** What the tokenizer breaks a word into when it does not know it. Known verbs among the pieces are chance. */
const isDebris = ({ pos, conjugationForm, reading, normal }: Token) =>
  ['フィラー', '感動詞', 'その他'].includes(pos) ||
  conjugationForm.startsWith('体言接続特殊') ||
  (reading === '' && /^\p{sc=Hiragana}/u.test(normal))

export interface Neighbour extends Likeness {
  verb: string
  frequency: number
  /** The nouns and particles that are most typical of both. */
  shared: string[]
}

/** Compares verbs in any inflection, and verb phrases. */
export class PhraseSimilarity {
  constructor(
    readonly model: VerbModel,
    private readonly parser: Parser,
  ) {}

  /** The known verbs that a phrase stands for: 配置された is 配置する, and 許可を出した is 出す and 許可する. */
  verbsOf(phrase: string): string[] {
    const text = normalizeWord(foldText(phrase))
    if (this.model.has(normalizeVerb(text))) return [normalizeVerb(text)]
    const ids = this.parser.scan(text)
    if (ids.tokens.toTokens().some(isDebris)) return []
    const chunks = ids.chunker.chunks.slice(0, ids.chunker.count)
    const verbs = chunks
      .filter(({ kind }) => kind === Kind.Verb)
      .map((chunk) => normalizeVerb(ids.verbOf(chunk)))
    const nouns = chunks
      .filter(({ kind }) => kind === Kind.Noun)
      .map(({ content }) => ids.tokens.normal(content))
    const telling = verbs.filter((verb) => !LIGHT_VERBS.has(verb))
    const known = [...telling, ...nouns.map((noun) => `${noun}する`)].filter((verb) => this.model.has(verb))
    // A light verb never stands in for a verb that the corpus lacks.
    return [
      ...new Set(
        known.length > 0 || telling.length > 0 ? known : verbs.filter((verb) => this.model.has(verb)),
      ),
    ]
  }

  /** Undefined if the corpus has no verb of either phrase. */
  compare(a: string, b: string): Likeness | undefined {
    const [first, second] = [this.verbsOf(a), this.verbsOf(b)]
    if (first.length === 0 || second.length === 0) return undefined
    return compareProfiles(this.model.profile(first), this.model.profile(second))
  }

  /** The other verbs most like these, nearest first. */
  neighbours(verbs: string[], limit: number): Neighbour[] {
    const { model } = this
    if (verbs.length === 0) return []
    const profile = model.profile(verbs)
    return model.verbs
      .filter((verb, rank) => rank < LEAST_CHOICE || model.frequency(verb) >= LEAST_FREQUENCY)
      .filter((verb) => !verbs.includes(verb))
      .map((verb) => ({ verb, likeness: compareProfiles(profile, model.profile([verb])) }))
      .sort((a, b) => b.likeness.similarity - a.likeness.similarity)
      .slice(0, limit)
      .map(({ verb, likeness }) => ({
        verb,
        ...likeness,
        frequency: model.frequency(verb),
        shared: model.sharedContexts(profile, model.profile([verb]), SHARED_CONTEXTS_SHOWN),
      }))
  }
}
