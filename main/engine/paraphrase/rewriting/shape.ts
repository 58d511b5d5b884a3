import type { Construction } from './constructions'
import type { Grammar } from './grammar'
import type { Obstacle } from './obstacles'
import {
  actorOf,
  isAdjectival,
  isCircumstance,
  isPredicate,
  isTimeOrAmount,
  lastWord,
  type Phrase,
  textOf,
} from './phrases'

/** Verbs that have become particles, and other fixed uses, as the particle and what follows it. */
const SET_PHRASES = [
  /^を(はじめ|始め)(と[しす]|、)|^をはじめ(?![たてるまよなら])/,
  /^を(もって|もつて|通[じし]て)/,
  /^に((あた|当た?)(り(?!ま)|って)|つ(き|いて)|応じ[て、た])/,
  /^が(あり|有り)[得えう]/,
  // A request, which してもらいます is not.
  /^を(お願い(いた|致)?し|願い)ます/,
]

const AUXILIARY_VERB =
  /^(続ける|つづける|始める|はじめる|終える|終わる|直す|なおす|すぎる|過ぎる|得る|うる|かねる|合う|あう|切る|きる|出す|だす|忘れる|なさる)$/
/** With these, を受けて means "in response to". */
const NEWS =
  /^(決定|発表|改正|変更|改定|成立|制定|施行|判決|報道|終了|中止|廃止|開始|解散|合意|拡大|延期|公表|発見|逮捕)$/

/** What rules out every form: the noun is part of a word, the verb is no verb here, or the two are too far apart. */
export function shapeObstacle(construction: Construction, grammar: Grammar): Obstacle | undefined {
  if (isCompound(construction)) return 'compound'
  if (isSetPhrase(construction)) return 'idiom'
  return canReachVerb(construction, grammar) ? undefined : 'distance'
}

/** Only a prefix that the verb keeps or drops, or a time or count that stands by itself, may lead the noun. */
function isCompound({ lead }: Construction): boolean {
  const word = lead.findLast(({ normal }) => !/^[おご御再]$/.test(normal))
  return word !== undefined && (!isTimeOrAmount(word) || word.pos1 === '数')
}

function isSetPhrase({
  candidate,
  light,
  following,
  noun,
  lead,
  phrases,
  verbPhrase,
}: Construction): boolean {
  const words = candidate.c + textOf([...light, ...following])
  const [next] = following
  const isHonorificVerb = candidate.v === 'なる' && /^[おご御]/.test(textOf([...lead.slice(-1), ...noun]))
  // お勧めする, お受けになる
  const hasPrefix = phrases[verbPhrase]!.words[0] !== light[0]
  // 進め方
  const isNominalized =
    light.at(-1)!.conjugationForm === '連用形' &&
    next?.pos1 === '接尾' &&
    next.pos === '名詞' &&
    !/^(そう|次第|がち)$/.test(next.normal)
  // 成し遂げる
  const isCompoundVerb =
    light.at(-1)!.conjugationForm === '連用形' &&
    next?.pos1 === '自立' &&
    next.pos === '動詞' &&
    !AUXILIARY_VERB.test(next.lemma)
  const isOccasion = NEWS.test(candidate.n) && /^を受け(て(?!い|お|き|く)|、)/.test(words)
  return (
    isCompoundVerb ||
    isOccasion ||
    isHonorificVerb ||
    hasPrefix ||
    isNominalized ||
    SET_PHRASES.some((phrase) => phrase.test(words))
  )
}

/** The noun moves to its verb past adverbs and plain arguments, but not past a result: 説明を簡単にする. */
function canReachVerb(
  { phrases, nounPhrase, verbPhrase, candidate }: Construction,
  grammar: Grammar,
): boolean {
  if (phrases[nounPhrase]!.closing !== '' || phrases[verbPhrase]!.opens) return false
  const takesResult = /^(する|致す|なる|ある|見る|持つ)$/.test(candidate.v)
  const canBePassed = (phrase: Phrase) => {
    const word = lastWord(phrase)
    if (!word || phrase.closing !== '' || phrase.opens) return false
    if (word.pos === '副詞' || (phrase.marker === '' && isTimeOrAmount(word))) return true
    if (takesResult) return false
    const isManner =
      isAdjectival(word) || word.conjugationForm === '連用テ接続' || /^(どおり|通り)$/.test(word.normal)
    if (isManner || isPredicate(phrase)) return isManner && /^に?$/.test(phrase.marker)
    if (phrase.marker === 'に') return isCircumstance(word) || actorOf(phrase, grammar) !== undefined
    return /^(の|で|から|が|まで|までに|に対して)$/.test(phrase.marker) && candidate.c === 'を'
  }
  return phrases.slice(nounPhrase + 1, verbPhrase).every(canBePassed)
}
