import type { Voice } from '../forms'
import { type Construction, isCausativeSuffix } from './constructions'
import type { Frame, Grammar } from './grammar'
import { actorOf, isAdjectival, isCircumstance, isPredicate, lastWord, type Phrase } from './phrases'

/** What decides the case of the new verb's arguments. */
export interface Clause {
  construction: Construction
  grammar: Grammar
  frame: Frame
  /** Of the new verb. */
  voice: Voice
  /** The noun was the subject, so the new verb needs another: 改革が進む, 点検が行われる. */
  needsSubject: boolean
  /** The other phrases that depend on the light verb, nearest first. */
  others: Phrase[]
}

/** `first` is where the noun's own phrases begin. */
export function clauseOf(construction: Construction, first: number, voice: Voice, grammar: Grammar): Clause {
  const { phrases, nounPhrase, verbPhrase, candidate, isPassive, verb } = construction
  // The parser may give an argument to the noun's adjective instead: 提案に高い評価を与える.
  const isNextTo = ({ marker }: Phrase, index: number) =>
    index === first - 1 && /^(に|から)[はも]?$/.test(marker)
  const belongs = ({ head }: Phrase) =>
    head === verbPhrase || (head >= first && head <= nounPhrase && isAdjective(phrases[head]!))
  // The noun held one case of the verb, so another phrase in that case belongs elsewhere.

  const isRival = ({ marker }: Phrase) =>
    /^[がを]$/.test(marker) && marker === (isPassive ? 'が' : candidate.c)
  const others = [...phrases.slice(0, first), ...phrases.slice(nounPhrase + 1, verbPhrase)]
    .filter((phrase, index) => (belongs(phrase) || isNextTo(phrase, index)) && !isRival(phrase))
    .reverse()
  // 理解が得られる keeps the subject that 理解を得る has.
  const needsSubject =
    candidate.c === 'が' || (isPassive && candidate.v !== '得る' && voice !== 'benefactive')
  return { construction, grammar, frame: grammar.frameOf(verb), voice, needsSubject, others }
}

const isAdjective = (phrase: Phrase) => isPredicate(phrase) && phrase.words.every(({ pos }) => pos !== '動詞')

export const hasCase = ({ others }: Clause, particle: string) =>
  others.some(({ marker }) => marker === particle)

export const actorWith = ({ others, grammar }: Clause, particle: string) =>
  others.find((phrase) => phrase.marker.replace(/[はも]$/, '') === particle && actorOf(phrase, grammar))

/** The に-phrases that are no time, purpose or manner. */
export function goalsOf({ others, grammar, construction }: Clause): Phrase[] {
  // The に of 調査を行わせる is the one who is made to.
  if (construction.candidate.c === 'に' || isCausativeSuffix(construction.following[0])) return []
  return others.filter((phrase) => {
    const word = lastWord(phrase)
    if (!word || !/^に[はも]?$/.test(phrase.marker)) return false
    const isManner =
      phrase.particles[0]!.pos1 === '副詞化' || (isAdjectival(word) && !grammar.is('objects', word.normal))
    return (
      actorOf(phrase, grammar) ??
      !(
        isManner ||
        (isCircumstance(word) && !/^(全体|一部)$/.test(word.normal)) ||
        grammar.isToken('setting', word)
      )
    )
  })
}

/** The に-phrase that the action is aimed at: 敵に攻撃を加える, 患者に治療を行う, 設定に変更を行う. */
export function goalOf(clause: Clause): Phrase | undefined {
  const { grammar, construction } = clause
  const { n, v } = construction.candidate
  const isAimed = grammar.is('aiming', v) || grammar.is('altering', n)
  return goalsOf(clause).find(
    (phrase) => isAimed || (actorOf(phrase, grammar) === 'person' && !construction.isPassive),
  )
}

/** The noun is what the sentence's subject comes to: 中止となる, 閉鎖に至る. */
export const isOutcome = ({ construction, voice }: Clause) =>
  construction.candidate.v === 'なる' || (construction.candidate.v === '至る' && voice === 'passive')
