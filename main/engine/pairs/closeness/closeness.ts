// How close two texts are in meaning: how much of each one's content the other covers, less their contradictions.
import { chrfCounts, chrfOf } from '../chrf'
import { contentOf, type ContentWord, plainSpelling, type Role } from './content-words'
import { areSiblings, likeness, type Vocabulary, type Word } from './vocabulary'

const ROLE_WEIGHTS: Record<Role, number> = {
  noun: 1,
  untagged: 1,
  verb: 0.7,
  modifier: 0.6,
  number: 0.4,
  affix: 0.2,
}
const SUBJECT_WEIGHT = 1.5
/** The share of the score that comes from the less covered of the two texts. */
const LESS_COVERED_SHARE = 0.6
/** The share that comes from shared characters, which count for more where no word is known. */
const CHARACTER_SHARE = { japanese: 0.05, other: 0.3 }
/** The share of the score that each sort of contradiction leaves. */
const LEFT_BY = { negation: 0.55, swappedRoles: 0.75, replacedWord: 0.88, siblings: 0.92, numbers: 0.88 }
/** A word with no better likeness than this in the other text has no counterpart. */
const COUNTERPART = 0.6
/** In a long passage, only an identical word is looked for further than this from the same place. */
const REACH = 60

interface Placed extends ContentWord {
  word: Word
  weight: number
  /** Its likeness to the most alike word of the other text. */
  match: number
}

function read(text: string, vocabulary: Vocabulary) {
  const { words, isNegated } = contentOf(text, vocabulary.tokenizer, vocabulary.compounds)
  const placed = words.map(({ text: lemma, role, particle }): Placed => {
    const word = vocabulary.word(lemma)
    const weight =
      word.weight * ROLE_WEIGHTS[role] * (particle === 'が' || particle === 'は' ? SUBJECT_WEIGHT : 1)
    return { text: lemma, role, particle, word, weight, match: 0 }
  })
  return { words: placed, isNegated }
}

/** Visits each word of `first` with the words at about the same place in `second`. */
function forNearbyWords(
  first: Placed[],
  second: Placed[],
  visit: (a: Placed, b: Placed, i: number, j: number) => void,
) {
  first.forEach((a, i) => {
    const place = Math.floor((i * second.length) / first.length)
    const end = Math.min(second.length, place + REACH)
    for (let j = Math.max(0, place - REACH); j < end; j++) visit(a, second[j]!, i, j)
  })
}

function align(first: Placed[], second: Placed[]): void {
  const markShared = (words: Placed[], others: Placed[]) => {
    const texts = new Set(others.map(({ text }) => text))
    for (const word of words) if (texts.has(word.text)) word.match = 1
  }
  markShared(first, second)
  markShared(second, first)
  forNearbyWords(first, second, (a, b) => {
    if ((a.match === 1 && b.match === 1) || a.role === 'number' || b.role === 'number') return
    const alike = likeness(a.word, b.word)
    a.match = Math.max(a.match, alike)
    b.match = Math.max(b.match, alike)
  })
}

function coverageOf(words: Placed[]): number {
  let [covered, total] = [0, 0]
  for (const { weight, match } of words) {
    covered += weight * match
    total += weight
  }
  return covered / total
}

/** 犬が猫を追う against 猫が犬を追う. A passive changes the particles too, but does not exchange them. */
function swapsRoles(first: Placed[], second: Placed[]): boolean {
  const marked = (words: Placed[], particle: string) => words.find((word) => word.particle === particle)?.text
  return [
    ['が', 'を'],
    ['は', 'を'],
    ['から', 'まで'],
    ['から', 'へ'],
  ].some((particles) => {
    const [one, other] = particles.map((particle) => marked(first, particle))
    return (
      one &&
      other &&
      one !== other &&
      marked(second, particles[0]!) === other &&
      marked(second, particles[1]!) === one
    )
  })
}

/** Two texts that differ by one word share most of their content, yet people take them to say different things. */
function leftByContradictions(first: Placed[], second: Placed[]): number {
  let [isReplaced, hasSiblings] = [false, false]
  forNearbyWords(first, second, (a, b, i, j) => {
    if (a.match > COUNTERPART || b.match > COUNTERPART) return
    hasSiblings ||= areSiblings(a.word, b.word)
    isReplaced ||=
      a.particle === b.particle &&
      first[i - 1]?.text === second[j - 1]?.text &&
      first[i + 1]?.text === second[j + 1]?.text
  })
  const hasOwnNumber = (words: Placed[]) => words.some(({ role, match }) => role === 'number' && match === 0)
  return (
    (isReplaced ? LEFT_BY.replacedWord : 1) *
    (hasSiblings ? LEFT_BY.siblings : 1) *
    (hasOwnNumber(first) && hasOwnNumber(second) ? LEFT_BY.numbers : 1) *
    (swapsRoles(first, second) || swapsRoles(second, first) ? LEFT_BY.swappedRoles : 1)
  )
}

/** The mean of chrF in both directions. */
function sharedCharacters(one: string, other: string): number {
  const counts = chrfCounts(one, [other])
  const reversed = counts.map((_, at) => counts[at + [1, -1, 0][at % 3]!]!)
  return (chrfOf(counts) + chrfOf(reversed)) / 200
}

/** From 0 to 1, to four places. It depends on nothing but the two texts, and is no probability. */
export function closeness(source: string, candidate: string, vocabulary: Vocabulary): number {
  const [one, other] = [plainSpelling(source), plainSpelling(candidate)]
  if (one === other) return 1
  const [first, second] = [read(one, vocabulary), read(other, vocabulary)]
  let score = sharedCharacters(one, other)
  if (first.words.length > 0 && second.words.length > 0) {
    align(first.words, second.words)
    const coverages = [coverageOf(first.words), coverageOf(second.words)]
    const content =
      LESS_COVERED_SHARE * Math.min(...coverages) + (1 - LESS_COVERED_SHARE) * Math.max(...coverages)
    const isUntagged = [first, second].some(({ words }) => words.some(({ role }) => role === 'untagged'))
    const share = CHARACTER_SHARE[isUntagged ? 'other' : 'japanese']
    score = (share * score + (1 - share) * content) * leftByContradictions(first.words, second.words)
  }
  if (first.isNegated !== second.isNegated) score *= LEFT_BY.negation
  return Math.round(score * 1e4) / 1e4
}
