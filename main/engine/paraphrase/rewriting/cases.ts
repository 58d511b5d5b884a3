/** Which particle each kind of phrase takes with the new verb. Undefined means that the verb has no place for it. */
import type { Token } from '../../text/tokens'
import { patternKey } from '../items'
import { actorWith, type Clause, goalOf, hasCase } from './clause'
import type { Edit } from './edits'
import type { Complement } from './modifiers'
import type { Obstacle } from './obstacles'
import { type Actor, actorOf, lastWord, type Phrase, replacing } from './phrases'

/** 知事から説明がある → 知事が説明する */
export const sourceBecomesSubject = ({ needsSubject, voice, frame }: Clause) =>
  needsSubject && voice === 'active' && !frame.standsAlone

export function complementParticle(
  clause: Clause,
  { phrase, role }: Complement,
  all: Complement[],
): string | undefined {
  const { frame, voice, needsSubject } = clause
  const actor = actorOf(phrase, clause.grammar)
  switch (role) {
    case 'genitive':
      return genitiveParticle(clause, phrase, all)
    case 'target':
      if (frame.second === 'place' || (frame.second === 'person' && actor)) return 'に'
      if (needsSubject && voice === 'passive') return 'が'
      return frame.target === 'と' ? undefined : (frame.target ?? 'に')
    case 'means':
      return voice === 'passive' || (!actor && voice !== 'benefactive') ? 'によって' : undefined
    case 'source':
      return actor && sourceBecomesSubject(clause) ? 'が' : 'から'
    case 'partner':
      return frame.target === 'と' || frame.second === 'partner' || (actor && frame.second !== 'place')
        ? 'と'
        : undefined
    case 'quotation':
      return frame.second || frame.genitive || clause.grammar.is('thinking', clause.construction.candidate.n)
        ? 'と'
        : undefined
  }
}

function genitiveParticle(clause: Clause, phrase: Phrase, all: Complement[]): string | undefined {
  const { frame, voice, needsSubject, construction } = clause
  const actor = actorOf(phrase, clause.grammar)
  // 作業の邪魔になる, 秋の香りがする
  if (/^(になる|となる|がする)$/.test(patternKey(construction.candidate))) return undefined
  if (frame.genitive === 'goal' && !actor) return 'に'
  if (voice === 'causative') return causeeParticle(clause, actor)
  if (needsSubject && voice !== 'potential') return subjectParticle(clause, actor)
  if (voice !== 'passive' && voice !== 'benefactive') return objectParticle(clause, actor)
  return receivedParticle(clause, actor !== undefined || lastWord(phrase)?.pos2 === '地域', all)
}

const objectOf = ({ frame }: Clause) => (frame.target === 'を' ? 'を' : undefined)

/** Someone before a noun of telling or reacting is usually the one who does it: 市長の説明. */
const isLikelyAgent = ({ frame }: Clause, actor?: Actor) =>
  actor !== undefined && (frame.second === 'person' || frame.genitive === 'agent')

/** 品質の向上を図る → 品質を向上させる; 住民の理解を促す → 住民に理解させる. */
function causeeParticle(clause: Clause, actor?: Actor): string | undefined {
  const { frame } = clause
  if (actor) return frame.target === 'を' && !frame.standsAlone && !takesCauseeAsObject(clause) ? 'に' : 'を'
  return frame.standsAlone || frame.target === 'を' ? 'を' : undefined
}

function takesCauseeAsObject({ frame, construction, grammar }: Clause): boolean {
  const needsObject = frame.target === 'を' && !frame.standsAlone && frame.genitive !== 'agent'
  return frame.isFeeling ?? (!needsObject && grammar.is('causing', construction.candidate.v))
}

/** 人口の減少が続く → 人口が減少しつづける; 設備の点検が行われる → 設備が点検される. */
function subjectParticle(clause: Clause, actor?: Actor): string | undefined {
  const { frame, voice, construction } = clause
  if (voice === 'active') {
    if (actor) return actorWith(clause, 'から') ? objectOf(clause) : 'が'
    if (frame.target === 'に') return frame.isEffect && 'が'
    // 投資の動きがある tells of a move to invest.
    const undergoes = frame.standsAlone && frame.target !== 'と' && construction.verb !== '動く'
    return undergoes ? 'が' : objectOf(clause)
  }
  if (!isLikelyAgent(clause, actor)) return objectOf(clause) && 'が'
  return construction.isPassive ? undefined : frame.second ? 'から' : 'に'
}

