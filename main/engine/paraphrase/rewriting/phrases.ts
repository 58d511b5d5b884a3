import type { Parse } from '../../text/parser'
import type { Token } from '../../text/tokens'
import type { Edit } from './edits'
import type { Grammar } from './grammar'

/** A bunsetsu as rewriting sees it: 事故 + の, 観客 + にも, 起き + た. */
export interface Phrase {
  /** Without the punctuation around it and the particles that end it. */
  words: Token[]
  particles: Token[]
  /** The particles, in their clean spelling. */
  marker: string
  /** The punctuation after it, without spaces. */
  closing: string
  /** A bracket opens before it. */
  opens: boolean
  /** The index of the phrase that it depends on, or -1. */
  head: number
  /** For what follows an aside in brackets, the index of the phrase that the aside interrupted. */
  resumes?: number
  /** Its words begin directly after a closing bracket: 進出 in 九州（山口を含む）進出. */
  followsAside: boolean
}

export const textOf = (tokens: readonly Token[]) => tokens.reduce((text, token) => text + token.normal, '')

export const tokensOf = ({ words, particles }: Phrase) => [...words, ...particles]

export const fullText = (phrase: Phrase) => textOf(phrase.words) + phrase.marker

export const replacing = (tokens: readonly Token[], text: string): Edit => ({
  start: tokens[0]!.start,
  end: tokens.at(-1)!.end,
  text,
})

// IPADIC tags unknown symbols as nouns, so the characters decide.
const isPunctuation = ({ pos, normal }: Token) =>
  (pos === '記号' || pos === '名詞') && !/[\p{L}\p{N}%％]/u.test(normal)

export function phrasesOf({ tokens, bunsetsu }: Parse): Phrase[] {
  return bunsetsu.map(({ from, to, head, content }) => {
    let first = from
    let end = to
    while (first < end && isPunctuation(tokens[first]!)) first++
    while (end > first && isPunctuation(tokens[end - 1]!)) end--
    let split = end
    while (split > first && tokens[split - 1]!.pos === '助詞') split--
    const particles = tokens.slice(split, end)
    return {
      words: tokens.slice(first, split),
      particles,
      marker: textOf(particles),
      closing: textOf(tokens.slice(end, to)).trim(),
      opens: textOf(tokens.slice(from, first)).trim() !== '',
      head,
      followsAside: first > from && /[)）]/.test(textOf(tokens.slice(from, first))),
      resumes: content >= 0 && content < from ? bunsetsu.findIndex((other) => content < other.to) : undefined,
    }
  })
}

export const hasComma = ({ closing }: Phrase) => /[、，,]/.test(closing)

export const endsSentence = ({ closing }: Phrase) => /[。．.!?！？]/.test(closing)

/** The last word that is no bracket: 法 in 「法」の. */
export const lastWord = ({ words }: Phrase) => words.findLast((word) => !isPunctuation(word))

export const isPredicate = (phrase: Phrase) =>
  ['動詞', '形容詞', '助動詞'].includes(lastWord(phrase)?.pos ?? '')

/** A predicate in the form that modifies a noun: 勧める, 起きた, 重要な. */
export const isAttributive = (phrase: Phrase) =>
  phrase.marker === '' && isPredicate(phrase) && /基本形|体言接続/.test(lastWord(phrase)!.conjugationForm)

/** A time, an amount or a formal noun such as ため, which is never what an action is aimed at. */
export function isCircumstance({ pos, pos1, pos2 }: Token): boolean {
  return (
    pos !== '名詞' || ['副詞可能', '数', '非自立'].includes(pos1) || ['副詞可能', '助数詞'].includes(pos2)
  )
}

export const isTimeOrAmount = (word: Token) => word.pos === '名詞' && isCircumstance(word)

/** The stem of an adjective in な. */
export const isAdjectival = ({ pos1, pos2 }: Token) => pos1 === '形容動詞語幹' || pos2 === '形容動詞語幹'

export type Actor = 'person' | 'body'

/** Whether the phrase names someone who can act. */
export function actorOf(phrase: Phrase, grammar: Grammar): Actor | undefined {
  const words = phrase.words.filter(
    (word) => !isPunctuation(word) && !/^(等|自身|全体|全員)$/.test(word.normal),
  )
  const last = words.at(-1) ?? lastWord(phrase)
  // 『三四郎』 is a book.
  if (last?.pos !== '名詞' || phrase.words.at(-1)!.normal === '』') return undefined
  const names = [last.normal, textOf(words.slice(-2))]
  if (names.some((name) => grammar.is('not-people', name))) return undefined
  if (last.pos2 === '人名' || names.some((name) => grammar.is('people', name))) return 'person'
  // IPADIC guesses that any word it lacks is an organisation.
  const isNamedBody =
    (last.pos2 === '組織' && last.reading !== '') ||
    last.pos3 === '国' ||
    (last.pos1 === '接尾' && last.pos2 === '地域')
  return isNamedBody || names.some((name) => grammar.is('bodies', name)) ? 'body' : undefined
}
