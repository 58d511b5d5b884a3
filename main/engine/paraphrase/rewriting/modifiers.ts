import type { Token } from '../../text/tokens'
import type { Construction } from './constructions'
import type { Edit } from './edits'
import type { Grammar } from './grammar'
import { isObstacle, type Obstacle } from './obstacles'
import {
  actorOf,
  endsSentence,
  fullText,
  hasComma,
  isAttributive,
  isCircumstance,
  isPredicate,
  lastWord,
  type Phrase,
  replacing,
  textOf,
} from './phrases'

/** A phrase that modified the noun and must become an argument of the verb. */
export interface Complement {
  phrase: Phrase
  /** `genitive` is marked by の, `target` by への or に対する, `means` by による. */
  role: 'genitive' | 'target' | 'means' | 'source' | 'partner' | 'quotation'
  /** The words that tie it to the noun. */
  link: Token[]
}

export interface Modifiers {
  /** Adjectives made adverbs, and links that change the same way for every verb. */
  edits: Edit[]
  adverbs: Edit[]
  complements: Complement[]
  /** The index of the first phrase that was dealt with. */
  first: number
}

const ROLES: [string, Complement['role']][] = [
  ['への', 'target'],
  ['に対する', 'target'],
  ['に対しての', 'target'],
  ['による', 'means'],
  ['からの', 'source'],
  ['との', 'partner'],
  ['という', 'quotation'],
]

const ADVERBIAL_LINKS = Object.entries({
  についての: 'について',
  に関する: 'について',
  に関しての: 'に関して',
  における: 'において',
  としての: 'として',
  での: 'で',
  にわたる: 'にわたって',
  に向けた: 'に向けて',
  に向けての: 'に向けて',
  に基づく: 'に基づいて',
  に基づいた: 'に基づいて',
  に応じた: 'に応じて',
  に沿った: 'に沿って',
  に合わせた: 'に合わせて',
  を踏まえた: 'を踏まえて',
  を通じた: 'を通じて',
})

const COORDINATOR =
  /^(と|や|とか|か|やら|及び|および|並びに|ならびに|又は|または|若しくは|もしくは|あるいは|或いは|そして|かつ)$/

/** Reads the noun's modifiers from right to left, until a phrase that does not belong to the noun. */
export function readModifiers(construction: Construction, grammar: Grammar): Modifiers | Obstacle {
  const { phrases, nounPhrase } = construction
  const found: Modifiers = { edits: [], adverbs: [], complements: [], first: nounPhrase }
  // 毎日 in 毎日練習を cuts the noun off from what comes before, as a bracket does.
  let isOpen = !construction.lead.some(isCircumstanceWord) && !phrases[nounPhrase]!.opens
  while (isOpen && found.first > 0) {
    const phrase = phrases[found.first - 1]!
    if (endsSentence(phrase)) break
    const step = takeAdjective(construction, found, grammar) ?? takeLinkedPhrase(phrases, found, grammar)
    if (isObstacle(step)) return step
    if (step === undefined) return obstacleBefore(phrases, found.first, grammar) ?? found
    isOpen = step.isOpen
  }
  if (found.complements.length === 0) return found
  takeOuterModifiers(construction, found, grammar)
  return followsListedAction(phrases, found.first, grammar) ? 'coordination' : found
}

const isCircumstanceWord = (word: Token) => word.pos === '名詞' && isCircumstance(word)

/** `isOpen`: the phrase before this one may modify the noun too. */
type Step = { isOpen: boolean } | Obstacle | undefined

