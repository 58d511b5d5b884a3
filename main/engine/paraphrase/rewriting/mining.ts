import type { Parse } from '../../text/parser'
import { normalizeVerb } from '../items'
import { NOUN_MARKERS } from '../lexicon/usage'
import { isCausativeSuffix, isPassiveSuffix } from './constructions'
import type { Grammar } from './grammar'
import {
  actorOf,
  fullText,
  isAdjectival,
  isCircumstance,
  isPredicate,
  lastWord,
  type Phrase,
  phrasesOf,
  textOf,
} from './phrases'

/** Takes one use of a word. */
export type CountUse = (word: string, way: string) => void

const CASE = /^(が|を|に|と|で|から|について)[はも]?$/

/** Reports how a sentence uses its verbs and nouns. The shipped counts and a project's own both come from here. */
export function countUses(parse: Parse, grammar: Grammar, count: CountUse): void {
  const phrases = phrasesOf(parse)
  phrases.forEach((phrase, index) => {
    if (parse.bunsetsu[index]!.kind === 'verb') countVerb(parse, phrases, index, grammar, count)
    else countNoun(phrase, phrases[index + 1], count)
  })
}

function countNoun(phrase: Phrase, next: Phrase | undefined, count: CountUse): void {
  const word = lastWord(phrase)
  if (word?.pos !== '名詞') return
  const firstHalf = phrase.words.at(-2)
  if (firstHalf?.pos === '名詞' && word.pos1 === 'サ変接続') count(firstHalf.normal, '-')
  if (NOUN_MARKERS.includes(phrase.marker)) count(word.normal, phrase.marker)
  const [action, ...more] = next?.words ?? []
  if (phrase.marker === 'の' && action?.pos1 === 'サ変接続' && more.length === 0)
    count(`${action.normal}する`, `${word.normal}の`)
}

function countVerb(parse: Parse, phrases: Phrase[], index: number, grammar: Grammar, count: CountUse): void {
  const { tokens, bunsetsu } = parse
  const { contentStart, content } = bunsetsu[index]!
  const stem = tokens.slice(contentStart, content)
  const verb = stem.length > 0 ? `${textOf(stem)}する` : normalizeVerb(tokens[content]!.lemma)
  const next = tokens[content + 1]
  const voice = isPassiveSuffix(next) ? 'される' : isCausativeSuffix(next) ? 'させる' : 'する'
  count(verb, voice)

  const lead = tokens[contentStart - 1]
  if (stem.length > 0 && lead && phrases[index]!.words.includes(lead) && !isCircumstance(lead)) {
    count(verb, '+')
    count(verb, `${lead.normal}+`)
    count(lead.normal, '+')
  } else if (lead?.pos === '接頭詞') count(verb, `${lead.normal}+`)

  const dependents = phrases.slice(0, index).filter(({ head }) => head === index)
  const hasObject = dependents.some(({ marker }) => marker === 'を')
  for (const phrase of dependents) {
    const word = lastWord(phrase)
    const particle = CASE.exec(phrase.marker)?.[1]
    if (!word) continue
    const isAdverb =
      word.pos === '副詞' ||
      word.conjugationForm === '連用テ接続' ||
      (isAdjectival(word) && particle === 'に')
    if (isAdverb) {
      if (grammar.isAdverb(fullText(phrase))) count(verb, fullText(phrase))
    } else if (!particle || voice === 'させる') continue
    else if (isPredicate(phrase)) {
      if (particle === 'と') count(verb, '」と')
    } else if (voice === 'される') {
      // The subject of a passive is the object of its verb.
      if (particle === 'が') count(verb, `${word.normal}を`)
    } else if (!isCircumstance(word) || particle === 'を') {
      count(verb, particle)
      if (/^[がをに]$/.test(particle)) count(verb, word.normal + particle)
      if (actorOf(phrase, grammar)) count(verb, `@${particle}`)
      else if (particle === 'が' && !hasObject) count(verb, '自')
      if (particle === 'が' && hasObject) count(word.normal, '@')
    }
  }
}