/** 市長の許可を受ける → 市長に許可される; 補助金の交付を受ける → 補助金を交付される. */
function receivedParticle(clause: Clause, canAct: boolean, all: Complement[]): string | undefined {
  const { frame, voice } = clause
  const hasAgent =
    all.some(({ role }) => role === 'source') || actorWith(clause, 'から') || actorWith(clause, 'に')
  if (!hasAgent && (canAct || (frame.genitive === 'agent' && voice === 'passive'))) return 'に'
  return frame.genitive === 'unclear' ? undefined : objectOf(clause)
}

/** 事故の調査を行う → 事故を調査する; 災害の対応を行う → 災害に対応する. */
function objectParticle(clause: Clause, actor?: Actor): string | undefined {
  const { frame, construction, grammar } = clause
  // 計画の完成を見る has no other subject.
  if (construction.candidate.v === '見る' && frame.standsAlone) return 'が'
  // A person can be helped or introduced, but hardly explained.
  const takesPerson = frame.target === 'を' && (!frame.second || /^(紹介|案内|推薦)/.test(construction.verb))
  if (isLikelyAgent(clause, actor) && !(actor === 'person' && takesPerson)) return undefined
  const isAimed = frame.genitive === 'agent' && grammar.is('doing', construction.candidate.v)
  return objectOf(clause) ?? (isAimed ? frame.target : undefined)
}

/** The new particle of the light verb's に-phrase; undefined where it keeps に. */
export function goalParticle(clause: Clause, hasSubject: boolean): string | undefined {
  const { frame, voice, needsSubject } = clause
  if (voice === 'causative') return takesCauseeAsObject(clause) ? 'を' : undefined
  if (voice === 'potential' || voice === 'benefactive') return undefined
  if (frame.second === 'person' || frame.second === 'place') return undefined
  if (voice === 'passive') return needsSubject ? 'が' : undefined
  const isChanged = frame.standsAlone && !frame.isFeeling && frame.target !== 'と'
  return needsSubject && isChanged && !hasSubject ? 'が' : objectOf(clause)
}

/** The particle that replaces some words. */
interface Marking {
  words: Token[]
  particle: string
  /** は or も. */
  focus: string
}

export interface Cases {
  edits: Edit[]
  /** The new verb has a subject that the light verb did not have. */
  hasNewSubject: boolean
  /** The noun's は or も found a new place. */
  keepsFocus: boolean
}

/** Gives the noun's complements their case, and changes that of the other arguments where the verb needs it. */
export function assignCases(clause: Clause, complements: Complement[]): Cases | Obstacle {
  const markings: Marking[] = []
  for (const complement of complements) {
    const particle = complementParticle(clause, complement, complements)
    if (!particle) return 'genitive'
    markings.push({ words: complement.link, particle, focus: '' })
  }
  const count = (particle: string) => markings.filter((marking) => marking.particle === particle).length
  const source = sourceBecomesSubject(clause) && actorWith(clause, 'から')
  if (source) markings.push(remarked(source, 'が'))
  // What stands before a quotation may be part of it.
  const goal = complements.some(({ role }) => role === 'quotation') ? undefined : goalOf(clause)
  const particle = goal && goalParticle(clause, count('が') > 0)
  if (goal && particle && count(particle) === 0) markings.push(remarked(goal, particle))
  // 患者に歯の治療を行う has two objects. A causee can keep に.
  else if (goal && particle && clause.voice !== 'causative' && actorOf(goal, clause.grammar))
    return 'genitive'
  if (['を', 'が'].some((one) => count(one) > 0 && count(one) + Number(hasCase(clause, one)) > 1))
    return 'genitive'

  const focused = markings.find((marking) => marking.particle !== 'と' && marking.focus === '')
  if (focused) focused.focus = clause.construction.focus
  return { edits: markings.map(editOf), hasNewSubject: count('が') > 0, keepsFocus: focused !== undefined }
}

function remarked({ particles, marker }: Phrase, particle: string): Marking {
  const focus = /[はも]$/.exec(marker)?.[0] ?? ''
  // An object with は would read as the subject.
  return { words: particles, particle, focus: particle === 'を' && focus === 'は' ? '' : focus }
}

const editOf = ({ words, particle, focus }: Marking) =>
  replacing(words, focus && /^[がを]$/.test(particle) ? focus : particle + focus)
