import { type Candidate, type PatternId, patternKey } from '../items'

/** What a pattern means with some nouns. With no forms, it is not a light-verb construction there. */
export interface Reading {
  /** Best first. */
  forms: readonly string[]
  /** Forms that could be argued either way. They are shown to annotators but not proposed. */
  arguable: readonly string[]
}

/** A reading for the nouns it lists and for every noun of the classes it names. */
export interface NounRule extends Reading {
  nouns: readonly string[]
  classes: readonly string[]
}

/** Its own forms are the usual ones, for nouns that no rule covers. */
export interface Pattern extends PatternId, Reading {
  rules: readonly NounRule[]
  /** Its usual forms are not known yet, which differs from its having none. */
  isOpen?: boolean
}

/** Plain data, so it can be sent to a worker. Never changed in place: an edit makes a new one. */
export interface Lexicon {
  /** By `patternKey`. */
  patterns: ReadonlyMap<string, Pattern>
  /** Each action noun's verb: 感動 → 感動する, 動き → 動く. */
  verbs: ReadonlyMap<string, string>
  /** Each class's nouns, the most typical first. A noun may be in several. */
  classes: ReadonlyMap<string, readonly string[]>
  /** Nouns share their classes with the others of their verb, except these, whose verb a user chose. */
  reassigned?: ReadonlySet<string>
}

const HONORIFIC_PREFIX = /^[おご御](?=.)/

/** 活性化 and its like are all verbs, and too many for any dictionary. */
export const CHANGE_NOUN = /^.+[^文]化$/u

/** v(n), or undefined if n is not an action noun. ご説明 has the verb of 説明. */
export const verbOf = ({ verbs }: Lexicon, noun: string) =>
  verbs.get(noun) ??
  verbs.get(noun.replace(HONORIFIC_PREFIX, '')) ??
  (CHANGE_NOUN.test(noun) ? `${noun}する` : undefined)

/** Whether a normalised triple is a listed pattern with an action noun. */
export const isCandidate = (lexicon: Lexicon, triple: Candidate) =>
  lexicon.patterns.has(patternKey(triple)) && verbOf(lexicon, triple.n) !== undefined
