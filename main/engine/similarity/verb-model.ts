import { normalizeVerb } from '../paraphrase/items'
import { kanjiOf } from './profiles'
import { jensenShannon, meanOf, rowOf, type Sparse, type SparseRows, sumShared, toSparse } from './sparse'

export interface VerbModelData {
  /** Most frequent first. */
  verbs: string[]
  frequencies: number[]
  contexts: string[]
  /** P(z|v), a row for each verb. It is empty for a verb that shares no context with another. */
  classRows: SparseRows
  contextRows: SparseRows
}

/** How a verb, or a phrase of several, is used and written. */
export interface Profile {
  classes: Sparse
  contexts: Sparse
  kanji: Sparse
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

const product = (p: number, q: number) => p * q

export function compareProfiles(a: Profile, b: Profile): Likeness {
  const classes = 1 - jensenShannon(a.classes, b.classes)
  const lengths = Math.sqrt(
    sumShared(a.contexts, a.contexts, product) * sumShared(b.contexts, b.contexts, product),
  )
  const contexts = lengths > 0 ? sumShared(a.contexts, b.contexts, product) / lengths : 0
  // Verbs in kana alone have no kanji to compare, so they match only themselves.
  const kanji = classes > 0.9999 && a.kanji.ids.length === 0 ? 1 : 1 - jensenShannon(a.kanji, b.kanji)
  // A geometric mean, so that one class or one noun in common is not enough.
  const use = Math.sqrt((classes + OFFSET) * (contexts + OFFSET)) - OFFSET
  const similarity = Math.min(1, (1 - KANJI_WEIGHT) * use + KANJI_WEIGHT * kanji)
  return { similarity, classes, contexts, kanji }
}

function kanjiProfile(text: string): Sparse {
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
    return jensenShannon(rowOf(this.data.classRows, first), rowOf(this.data.classRows, second))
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
      classes: rowOf(classRows, index),
      contexts: rowOf(contextRows, index),
      kanji: kanjiProfile(verbs[index]!),
    })
  }
}
