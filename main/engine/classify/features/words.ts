/** A word of either language, as the features see it. */
export interface Word {
  /** In its clean spelling; English in lower case. */
  surface: string
  lemma: string
  /** IPADIC's first two fields, or a Universal POS tag. */
  pos: string
  /** The part of speech in full. This and the conjugation are codes that hold only within a thread. */
  tag: string
  conjugation: string
  reading: string
  role: 'noun' | 'predicate' | 'modifier' | 'function' | 'sign'
}

/** The words of a text, without its spaces, and where each lies in code points. */
export interface Analysis {
  words: Word[]
  starts: number[]
  ends: number[]
}

export type Analyse = (text: string) => Analysis

export const isContent = ({ role }: Word) => role !== 'function' && role !== 'sign'

const JAPANESE = /[\u3041-\u30ff\u3400-\u9fff\uff66-\uff9f\u{20000}-\u{2ffff}]/gu
const KANA = /[\u3041-\u3096]/
const LATIN = /[a-z]/gi

/** Latin letters with no hiragana, and at most a quoted Japanese name or two. */
export function isEnglish(text: string): boolean {
  if (KANA.test(text)) return false
  const japanese = text.match(JAPANESE)?.length ?? 0
  return japanese === 0 ? text.search(LATIN) >= 0 : (text.match(LATIN)?.length ?? 0) > 10 * japanese
}
