import verbSpellings from '../../../resources/lexicon/verb-spellings.json'
import { getOrCreate, range } from '../collections'
import { conjugate, isVerb } from '../text/conjugation'
import { UserError } from '../user-error'
import { normalizeForm } from './forms'
import type { Lexicon } from './lexicon/lexicon'

/** A case particle and a verb, such as を + 与える. */
export interface PatternId {
  c: string
  v: string
}

/** A pattern with an action noun: 感動を与える. */
export interface Candidate extends PatternId {
  n: string
}

export interface CountedCandidate extends Candidate {
  count: number
}

/** The claim that a candidate means its noun's verb in a form, which is written as an ending on する. */
export interface ParaphraseItem extends Candidate {
  form: string
}

// Spellings decide an item's identity in every project, so unlike the rest of the lexicon they are fixed.
const STANDARD_SPELLING = new Map(
  Object.entries(verbSpellings).flatMap(([standard, others]) => others.map((other) => [other, standard])),
)

/** Kana and common kanji, which normalising leaves as they are. */
const IS_NORMAL = /^[ぁ-ゖァ-ヺー一-鿿]*$/

/** NFC with half-width kana and full-width ASCII folded, and no spaces or invisible characters. */
export const normalizeWord = (word: string) =>
  IS_NORMAL.test(word) ? word : word.normalize('NFKC').replace(/[\s\p{Cc}\p{Cf}]+/gu, '')

/** One spelling for a verb in its dictionary form: 行なう and おこなう are 行う. */
export function normalizeVerb(verb: string): string {
  const word = normalizeWord(verb)
  return STANDARD_SPELLING.get(word) ?? word
}

export const normalizeCandidate = ({ n, c, v }: Candidate): Candidate => ({
  n: normalizeWord(n),
  c: normalizeWord(c),
  v: normalizeVerb(v),
})

const MAY_BE_INFLECTED = /([^うくぐすずつぬぶむる]|ます|[てで]いる)$/
const VERB_ENDINGS = 'う く ぐ す つ ぬ ぶ む る する くる'.split(' ')

/** Tense and politeness leave the construction as it is. Voice and negation do not, so they are not among these. */
function inflectionsOf(verb: string): string[] {
  const [te, stem] = [conjugate(verb, 'te'), conjugate(verb, 'politeStem')]
  const polite = (start: string) => ['ます', 'ました', 'まして'].map((ending) => start + ending)
  return [conjugate(verb, 'past'), te, `${te}いる`, `${te}いた`, ...polite(stem), ...polite(`${te}い`)]
}

/** 行った may be 行く or 行う: the lexicon's patterns decide, and after them its other verbs. */
function dictionaryForm({ patterns, verbs }: Lexicon, { c, v }: PatternId): string {
  const guesses = range(v.length)
    .flatMap((end) => VERB_ENDINGS.map((ending) => v.slice(0, end) + ending))
    .filter(isVerb)
  const isListed = (verb: string) => patterns.has(c + normalizeVerb(verb))
  const possible = guesses.filter(
    (verb) => inflectionsOf(verb).includes(v) || (isListed(verb) && conjugate(verb, 'continuative') === v),
  )
  const known = new Set(verbs.values())
  const best = [possible.filter(isListed), possible.filter((verb) => known.has(verb)), possible].find(
    ({ length }) => length > 0,
  )
  const [verb = v, other] = new Set(best?.map(normalizeVerb))
  if (other === undefined) return verb
  throw new UserError(
    `${c}${v} may be ${verb} or ${other}; write v in its dictionary form`,
    `「${c}${v}」は「${verb}」とも「${other}」とも読めます。v は終止形で書いてください`,
  )
}

const dictionaryForms = new WeakMap<Lexicon, Map<string, string>>()

/** A candidate as a person wrote it, whose verb may be inflected: 説明を行った is 説明を行う. */
export function readCandidate(lexicon: Lexicon, typed: Candidate): Candidate {
  const candidate = normalizeCandidate(typed)
  if (!MAY_BE_INFLECTED.test(candidate.v) || lexicon.patterns.has(patternKey(candidate))) return candidate
  const found = getOrCreate(dictionaryForms, lexicon, () => new Map<string, string>())
  return {
    ...candidate,
    v: getOrCreate(found, patternKey(candidate), () => dictionaryForm(lexicon, candidate)),
  }
}

/** Refuses a form that is none. */
export const readItem = (lexicon: Lexicon, item: ParaphraseItem): ParaphraseItem => ({
  ...readCandidate(lexicon, item),
  form: normalizeForm(item.form),
})

// The keys below expect normalised values.

/** Also how a pattern is shown: を与える. */
export const patternKey = ({ c, v }: PatternId) => c + v

/** Starts with the pattern, so that a pattern's candidates are neighbours in key order. */
export const candidateKey = ({ n, c, v }: Candidate) => `${c}\t${v}\t${n}`

export const itemKey = (item: ParaphraseItem) => `${candidateKey(item)}\t${item.form}`

export function parseCandidateKey(key: string): Candidate {
  // Opening a large project parses every key, and `split` takes twice as long.
  const first = key.indexOf('\t')
  const second = key.indexOf('\t', first + 1)
  const third = key.indexOf('\t', second + 1)
  return {
    n: key.slice(second + 1, third < 0 ? undefined : third),
    c: key.slice(0, first),
    v: key.slice(first + 1, second),
  }
}

export function parseItemKey(key: string): ParaphraseItem {
  const [c = '', v = '', n = '', form = ''] = key.split('\t')
  return { n, c, v, form }
}

/** Reads a pattern as it is shown; undefined unless it is a case particle followed by a verb. */
export function parsePattern(text: string): PatternId | undefined {
  const [, c, v] =
    /^(から|より|まで|[がをにでとへ])(.+[うくぐすずつぬぶむる])$/.exec(normalizeWord(text)) ?? []
  return c && v ? { c, v: normalizeVerb(v) } : undefined
}