function takeAdjective({ phrases, candidate }: Construction, found: Modifiers, grammar: Grammar): Step {
  // Some span two phrases: 次の + ような, しっかり + した.
  for (const length of [2, 1]) {
    const index = found.first - length
    if (index < 0) continue
    const words = phrases
      .slice(index, found.first)
      .flatMap((phrase) => [...phrase.words, ...phrase.particles])
    // 毎回 + 丁寧な are one phrase to the parser.
    const adjective = [words, words.slice(words.findLastIndex(isCircumstanceWord) + 1)].find((tokens) =>
      grammar.adverbOf(textOf(tokens)),
    )
    if (!adjective) continue
    const text = textOf(adjective)
    const before = phrases[index - 1]
    if (/^(大き|小さ)/.test(text) && grammar.notBySize.has(candidate.n)) return 'modifier'
    if (before && belongsTo(before, adjective, grammar)) return 'clause'
    const edit = replacing(adjective, grammar.adverbOf(text)!)
    found.adverbs.push(edit)
    found.first = index
    return { isOpen: adjective === words }
  }
  return undefined
}

/** Whether the adjective is the predicate of the phrase before it (質の高い) or is joined to it (安全で確実な). */
function belongsTo(before: Phrase, adjective: Token[], grammar: Grammar): boolean {
  const word = lastWord(before)
  if (!word || hasComma(before)) return false
  if (/^[のが]$/.test(before.marker))
    return adjective[0]!.pos === '形容詞' && grammar.attributes.has(word.normal)
  const isAdjectival = before.words.some(
    ({ pos1, pos2 }) => pos1 === '形容動詞語幹' || pos2 === '形容動詞語幹',
  )
  return (
    (isAdjectival && fullText(before).endsWith('で')) || (word.pos === '形容詞' && before.marker === 'て')
  )
}

/** The last words up to `end` if they spell `link`, with the index of the phrase that they are attached to. */
function linkBefore(phrases: Phrase[], end: number, link: string) {
  const words: Token[] = []
  let text = ''
  for (let index = end - 1; index >= 0; index--) {
    const tokens = [...phrases[index]!.words, ...phrases[index]!.particles]
    for (let at = tokens.length - 1; at >= 0; at--) {
      if (text === link) return { words, index }
      words.unshift(tokens[at]!)
      text = tokens[at]!.normal + text
      if (!link.endsWith(text)) return undefined
    }
  }
  return undefined
}

function takeLinkedPhrase(phrases: Phrase[], found: Modifiers, grammar: Grammar): Step {
  for (const [text, adverbial] of ADVERBIAL_LINKS) {
    const link = linkBefore(phrases, found.first, text)
    if (!link) continue
    found.edits.push(replacing(link.words, adverbial))
    found.first = link.index
    return { isOpen: false }
  }
  for (const [text, role] of ROLES) {
    const link = linkBefore(phrases, found.first, text)
    if (!link) continue
    const phrase = phrases[link.index]!
    const quotes =
      isPredicate(phrase) ||
      /[」』]/.test(textOf(phrase.words)) ||
      /^[かなよね]/.test(phrase.marker.slice(0, -text.length))
    if (quotes ? role !== 'partner' && role !== 'quotation' && isPredicate(phrase) : role === 'quotation')
      return 'clause'
    const isQuotation = quotes && (role === 'partner' || role === 'quotation')
    found.complements.push({ phrase, role: isQuotation ? 'quotation' : role, link: link.words })
    found.first = link.index
    return { isOpen: false }
  }
  return takeGenitive(phrases, found, grammar)
}

function takeGenitive(phrases: Phrase[], found: Modifiers, grammar: Grammar): Step {
  const phrase = phrases[found.first - 1]!
  if (!phrase.marker.endsWith('の')) return undefined
  const words = phrase.words.filter((word) => word.normal !== '等')
  const word = lastWord({ ...phrase, words })
  if (!word || hasComma(phrase) || !/^(など)?の$/.test(phrase.marker)) return 'genitive'
  // 点検などの作業 names examples of the noun.
  const givesExamples =
    (words.length < phrase.words.length || phrase.marker !== 'の') && word.pos1 === 'サ変接続'
  const describes =
    isCircumstance(word) ||
    word.pos1 === '代名詞' ||
    (word.pos1 === '形容動詞語幹' && !/^(安全|健康|平和|危険|自由)$/.test(word.normal))
  const isActor = actorOf(phrase, grammar) !== undefined && word.pos2 !== '助数詞'
  const isListed = grammar.nonArguments.has(word.normal) && (word.pos1 === '接尾' || word.normal.length > 0)
  if (!isActor && (givesExamples || describes || isListed)) return 'genitive'
  found.complements.push({ phrase, role: 'genitive', link: phrase.particles.slice(-1) })
  found.first--
  return { isOpen: false }
}

