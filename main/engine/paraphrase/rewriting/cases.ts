import type { Token } from '../../text/tokens'
import { actorWith, type Clause, goalOf, hasCase } from './clause'
import type { Edit } from './edits'
import type { Complement } from './modifiers'
import type { Obstacle } from './obstacles'
import { complementParticle, goalParticle, sourceBecomesSubject } from './particles'
import { actorOf, type Phrase, replacing } from './phrases'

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
