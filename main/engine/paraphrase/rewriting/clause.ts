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
  const belongs = ({ head }: Phrase) =>
    head === verbPhrase || (head >= first && head <= nounPhrase && isAdjective(phrases[head]!))
  const others = [...phrases.slice(0, first), ...phrases.slice(nounPhrase + 1, verbPhrase)]
    .filter(belongs)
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

/** The に-phrase that the light verb aims at, as opposed to a time, a purpose or a manner. */
export function goalOf({ others, grammar, construction }: Clause): Phrase | undefined {
  const { c, v } = construction.candidate
  // The に of 調査を行わせる is the one who is made to.
  if (c === 'に' || isCausativeSuffix(construction.following[0])) return undefined
  return others.find((phrase) => {
    const word = lastWord(phrase)
    if (!word || !/^に[はも]?$/.test(phrase.marker)) return false
    const actor = actorOf(phrase, grammar)
    if (!grammar.is('aiming', v)) return actor === 'person' && !construction.isPassive
    const isManner =
      phrase.particles[0]!.pos1 === '副詞化' || (isAdjectival(word) && !grammar.is('objects', word.normal))
    return actor !== undefined || !(isManner || isCircumstance(word) || grammar.isToken('setting', word))
  })
}
