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
import { honorificNoun } from './predicate'

/** Verbs that have become particles, and other fixed uses, as the particle and what follows it. */
const SET_PHRASES = [
  /^を始めと[しす]|^をはじめ(?![たてるまよなら])/,
  /^を(もって|もつて|通[じし]て)/,
  /^に((あた|当た?)(り(?!ま)|って(?![いおき]))|つ(き|いて)|応じ[て、た])/,
  /^が(あり|有り)[得えう]/,
  // An adverb: 故障が相次いで発生した.
  /^が相次いで(?![いおき、])/,
  // A request, which してもらいます is not.
  /^を(お願い(いた|致)?し|願い)ます/,
]

/** What rules out every form: the verb is no verb here, or the noun is too far from it. */
export function shapeObstacle(construction: Construction, grammar: Grammar): Obstacle | undefined {
  if (isSetPhrase(construction, grammar) || isPartOfWord(construction, grammar)) return 'idiom'
  return canReachVerb(construction, grammar) ? undefined : 'distance'
}

function isSetPhrase(construction: Construction, grammar: Grammar): boolean {
  const { candidate, light, following } = construction
  const words = candidate.c + textOf([...light, ...following])
  const isHonorificVerb = candidate.v === 'なる' && honorificNoun(construction) !== undefined
  const isOccasion = grammar.is('news', candidate.n) && /^を受け(て(?![いおきく])|、)/.test(words)
  // 攻めはしない is one verb, stressed.
  const isStressedVerb =
    construction.focus !== '' && candidate.v === 'する' && !construction.verb.endsWith('する')
  return isStressedVerb || isHonorificVerb || isOccasion || SET_PHRASES.some((phrase) => phrase.test(words))
}

/** お勧めする, 進め方, 成し遂げる, 終わりに近づく */
function isPartOfWord(
  { light, following: [next, afterNext], phrases, verbPhrase, candidate }: Construction,
  grammar: Grammar,
): boolean {
  if (phrases[verbPhrase]!.words[0] !== light[0]) return true
  if (!next || light.at(-1)!.conjugationForm !== '連用形') return false
  if (next.pos1 === '格助詞') return next.normal !== 'に' || !/^[行来い]/.test(afterNext?.normal ?? '')
  // No verb is built on 行う, so in 調査を行い決める the clause ends.
  if (next.pos === '動詞')
    return candidate.v !== '行う' && next.pos1 === '自立' && !grammar.is('auxiliary', next.lemma)
  return next.pos === '名詞' && next.pos1 === '接尾' && !/^(そう|次第|がち)$/.test(next.normal)
}

/** The noun moves to its verb past adverbs and plain arguments, but not past a result: 説明を簡単にする. */
export function canReachVerb(
  { phrases, nounPhrase, verbPhrase, candidate }: Construction,
  grammar: Grammar,
): boolean {
  if (phrases[nounPhrase]!.closing !== '' || phrases[verbPhrase]!.opens) return false
  const takesResult = grammar.is('resulting', candidate.v)
  const canBePassed = (phrase: Phrase) => {
    const word = lastWord(phrase)
    if (!word || phrase.closing !== '' || phrase.opens) return false
    // 契約をどうする
    if (takesResult && /^([こそど]う|共に|ともに|いかに|なにか|何か)$/.test(word.normal)) return false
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
