import type { Construction } from './constructions'
import type { Grammar } from './grammar'
import type { Obstacle } from './obstacles'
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
} from './phrases'

const COORDINATING_PARTICLE = /^(と|や|とか|か|やら|なり)$/
const COORDINATING_WORD =
  /^(及び|および|並びに|ならびに|又は|または|若しくは|もしくは|あるいは|或いは|ないし)$/
const DEVERBAL_NOUN = /\p{sc=Han}[きぎしちびみりいえけげせてべめれ]$/u

/** Whether the phrase before `first` still belongs to the noun, which as a verb has no way to keep it. */
export function obstacleBefore(
  { phrases, verb }: Construction,
  first: number,
  grammar: Grammar,
): Obstacle | undefined {
  const phrase = phrases[first - 1]!
  const word = lastWord(phrase)
  if (!word) return undefined
  if (phrase.marker === '' && /[・･]/.test(phrase.closing)) return 'coordination'
  if (phrase.marker === '' && word.pos === '連体詞') return 'modifier'
  if (isAttributive(phrase)) return word.pos === '形容詞' || word.normal === 'な' ? 'modifier' : 'clause'
  // に基づく, といった
  if (phrase.particles.at(-1)?.pos2 === '連語' && /[うるた]$/.test(phrase.marker)) return 'clause'
  if (COORDINATING_WORD.test(fullText(phrase))) {
    return first > 1 && !isPredicate(phrases[first - 2]!) ? 'coordination' : undefined
  }
  if (word.pos !== '名詞' || isCircumstance(word) || word.pos1 === '代名詞') return undefined
  if (phrase.marker === '' && !hasComma(phrase)) return 'compound'
  if (phrase.marker === '' || phrase.marker === 'か')
    return isAction(phrase, grammar) ? 'coordination' : undefined
  // と means "with" after a person, and before a verb that takes a partner or company.
  const { target, second, standsAlone } = grammar.frameOf(verb)
  const isWith =
    actorOf(phrase, grammar) ||
    (!isAction(phrase, grammar) && (target === 'と' || second === 'partner' || (!target && !standsAlone)))
  // 末期と診断する
  const isQuoted = grammar.takes(verb, 'と') && !isAction(phrase, grammar)
  if (phrase.marker === 'と' && (isWith || isQuoted)) return undefined
  return COORDINATING_PARTICLE.test(phrase.marker) ? 'coordination' : undefined
}

function isAction(phrase: Phrase, grammar: Grammar): boolean {
  const word = lastWord(phrase)
  if (!word || isCircumstance(word) || actorOf(phrase, grammar)) return false
  return word.pos1 === 'サ変接続' || word.pos2 === 'サ変接続' || DEVERBAL_NOUN.test(word.normal)
}

/**
 * Whether the light verb may serve an earlier noun of the clause too. In 事故の調査と原因の分析を行う the two are
 * parallel; in 操船と射撃の訓練を行う the earlier one is next to the argument, and may be listed with that.
 */
export function listedActionBefore(
  phrases: Phrase[],
  first: number,
  grammar: Grammar,
): 'parallel' | 'next' | 'earlier' | undefined {
  for (let index = first - 1; index >= 0; index--) {
    const phrase = phrases[index]!
    if (endsSentence(phrase) || /(は|を|が)$/.test(phrase.marker)) break
    if (isPredicate(phrase) && !isAttributive(phrase) && hasComma(phrase)) break
    const isJoined =
      phrase.marker === ''
        ? hasComma(phrase) || COORDINATING_WORD.test(fullText(phrases[index + 1]!))
        : COORDINATING_PARTICLE.test(phrase.marker)
    const isSimultaneous = /^(同時|共|とも)に/.test(fullText(phrases[index + 1]!))
    if (!isJoined || isSimultaneous || !isAction(phrase, grammar)) continue
    const noun = lastWord(phrase)!.normal
    if (phrases[index - 1]?.marker === 'の' && grammar.isAction(noun) && !grammar.is('things', noun))
      return 'parallel'
    return index >= first - 2 ? 'next' : 'earlier'
  }
  return undefined
}
