import type { Voice } from '../forms'
import type { Construction } from './constructions'
import type { Edit } from './edits'
import type { Frame, Grammar } from './grammar'
import type { Complement } from './modifiers'
import { isObstacle, type Obstacle } from './obstacles'
import { type Actor, actorOf, isCircumstance, lastWord, type Phrase, replacing } from './phrases'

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

export interface Cases {
  edits: Edit[]
  /** The particles that the edits give. */
  given: string[]
}

/** Light verbs that only say "do", and take no に of their own. */
const DOING =
  /^(する|行う|致す|やる|実施する|進める|続ける|始める|重ねる|繰り返す|図る|試みる|終える|開始する|できる)$/

const hasCase = ({ others }: Clause, particle: string) => others.some(({ marker }) => marker === particle)

/** Gives the noun's complements their case, and changes that of the other arguments where the verb needs it. */
export function assignCases(clause: Clause, complements: Complement[]): Cases | Obstacle {
  const cases: Cases = { edits: [], given: [] }
  let { focus } = clause.construction
  for (const complement of complements) {
    const particle = particleFor(clause, complement, complements)
    if (!particle) return 'genitive'
    cases.edits.push(replacing(complement.link, withFocus(particle, focus)))
    cases.given.push(particle)
    focus = ''
  }
  const changed = changeArguments(clause, cases)
  if (isObstacle(changed)) return changed
  const isDoubled = (particle: string) =>
    cases.given.filter((given) => given === particle).length + Number(hasCase(clause, particle)) > 1
  return isDoubled('を') || (cases.given.includes('が') && isDoubled('が')) ? 'genitive' : cases
}

const withFocus = (particle: string, focus: string) =>
  focus && /^[がを]$/.test(particle) ? focus : particle + focus

function particleFor(clause: Clause, { phrase, role }: Complement, all: Complement[]): string | undefined {
  const { frame, voice, needsSubject } = clause
  const actor = actorOf(phrase, clause.grammar)
  switch (role) {
    case 'genitive':
      return genitiveParticle(clause, actor, all)
    case 'target':
      return targetParticle(clause, actor)
    case 'means':
      if (voice === 'passive') return 'によって'
      return actor || voice === 'benefactive' ? undefined : 'によって'
    case 'source':
      return needsSubject && voice === 'active' && actor && !frame.standsAlone ? 'が' : 'から'
    case 'partner':
      return frame.target === 'と' || frame.second === 'partner' || (actor && frame.second) ? 'と' : undefined
    case 'quotation':
      return frame.second || frame.target === 'を' || frame.target === 'に' ? 'と' : undefined
  }
}

function targetParticle({ frame, voice, needsSubject }: Clause, actor?: Actor): string | undefined {
  if (frame.second === 'place' || (frame.second === 'person' && actor)) return 'に'
  if (frame.target !== 'を') return frame.target === 'と' ? undefined : 'に'
  return needsSubject && voice === 'passive' ? 'が' : 'を'
}

function genitiveParticle(clause: Clause, actor: Actor | undefined, all: Complement[]): string | undefined {
  const { frame, voice, needsSubject, construction } = clause
  const object = frame.target === 'を' ? 'を' : undefined
  const mayBeAgent = actor !== undefined && (frame.second === 'person' || frame.genitive === 'agent')
  if (voice === 'causative') return object && actor && !frame.standsAlone && !frame.isFeeling ? 'に' : 'を'
  if (needsSubject && voice === 'passive') {
    if (!mayBeAgent) return object && 'が'
    return construction.isPassive ? undefined : frame.second ? 'から' : 'に'
  }
  if (voice === 'passive' || voice === 'benefactive') {
    const hasAgent =
      hasCase(clause, 'から') || all.some(({ role }) => role === 'source') || !!actorWith(clause, 'に')
    if (actor && !hasAgent) return hasCase(clause, 'に') && voice === 'passive' ? 'から' : 'に'
    if (frame.genitive === 'agent' && !hasAgent) return voice === 'passive' ? 'に' : object
    return frame.genitive === 'unclear' ? undefined : object
  }
  if (needsSubject && voice === 'active') {
    const isAgent = actor && !actorWith(clause, 'から')
    return frame.standsAlone || isAgent || (frame.genitive === 'agent' && !object) ? 'が' : object
  }
  // 計画の完成を見る has no other subject.
  if (construction.candidate.v === '見る' && frame.standsAlone) return 'が'
  if (mayBeAgent && (actor === 'body' || !object)) return undefined
  const isDone = DOING.test(construction.candidate.v)
  return object ?? (frame.genitive === 'agent' && isDone ? frame.target : undefined)
}

const actorWith = ({ others, grammar }: Clause, particle: string) =>
  others.find((phrase) => phrase.marker.replace(/[はも]$/, '') === particle && actorOf(phrase, grammar))

/** The に-phrase that the light verb aims at, as opposed to a time, a purpose or a manner. */
function goalOf(clause: Clause): Phrase | undefined {
  const goal = clause.others.find((phrase) => {
    const word = lastWord(phrase)
    if (!word || !/^に[はも]?$/.test(phrase.marker)) return false
    const isManner = [word.pos1, word.pos2].includes('形容動詞語幹') || phrase.particles[0]!.pos1 === '副詞化'
    const isAside =
      isManner ||
      isCircumstance(word) ||
      /^(時代|時期|期|末|初め|始め|機会|際|度|たび|毎|ごと|中心|前提|目的|目標|対象|もと|基|きっかけ|契機|機|理由|同時|一緒|一斉|実際|徐々|順|次|他|ほか)$/.test(
        word.normal,
      )
    return actorOf(phrase, clause.grammar) !== undefined || !isAside
  })
  const takesGoal = !DOING.test(clause.construction.candidate.v) && clause.construction.candidate.c !== 'に'
  return goal && (takesGoal || actorOf(goal, clause.grammar) === 'person') ? goal : undefined
}

function changeArguments(clause: Clause, cases: Cases): Obstacle | undefined {
  const change = (phrase: Phrase, particle: string) => {
    const focus = /[はも]$/.exec(phrase.marker)?.[0] ?? ''
    // A second は would read as the subject.
    cases.edits.push(
      replacing(
        phrase.particles,
        withFocus(particle, particle === 'を' && focus === 'は' && !clause.needsSubject ? '' : focus),
      ),
    )
    cases.given.push(particle)
  }
  const source = actorWith(clause, 'から')
  if (source && clause.needsSubject && clause.voice === 'active' && !clause.frame.standsAlone)
    change(source, 'が')
  const goal = goalOf(clause)
  const particle = goal && goalParticle(clause, cases.given)
  if (!goal || !particle) return undefined
  if (!cases.given.includes(particle)) change(goal, particle)
  else if (clause.voice !== 'causative' && actorOf(goal, clause.grammar)) return 'genitive'
  return undefined
}

/** Undefined where the goal keeps に. */
function goalParticle({ frame, voice, needsSubject }: Clause, given: string[]): string | undefined {
  const takesGoal = frame.second === 'person' || frame.second === 'place'
  if (voice === 'causative')
    return frame.target !== 'を' || frame.isFeeling || frame.standsAlone ? 'を' : undefined
  if (voice === 'potential' || voice === 'benefactive' || takesGoal) return undefined
  if (voice === 'passive') return needsSubject && frame.target === 'を' ? 'が' : undefined
  if (needsSubject && frame.standsAlone && !frame.isFeeling && !given.includes('が'))
    return frame.target === 'と' ? undefined : 'が'
  return frame.target === 'を' ? 'を' : undefined
}
