import { assignCases } from './cases'
import { type Clause, clauseOf } from './clause'
import type { Construction } from './constructions'
import type { Edit } from './edits'
import type { Grammar } from './grammar'
import { readModifiers } from './modifiers'
import { isObstacle, type Obstacle } from './obstacles'
import { rewritePredicate } from './predicate'
import { shapeObstacle } from './shape'

export interface Rewriting {
  edits: Edit[]
  /** Grammatical, but another form would read better. */
  isAwkward: boolean
}

/** The edits that give a construction's verb a form, or what stands in the way. It does not judge the form. */
export function rewriteConstruction(
  construction: Construction,
  form: string,
  grammar: Grammar,
): Rewriting | Obstacle {
  const modifiers = shapeObstacle(construction, grammar) ?? readModifiers(construction, grammar)
  if (isObstacle(modifiers)) return modifiers
  const predicate = rewritePredicate(construction, form)
  if (isObstacle(predicate)) return predicate
  const clause = clauseOf(construction, modifiers.first, predicate.voice, grammar)
  if (!takesVoice(clause, modifiers.complements.length > 0)) return 'voice'
  const cases = assignCases(clause, modifiers.complements)
  if (isObstacle(cases)) return cases

  // Only the は that comes with a negation can go without loss: 調査は行わない.
  const { focus, nounPhrase, verbPhrase, candidate } = construction
  const canDropFocus =
    focus === '' || (focus === 'は' && predicate.isNegative && verbPhrase === nounPhrase + 1)
  if (!cases.keepsFocus && !canDropFocus) return 'focus'
  // 説明があった does not say who explained, and 説明した would.
  const lacksAgent = needsAgent(clause) && !cases.hasNewSubject
  if (lacksAgent && candidate.v !== 'する' && (form === 'する' || !clause.frame.target)) return 'voice'
  return {
    edits: [...modifiers.edits, ...cases.edits, ...predicate.edits],
    isAwkward: predicate.isAwkward || lacksAgent,
  }
}

/** 配慮がなされる can become 配慮される, but 災害への対応が行われる has no passive that keeps 災害. */
function takesVoice({ voice, frame, needsSubject, construction }: Clause, hasComplement: boolean): boolean {
  if (voice !== 'passive') return true
  // 景気の回復を受ける reacts to a change, and nothing is done to its subject.
  if (frame.target === 'を') return needsSubject || !frame.standsAlone
  return frame.target === 'に' && !frame.standsAlone && !(construction.isPassive && hasComplement)
}

const needsAgent = ({ needsSubject, voice, frame }: Clause) =>
  needsSubject && voice === 'active' && !frame.standsAlone && !frame.isEffect
