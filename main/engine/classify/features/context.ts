import { foldText } from '../../text/folding'
import type { Instance, Thesaurus } from '../instance'
import type { Analyse, Word } from './words'

/** Gives an instance a feature. One that it already has keeps the larger value. */
export type AddFeature = (template: string, name: string, value?: number) => void

/** A span and what surrounds it. Whatever lies on one side is listed nearest first. */
export interface Context {
  /** The words that overlap the span, as one. */
  target: Word
  /** How many characters of the target lie before the span, and after it. */
  margins: [before: number, after: number]
  sides: [before: Side, after: Side]
}

export interface Side {
  /** '<' or '>', to keep the features of the two sides apart. */
  mark: string
  words: Word[]
  characters: string[]
}

/** How far from a span its text is read, in characters. */
const REACH = 300
/** Enough for two characters even when each is written with combining marks. */
const NEAR_CHARACTERS = 6

/** What stands beyond either end of a text. */
export const EDGE: Word = {
  surface: '',
  lemma: '',
  pos: '',
  tag: '',
  conjugation: '',
  reading: '',
  role: 'sign',
  start: 0,
  end: 0,
}

const clean = (text: string) => foldText(text).toLowerCase()

export function contextOf({ text, start = 0, end = 0 }: Instance, analyse: Analyse): Context {
  const points = Array.from(text)
  const from = Math.max(0, start - REACH)
  const cut = (first: number, last: number) => points.slice(Math.max(0, first), last).join('')
  const words = analyse(from === 0 && end + REACH >= points.length ? text : cut(from, end + REACH))
  const before = words.filter((word) => word.end <= start - from)
  const after = words.filter((word) => word.start >= end - from && word.end > start - from)
  const inside = words.slice(before.length, words.length - after.length)
  const target = inside.length > 0 ? inside.reduce(joinWords) : EDGE
  return {
    target,
    margins: [Math.max(0, start - from - target.start), Math.max(0, target.end - end + from)],
    sides: [
      {
        mark: '<',
        words: before.reverse(),
        characters: Array.from(clean(cut(start - NEAR_CHARACTERS, start))).reverse(),
      },
      { mark: '>', words: after, characters: Array.from(clean(cut(end, end + NEAR_CHARACTERS))) },
    ],
  }
}

const joinWords = (first: Word, next: Word): Word => ({
  ...next,
  surface: first.surface + next.surface,
  lemma: first.surface + next.lemma,
  pos: `${first.pos}+${next.pos}`,
  tag: `${first.tag}+${next.tag}`,
  reading: first.reading + next.reading,
  start: first.start,
})

/** The first digits of a word's thesaurus codes, at each of the lengths: 1.3101 gives 1310 and 13101. */
export function codesOf({ lemma }: Word, thesaurus: Thesaurus | undefined, lengths: number[]): string[] {
  const codes = thesaurus?.get(lemma)
  if (!codes) return []
  return codes.flatMap((code) => lengths.map((length) => code.replaceAll('.', '').slice(0, length)))
}
