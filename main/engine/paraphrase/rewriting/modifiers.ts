import type { Token } from '../../text/tokens'
import { adverbBefore } from './adjectives'
import { followsListedAction, obstacleBefore } from './boundary'
import type { Construction } from './constructions'
import type { Edit } from './edits'
import type { Grammar } from './grammar'
import { isObstacle, type Obstacle } from './obstacles'
import {
  actorOf,
  endsSentence,
  fullText,
  hasComma,
  isAdjectival,
  isAttributive,
  isCircumstance,
  isPredicate,
  isTimeOrAmount,
  lastWord,
  type Phrase,
  replacing,
  textOf,
  tokensOf,
} from './phrases'

/** A phrase that modified the noun and must become an argument of the verb. */
export interface Complement {
  phrase: Phrase
  role: 'genitive' | 'target' | 'means' | 'source' | 'partner' | 'quotation'
  /** The words that tie it to the noun. */
  link: Token[]
}

export interface Modifiers {
  /** Adjectives made adverbs, and links that change in the same way for every verb. */
  edits: Edit[]
  /** Nearest first. */
  complements: Complement[]
  /** The index of the noun phrase's first phrase, as far as it was read. */
  first: number
}

/** A link either gives a role, whose case depends on the verb, or has one adverbial counterpart. */
const ROLES = new Map<string, Complement['role']>([
  ['への', 'target'],
  ['に対する', 'target'],
  ['に対しての', 'target'],
  ['による', 'means'],
  ['からの', 'source'],
  ['との', 'partner'],
  ['という', 'quotation'],
])
const ADVERBIALS = new Map([
  ['についての', 'について'],
  ['に関する', 'について'],
  ['に関しての', 'に関して'],
  ['における', 'において'],
  ['としての', 'として'],
  ['での', 'で'],
  ['にわたる', 'にわたって'],
  ['に向けた', 'に向けて'],
  ['に向けての', 'に向けて'],
  ['に基づく', 'に基づいて'],
  ['に基づいた', 'に基づいて'],
  ['に応じた', 'に応じて'],
  ['に沿った', 'に沿って'],
  ['に合わせた', 'に合わせて'],
  ['を踏まえた', 'を踏まえて'],
  ['を通じた', 'を通じて'],
])
const LONGEST_LINK = 6

/** Reads the noun's modifiers from right to left: any adjectives, then at most one linked phrase. */
export function readModifiers(construction: Construction, grammar: Grammar): Modifiers | Obstacle {
  const { phrases, nounPhrase, lead } = construction
  const found: Modifiers = { edits: [], complements: [], first: nounPhrase }
  const hasMore = () => found.first > 0 && !endsSentence(phrases[found.first - 1]!)
  if (!hasMore()) return found
  // 毎日 in 毎日練習を stands by itself, unless a modifier makes the two a compound.
  if (lead.some(isTimeOrAmount)) return modifiesNoun(phrases[nounPhrase - 1]!) ? 'compound' : found
  while (hasMore() && !phrases[found.first]!.opens) {
    const adverb = adverbBefore(construction, found.first, grammar)
    if (isObstacle(adverb)) return adverb
    if (!adverb) return readLinkedPhrase(construction, found, grammar) ?? found
    found.edits.push(adverb.edit)
    found.first = adverb.first
    if (!adverb.isOpen) break
  }
  return found
}

const modifiesNoun = (phrase: Phrase) =>
  /(の|[うるた])$/.test(phrase.marker) || isAttributive(phrase) || lastWord(phrase)?.pos === '連体詞'

function readLinkedPhrase(
  construction: Construction,
  found: Modifiers,
  grammar: Grammar,
): Obstacle | undefined {
  const { phrases } = construction
  const link = linkBefore(phrases, found.first)
  if (!link) return obstacleBefore(construction, found.first, grammar)
  const obstacle = takeLink(link, phrases, found, grammar)
  if (obstacle) return obstacle
  if (link.text === 'の') takeOuterModifier(construction, found, grammar)
  return followsListedAction(phrases, found.first, grammar) ? 'coordination' : undefined
}

interface Link {
  text: string
  words: Token[]
  /** The index of the phrase that it is attached to. */
  index: number
}

/** The longest link that ends before phrase `end`. Those with a verb in them span two phrases. */
function linkBefore(phrases: Phrase[], end: number): Link | undefined {
  const placed = [end - 2, end - 1].flatMap((index) =>
    index < 0 ? [] : tokensOf(phrases[index]!).map((token) => ({ token, index })),
  )
  for (let at = Math.max(1, placed.length - LONGEST_LINK); at < placed.length; at++) {
    const words = placed.slice(at).map(({ token }) => token)
    const text = textOf(words)
    const isGenitive = text === 'の' && words[0]!.pos === '助詞'
    if (isGenitive || ROLES.has(text) || ADVERBIALS.has(text))
      return { text, words, index: placed[at - 1]!.index }
  }
  return undefined
}

function takeLink(
  { text, words, index }: Link,
  phrases: Phrase[],
  found: Modifiers,
  grammar: Grammar,
): Obstacle | undefined {
  const phrase = phrases[index]!
  found.first = index
  if (ADVERBIALS.has(text)) return void found.edits.push(replacing(words, ADVERBIALS.get(text)!))
  let role = ROLES.get(text) ?? 'genitive'
  const isClause = isPredicate(phrase) || /^(か|な|よ|ね)./.test(phrase.marker.slice(0, 1 - text.length))
  if (role === 'partner' && isClause) role = 'quotation'
  if (role !== 'genitive' && isClause !== (role === 'quotation')) return 'clause'
  if (role === 'genitive' && !canBeArgument(phrase, grammar)) return 'genitive'
  found.complements.push({ phrase, role, link: words })
  return undefined
}

/** False for a の-phrase that says when, how much or what kind: 昨年の, 三回の, 最大の. */
function canBeArgument(phrase: Phrase, grammar: Grammar): boolean {
  const words = phrase.words.filter((word) => word.normal !== '等')
  const word = lastWord({ ...phrase, words })
  if (!word || hasComma(phrase) || !/^(など)?の$/.test(phrase.marker) || /[%％\d]$/.test(word.normal))
    return false
  if (actorOf(phrase, grammar)) return word.pos2 !== '助数詞'
  // 点検などの作業 gives examples of the noun.
  const givesExamples = words.length < phrase.words.length || phrase.marker !== 'の'
  if (givesExamples && word.pos1 === 'サ変接続') return false
  if (grammar.is('objects', word.normal) && word.pos1 !== '接尾') return true
  return (
    !isAdjectival(word) &&
    !isCircumstance(word) &&
    word.pos1 !== '代名詞' &&
    !grammar.isToken('not-an-argument', word)
  )
}

/** What stands before a の-phrase usually modifies that phrase, but a manner or a person reaches over it. */
function takeOuterModifier(construction: Construction, found: Modifiers, grammar: Grammar): void {
  const { phrases } = construction
  const before = phrases[found.first - 1]
  if (!before || endsSentence(before)) return
  if (grammar.is('manner', fullText(before))) {
    const adverb = adverbBefore(construction, found.first, grammar)
    if (!adverb || isObstacle(adverb)) return
    found.edits.push(adverb.edit)
    found.first = adverb.first
  } else if (/^(への|に対する|との)$/.test(before.marker) && actorOf(before, grammar)) {
    const { second } = grammar.frameOf(construction.verb)
    if (second === (before.marker === 'との' ? 'partner' : 'person'))
      takeLink(linkBefore(phrases, found.first)!, phrases, found, grammar)
  }
}
