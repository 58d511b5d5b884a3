import type { Token } from '../../text/tokens'
import type { Construction } from './constructions'
import type { Edit } from './edits'
import type { Grammar } from './grammar'
import type { Obstacle } from './obstacles'
import {
  fullText,
  hasComma,
  isAdjectival,
  isTimeOrAmount,
  lastWord,
  type Phrase,
  replacing,
  textOf,
  tokensOf,
} from './phrases'

export interface Adverb {
  edit: Edit
  adjective: string
  adverb: string
  /** The index of the adjective's first phrase. */
  first: number
  /** No time or amount before it cuts the noun off from earlier phrases. */
  isOpen: boolean
}

const QUESTION_WORD = /^(どのような|どんな|どういう|いかなる)$/

/** The adverb for the adjective that ends before phrase `end`; undefined if none that has one ends there. */
export function adverbBefore(
  construction: Construction,
  end: number,
  grammar: Grammar,
): Adverb | Obstacle | undefined {
  const { phrases, candidate, verb } = construction
  // どんな影響を与える asks how, but どんな仕事をする asks which.
  const asksHow = () =>
    grammar.frameOf(verb).target === 'に' ||
    grammar.frameOf(verb).second === 'person' ||
    grammar.count(verb, 'どう') > 0 ||
    grammar.is('measured', candidate.n)
  const adverbOf = (text: string) =>
    QUESTION_WORD.test(text) && asksHow() ? 'どのように' : grammar.adverbOf(text)
  // Some span two phrases: 次の + ような, しっかり + した.
  for (const first of [end - 2, end - 1].filter((index) => index >= 0)) {
    const words = phrases.slice(first, end).flatMap(tokensOf)
    // 毎回 + 丁寧な are one phrase to the parser.
    const afterTime = first === end - 1 ? words.slice(words.findLastIndex(isTimeOrAmount) + 1) : words
    const isBroken = first < end - 1 && (phrases[first]!.closing !== '' || textOf(words).endsWith('的な'))
    const adjective = isBroken ? undefined : [afterTime, words].find((tokens) => adverbOf(textOf(tokens)))
    if (!adjective) continue
    const text = textOf(adjective)
    // 強い感じがする says what the feeling is like.
    if (candidate.c + candidate.v === 'がする') return 'modifier'
    if (/^(大き|小さ)/.test(adverbOf(text)!) && grammar.is('not-by-size', candidate.n)) return 'modifier'
    const joined = first > 0 && joinedManner(phrases[first - 1]!, grammar)
    if (joined && text.endsWith('な')) {
      const edit = replacing([joined, ...adjective], `かつ${adverbOf(text)}`)
      return { edit, adjective: text, adverb: adverbOf(text)!, first: first - 1, isOpen: true }
    }
    if (first > 0 && belongsTo(phrases[first - 1]!, adjective, grammar)) return 'clause'
    return {
      edit: replacing(adjective, adverbOf(text)!),
      adjective: text,
      adverb: adverbOf(text)!,
      first,
      isOpen: adjective.length === words.length,
    }
  }
  return undefined
}

/** The で of 正確で迅速な, where the first adjective has an adverb too: 正確かつ迅速に. */
function joinedManner(before: Phrase, grammar: Grammar): Token | undefined {
  const text = fullText(before)
  const hasAdverb = text.endsWith('で') && grammar.adverbOf(`${text.slice(0, -1)}な`) !== undefined
  return hasAdverb && before.closing === '' ? tokensOf(before).at(-1) : undefined
}

/** Whether the adjective is the predicate of the phrase before it (質の高い) or is joined to it (安全で確実な). */
function belongsTo(before: Phrase, adjective: Token[], grammar: Grammar): boolean {
  const word = lastWord(before)
  if (!word || hasComma(before)) return false
  if (/^[のが]$/.test(before.marker))
    return /^(形容詞|連体詞)$/.test(adjective[0]!.pos) && grammar.is('attribute', word.normal)
  const isJoinedNa = before.words.some(isAdjectival) && fullText(before).endsWith('で')
  return isJoinedNa || (word.pos === '形容詞' && before.marker === 'て')
}
