// The default model's features of a whole text.
import type { Thesaurus } from '../instance'
import { type AddFeature, codesOf, wordAt } from './context'
import { addKanji } from './rich-features'
import { isContent, signWord, type Word } from './words'

/** Pairs are taken from this many words of all the texts together, which bounds the memory that long texts need. */
const PAIRED_WORDS = 4_000_000
const LEAST_PAIRED = 40
/** Japanese comes to its point last. Its final word counts this much extra, which fades over so many words. */
const ENDING = { extra: 0.4, words: 12 }
const STEM_LETTERS = 5

const NUMBER = signWord('0')

/** Every number as one word, so that 12億3千万円増 and 5円増 read alike. */
const withPlainNumbers = (words: Word[]) =>
  words
    .map((word) => (word.isNumber ? NUMBER : word))
    .filter((word, at, all) => word !== NUMBER || all[at - 1] !== NUMBER)

const pairOf = (first: Word, second: Word) => Math.imul(first.surfaceHash, 0x9e3779b1) ^ second.surfaceHash

/** These link a long word with its variants and compounds, as one kanji or kana cannot. */
function addCharacterPairs({ surface }: Word, add: AddFeature): void {
  for (let at = 1; surface.length > 2 && at < surface.length; at++)
    add('two characters', (surface.charCodeAt(at - 1) << 16) | surface.charCodeAt(at), 0.5)
}

/** Words, their stems or characters, and pairs of words that are next to each other or one apart. */
export const richTextFeatures =
  (textCount: number) => (written: Word[], add: AddFeature, thesaurus?: Thesaurus) => {
    const words = withPlainNumbers(written)
    const isJapanese = written.some(({ reading }) => reading !== '')
    const firstPaired = words.length - Math.max(LEAST_PAIRED, PAIRED_WORDS / textCount)
    add('constant', '', 2)
    for (let at = 0; at < words.length; at++) {
      const word = words[at]!
      const value = isJapanese ? 1 + ENDING.extra * Math.exp((at + 1 - words.length) / ENDING.words) : 1
      add('word', word.lemmaHash, value)
      if (at < firstPaired) continue
      add('pair', pairOf(wordAt(words, at - 1), word), 0.7 * value)
      add('gapped pair', pairOf(wordAt(words, at - 2), word), 0.35 * value)
      if (!isContent(word)) continue
      if (isJapanese) {
        addKanji(word, 0.9 * value, add)
        addCharacterPairs(word, add)
      } else add('stem', word.lemma.slice(0, STEM_LETTERS), 0.6)
      if (!thesaurus) continue
      const codes = codesOf(word, thesaurus, [4, 5])
      for (const code of codes) add('code', code, 0.5 / Math.sqrt(codes.length))
    }
  }
