// What is known of each word, and how alike two words are.
import { dot } from '../../algebra/vectors'
import { getOrCreate } from '../../collections'
import type { Tokenizer } from '../../text/tokenizer'
import { type Compounds, plainSpelling } from './content-words'
import type { WordVectors } from './word-vectors'

/** How alike two different words are taken to be. The last two are reached only by a perfect match. */
const LIKENESS = {
  synonyms: 0.95,
  sameReading: 0.9,
  sameStem: 0.85,
  generalAndSpecific: 0.65,
  siblings: 0.3,
  spelling: 0.9,
  vectors: 0.7,
}
/** Unrelated words reach these by chance. */
const CHANCE_COSINE = 0.3
const CHANCE_SPELLING = 0.35
/** A word of this rank in the corpus, or a rarer one, weighs 1. */
const RARE_RANK = 20_000
/** The lists hold the plain names of things and actions, which say more than their frequency suggests. */
const LISTED_WEIGHT = 1.3

/** A word's place in the lists of related words. Sense 0 of a line is its general term. */
interface Listing {
  line: number
  sense: number
}

export interface Word {
  text: string
  /** In katakana. */
  reading: string
  isKana: boolean
  isAlphabetic: boolean
  /** How much it tells: the more frequent, the less. */
  weight: number
  /** Its kanji, and its other letters two at a time. */
  pieces: string[]
  listings: Listing[]
  vector: Float64Array | undefined
}

const KANA = /^[ぁ-ゖァ-ヺー]+$/
const ALPHABETIC = /^[\p{Ll}\p{M}\p{sc=Arabic}\p{sc=Hebrew}]+$/u
const MOST_WORDS_KEPT = 200_000

const inKatakana = (text: string) =>
  text.replace(/[ぁ-ゖ]/g, (kana) => String.fromCharCode(kana.charCodeAt(0) + 0x60))

function piecesOf(text: string): string[] {
  const kanji = text.match(/\p{sc=Han}/gu)
  if (kanji && !/[ァ-ヺ]/.test(text)) return [...new Set(kanji)]
  const letters = Array.from(text.slice(0, 40))
  return [...new Set(letters.slice(1).map((letter, at) => letters[at]! + letter))]
}

/** In a language that the corpus lacks, length stands in for rarity. */
function rarityOf(text: string, rank = RARE_RANK): number {
  if (ALPHABETIC.test(text)) return Math.min(1, text.length / 5)
  return Math.min(1, Math.log(rank + 20) / Math.log(RARE_RANK))
}

export class Vocabulary {
  readonly compounds: Compounds
  private readonly listings = new Map<string, Listing[]>()
  private readonly listingsByReading = new Map<string, Listing[]>()
  private readonly words = new Map<string, Word>()

  /** `relatedWords` has lines of `general > synonym synonym | another sense`. */
  constructor(
    readonly tokenizer: Tokenizer,
    private readonly vectors: WordVectors,
    relatedWords: string,
  ) {
    const lines = plainSpelling(relatedWords).split('\n')
    lines.forEach((written, line) => {
      if (written.startsWith('#')) return
      const senses = (written.includes('>') ? written : `>${written}`).split(/[>|]/)
      senses.forEach((words, sense) => {
        for (const word of words.match(/\S+/g) ?? [])
          getOrCreate(this.listings, word, () => []).push({ line, sense })
      })
    })
    const beginnings = new Set<string>()
    for (const [word, listings] of this.listings) {
      getOrCreate(this.listingsByReading, this.readingOf(word), () => []).push(...listings)
      for (let length = 1; length < word.length; length++) beginnings.add(word.slice(0, length))
    }
    this.compounds = { whole: this.listings, beginnings }
  }

  /** It uses the tokenizer, so any earlier `scan` must have been read by now. */
  word(text: string): Word {
    if (this.words.size > MOST_WORDS_KEPT) this.words.clear()
    return getOrCreate(this.words, text, () => {
      const [rank, reading, isKana] = [this.vectors.rankOf(text), this.readingOf(text), KANA.test(text)]
      const listings =
        this.listings.get(text) ?? (isKana ? this.listingsByReading.get(reading) : undefined) ?? []
      return {
        text,
        reading,
        isKana,
        isAlphabetic: ALPHABETIC.test(text),
        weight: rarityOf(text, rank) * (listings.length > 0 ? LISTED_WEIGHT : 1),
        pieces: piecesOf(text),
        listings,
        vector: rank === undefined ? undefined : this.vectors.vectorAt(rank),
      }
    })
  }

  private readingOf(text: string): string {
    if (!/\p{sc=Han}/u.test(text)) return inKatakana(text)
    return this.tokenizer
      .tokenize(text)
      .map(({ reading, normal }) => reading || normal)
      .join('')
  }
}

function listedLikeness(a: Word, b: Word): number {
  let best = 0
  for (const first of a.listings) {
    for (const second of b.listings) {
      if (first.line !== second.line) continue
      if (first.sense === second.sense) return LIKENESS.synonyms
      best = Math.max(
        best,
        first.sense === 0 || second.sense === 0 ? LIKENESS.generalAndSpecific : LIKENESS.siblings,
      )
    }
  }
  return best
}

function spellingLikeness(a: Word, b: Word): number {
  let shared = 0
  for (const piece of a.pieces) if (b.pieces.includes(piece)) shared++
  const dice = (2 * shared) / (a.pieces.length + b.pieces.length)
  return dice > CHANCE_SPELLING ? LIKENESS.spelling * dice : 0
}

/** Where there is no lemmatiser, words that differ only in a short ending are taken for forms of one word. */
function shareStem({ text: a, isAlphabetic }: Word, { text: b }: Word): boolean {
  const stem = Math.max(4, a.length - 3, b.length - 3)
  return isAlphabetic && a.length >= stem && b.startsWith(a.slice(0, stem))
}

/** Listed as different things of one sort, as 犬 and 猫 or 増える and 減る are. */
export const areSiblings = (a: Word, b: Word) => listedLikeness(a, b) === LIKENESS.siblings

/** From 0 to 1. */
export function likeness(a: Word, b: Word): number {
  if (a.text === b.text) return 1
  if (shareStem(a, b)) return LIKENESS.sameStem
  const spelling = spellingLikeness(a, b)
  // Two words in kanji that only sound alike, such as 橋 and 箸, are different words.
  if (a.reading === b.reading && (a.isKana || b.isKana || spelling > 0)) return LIKENESS.sameReading
  // The lists come before the vectors, to which opposites such as 増える and 減る look the same.
  const listed = listedLikeness(a, b)
  if (listed > 0) return Math.max(listed, spelling)
  const cosine = a.vector && b.vector ? dot(a.vector, b.vector) : 0
  return Math.max(spelling, (LIKENESS.vectors * (cosine - CHANCE_COSINE)) / (1 - CHANCE_COSINE))
}
