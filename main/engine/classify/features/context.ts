import { foldText } from '../../text/folding'
import type { Instance, Thesaurus } from '../instance'
import { type Analyse, isContent, signWord, type Word, withHashes } from './words'

/**
 * Gives an instance a feature, maybe of one side only. One that it already has keeps the larger value. A 32-bit
 * number will do for a name, and is faster.
 */
export type AddFeature = (template: string, name: string | number, value?: number, side?: Direction) => void

export type Direction = -1 | 1

/** A span and what surrounds it. Whatever lies on one side is listed nearest first. */
export interface SpanContext {
  /** The words that overlap the span, as one. */
  target: Word
  /** How many characters of the target lie before the span, and after it. */
  margins: [before: number, after: number]
  sides: [before: ContextSide, after: ContextSide]
}

export interface ContextSide {
  direction: Direction
  words: Word[]
  characters: string[]
}

/** How far from a span its text is read, in characters. */
const REACH = 300
/** Enough for two characters even when each is written with combining marks. */
const NEAR_CHARACTERS = 6

/** What stands beyond either end of a text. */
const EDGE = signWord('')

/** Unlike `words[at] ?? EDGE`, it never reads outside the array, which would slow every later call. */
export const wordAt = (words: Word[], at: number) => (at >= 0 && at < words.length ? words[at]! : EDGE)

const SURROGATE = /[\ud800-\udfff]/

/** Cuts a text by code points. */
export function cutterOf(text: string): (from: number, to?: number) => string {
  if (!SURROGATE.test(text)) return (from, to) => text.slice(Math.max(0, from), to)
  const points = Array.from(text)
  return (from, to) => points.slice(Math.max(0, from), to).join('')
}

const charactersOf = (text: string) => Array.from(foldText(text).toLowerCase())

export function contextOf({ text, start = 0, end = 0 }: Instance, analyse: Analyse): SpanContext {
  const cut = cutterOf(text)
  const from = Math.max(0, start - REACH)
  const { words, starts, ends } = analyse(cut(from, end + REACH))
  let first = 0
  while (first < words.length && from + ends[first]! <= start) first++
  let next = first
  while (next < words.length && from + starts[next]! < end) next++
  const isOnWords = next > first
  return {
    target: isOnWords ? words.slice(first, next).reduce(joinWords) : EDGE,
    margins: isOnWords
      ? [Math.max(0, start - from - starts[first]!), Math.max(0, from + ends[next - 1]! - end)]
      : [0, 0],
    sides: [
      {
        direction: -1,
        words: words.slice(0, first).reverse(),
        characters: charactersOf(cut(start - NEAR_CHARACTERS, start)).reverse(),
      },
      { direction: 1, words: words.slice(next), characters: charactersOf(cut(end, end + NEAR_CHARACTERS)) },
    ],
  }
}

const joinWords = (first: Word, next: Word): Word =>
  withHashes({
    surface: first.surface + next.surface,
    lemma: first.surface + next.lemma,
    pos: `${first.pos}+${next.pos}`,
    tag: `${first.tag}+${next.tag}`,
    conjugation: next.conjugation,
    reading: first.reading + next.reading,
    role: next.role,
  })

/** The first digits of a word's thesaurus codes, at each of the lengths: 1.3101 gives 1310 and 13101. */
export function codesOf({ lemma }: Word, thesaurus: Thesaurus | undefined, lengths: number[]): string[] {
  const codes = thesaurus?.get(lemma)
  if (!codes) return []
  return codes.flatMap((code) => lengths.map((length) => code.replaceAll('.', '').slice(0, length)))
}

const CONTENT_WORDS_A_SIDE = 3

/** The paper's e0 to e7. */
export function paperSpanFeatures(
  { target, sides }: SpanContext,
  add: AddFeature,
  thesaurus?: Thesaurus,
): void {
  const before = wordAt(sides[0].words, 0)
  const after = wordAt(sides[1].words, 0)
  add('e0', target.surface)
  add('e1', target.pos)
  add('e2', before.surface)
  add('e3', before.pos)
  add('e4', after.surface)
  add('e5', after.pos)
  for (const { words } of sides)
    paperTextFeatures(words.filter(isContent).slice(0, CONTENT_WORDS_A_SIDE), add, thesaurus)
}

/** e6 and e7 of every content word: all that applies to a text without a span. */
export function paperTextFeatures(words: Word[], add: AddFeature, thesaurus?: Thesaurus): void {
  for (const word of words) {
    if (!isContent(word)) continue
    add('e6', word.surface)
    for (const code of codesOf(word, thesaurus, [4, 5])) add('e7', code)
  }
}
