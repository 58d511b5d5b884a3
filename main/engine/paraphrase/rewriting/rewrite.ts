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
  if (!takesVoice(clause)) return 'voice'
  const cases = assignCases(clause, modifiers.complements)
  if (isObstacle(cases)) return cases

  // Only the は that comes with a negation can go without loss: 調査は行わない.
  const { focus, nounPhrase, verbPhrase, candidate } = construction
  const canDropFocus =
    focus === '' || (focus === 'は' && predicate.isNegative && verbPhrase === nounPhrase + 1)
  if (!cases.keepsFocus && !canDropFocus) return 'focus'
  // 説明があった does not say who explained, and 説明した would.
  const lacksAgent = needsAgent(clause) && !cases.hasNewSubject
  if (lacksAgent && candidate.v === 'ある' && form === 'する') return 'voice'
  return {
    edits: [...modifiers.edits, ...cases.edits, ...predicate.edits],
    isAwkward: predicate.isAwkward || lacksAgent,
  }
}

/** 注目が集まる can become 注目される, but 対応が行われる has no subject to give 対応される. */
function takesVoice({ voice, frame, construction }: Clause): boolean {
  if (voice !== 'passive') return true
  return frame.target === 'を' || (frame.target === 'に' && !frame.standsAlone && !construction.isPassive)
}

const needsAgent = ({ needsSubject, voice, frame }: Clause) =>
  needsSubject &&
  voice === 'active' &&
  !frame.standsAlone &&
  !(frame.target === 'に' && frame.genitive === 'agent')