/** What stands before a の-phrase usually modifies that phrase; these two kinds reach over it to the noun. */
function takeOuterModifiers(construction: Construction, found: Modifiers, grammar: Grammar): void {
  const { phrases } = construction
  const before = phrases[found.first - 1]
  if (!before || endsSentence(before)) return
  if (grammar.manner.has(fullText(before))) takeAdjective(construction, found, grammar)
  else if (/^(への|に対する|との|からの)$/.test(before.marker) && actorOf(before, grammar)) {
    if (found.complements.at(-1)!.role === 'genitive') takeLinkedPhrase(phrases, found, grammar)
  }
}

/** Whether the phrase before `first` still belongs to the noun, which has no way to keep it. */
function obstacleBefore(phrases: Phrase[], first: number, grammar: Grammar): Obstacle | undefined {
  const phrase = phrases[first - 1]!
  const word = lastWord(phrase)
  if (!word) return undefined
  if (phrase.marker === '' && word.pos === '連体詞') return 'modifier'
  if (isAttributive(phrase)) return word.pos === '形容詞' || word.normal === 'な' ? 'modifier' : 'clause'
  if (phrase.particles.at(-1)?.pos2 === '連語' && /[うるた]$/.test(phrase.marker)) return 'clause'
  if (phrase.marker === '' && COORDINATOR.test(word.normal) && word.normal !== 'そして') {
    const joinsAdverbs = word.normal === 'かつ' && first > 1 && phrases[first - 2]!.marker === ''
    return joinsAdverbs || (first > 1 && isPredicate(phrases[first - 2]!)) || first === 1
      ? undefined
      : 'coordination'
  }
  if (word.pos !== '名詞') return undefined
  if (phrase.marker === '')
    return isCircumstance(word) || (hasComma(phrase) && !isAction(phrase, grammar))
      ? undefined
      : hasComma(phrase)
        ? 'coordination'
        : 'compound'
  if (phrase.marker === 'と') return isAction(phrase, grammar) ? 'coordination' : undefined
  return COORDINATOR.test(phrase.marker) && word.pos1 !== '代名詞' ? 'coordination' : undefined
}

function isAction(phrase: Phrase, grammar: Grammar): boolean {
  const word = lastWord(phrase)
  const isVerbal =
    word?.pos1 === 'サ変接続' ||
    word?.pos2 === 'サ変接続' ||
    /\p{sc=Han}[きぎしちびみりいえけげせてべめれ]$/u.test(word?.normal ?? '')
  return word?.pos === '名詞' && isVerbal && !isCircumstance(word) && !actorOf(phrase, grammar)
}

/** 事故の調査と原因の分析を行う: the light verb serves an earlier noun of the clause too. */
function followsListedAction(phrases: Phrase[], first: number, grammar: Grammar): boolean {
  for (let index = first - 1; index >= 0; index--) {
    const phrase = phrases[index]!
    if (endsSentence(phrase) || phrase.marker.endsWith('は')) break
    if (isPredicate(phrase) && !isAttributive(phrase) && hasComma(phrase)) break
    const next = phrases[index + 1]!
    const isJoined =
      phrase.marker === ''
        ? hasComma(phrase) || COORDINATOR.test(fullText(next))
        : COORDINATOR.test(phrase.marker)
    if (isJoined && isAction(phrase, grammar)) return true
  }
  return false
}
