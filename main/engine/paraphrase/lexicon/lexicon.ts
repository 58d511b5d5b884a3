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

/** A project's differences from the shipped lexicon, by name. Null takes a shipped entry out. */
export interface LexiconEdits {
  patterns: [key: string, pattern: Pattern | null][]
  verbs: [noun: string, verb: string | null][]
  classes: [name: string, nouns: readonly string[] | null][]
}

function edited<Value>(base: ReadonlyMap<string, Value>, edits: [string, Value | null][]) {
  if (edits.length === 0) return base
  const result = new Map(base)
  for (const [key, value] of edits) {
    if (value === null) result.delete(key)
    else result.set(key, value)
  }
  return result
}

export const applyEdits = (base: Lexicon, edits: LexiconEdits): Lexicon => ({
  patterns: edited(base.patterns, edits.patterns),
  verbs: edited(base.verbs, edits.verbs),
  classes: edited(base.classes, edits.classes),
  reassigned: new Set(new Map(edits.verbs).keys()),
})

/** The lexicon with its model-written labels off: it says which phrases are candidates, and nothing more. */
export const withoutLabels = ({ patterns, verbs }: Lexicon): Lexicon => ({
  patterns: new Map([...patterns.values()].map(({ c, v }) => [patternKey({ c, v }), openPattern(c, v)])),
  verbs,
  classes: new Map(),
})

export const openPattern = (c: string, v: string): Pattern => ({
  c,
  v,
  forms: [],
  arguable: [],
  rules: [],
  isOpen: true,
})
