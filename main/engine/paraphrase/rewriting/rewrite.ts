import { assignCases, type Cases } from './cases'
import { type Clause, clauseOf, isOutcome } from './clause'
import { type Compound, compoundsOf } from './compounds'
import type { Construction } from './constructions'
import type { Edit } from './edits'
import type { Grammar } from './grammar'
import { type Modifiers, readModifiers } from './modifiers'
import { isObstacle, type Obstacle } from './obstacles'
import { type Predicate, rewritePredicate } from './predicate'
import { shapeObstacle } from './shape'

/** The edits of a rewrite, with each decision that led to them. */
export interface Rewriting {
  edits: Edit[]
  compound: Compound
  modifiers: Modifiers
  predicate: Predicate
  clause: Clause
  cases: Cases
  /** The new verb needs a doer that the sentence does not name. */
  lacksAgent: boolean
}

/**
 * Reads a construction once, for any number of forms. The function that it gives lists each way to put the verb in
 * a form, the likeliest first, or what stands in the way. There are several only for a compound. It does not judge
 * the form.
 */
export function waysToRewrite(
  construction: Construction,
  grammar: Grammar,
): (form: string) => Rewriting[] | Obstacle {
  const obstacle = shapeObstacle(construction, grammar)
  if (obstacle) return () => obstacle
  const readings = compoundsOf(construction, grammar).map((compound) => ({
    compound,
    modifiers: readModifiers(construction, compound, grammar),
  }))
  return (form) => {
    const results = readings.map(({ compound, modifiers }) =>
      isObstacle(modifiers) ? modifiers : rewriteWith(construction, compound, modifiers, form, grammar),
    )
    const ways = results.filter((result) => typeof result !== 'string')
    return ways.length > 0 ? ways : (results.find(isObstacle) ?? 'compound')
  }
}

function rewriteWith(
  construction: Construction,
  compound: Compound,
  modifiers: Modifiers,
  form: string,
  grammar: Grammar,
): Rewriting | Obstacle {
  const predicate = rewritePredicate(construction, compound.bound, form, grammar.frameOf(construction.verb))
  if (isObstacle(predicate)) return predicate
  const clause = clauseOf(construction, modifiers.first, predicate.voice, grammar)
  if (!takesVoice(clause, modifiers.complements.length > 0)) return 'voice'
  const cases = assignCases(clause, modifiers.complements)
  if (isObstacle(cases)) return cases

  // Only the は that comes with a negation can go without loss: 調査は行わない.
  const { focus, nounPhrase, verbPhrase, candidate } = construction
  const canDropFocus =
    focus === '' || (focus === 'は' && predicate.isNegative && verbPhrase === nounPhrase + 1)
  if (!cases.markings.some((marking) => marking.takesFocus) && !canDropFocus) return 'focus'
  // 説明があった does not say who explained, and 説明した would.
  const lacksAgent = needsAgent(clause) && !cases.markings.some(({ particle }) => particle === 'が')
  // 橋の建設が始まる → 橋が建設されはじめる
  const passive = form.replace(/し(?=つづける$|はじめる$|だす$)/, 'され').replace(/\+する$/, '+される')
  if (lacksAgent && passive !== form && clause.frame.target === 'を' && candidate.v !== '深まる')
    return rewriteWith(construction, compound, modifiers, passive, grammar)
  if (lacksAgent && candidate.v !== 'する' && (form === 'する' || !clause.frame.target)) return 'voice'
  const edits = [...modifiers.edits, ...cases.edits, ...predicate.edits]
  return { edits, compound, modifiers, predicate, clause, cases, lacksAgent }
}

/** 配慮がなされる can become 配慮される, but 災害への対応が行われる has no passive that keeps 災害. */
function takesVoice(clause: Clause, hasComplement: boolean): boolean {
  const { voice, frame, needsSubject, construction } = clause
  if (voice !== 'passive') return true
  // 景気の回復を受ける reacts to a change, and nothing is done to its subject.
  if (frame.target === 'を') return needsSubject || !frame.standsAlone || isOutcome(clause)
  if (frame.target === 'と') return construction.isPassive && !hasComplement
  return frame.target === 'に' && !frame.standsAlone && !(construction.isPassive && hasComplement)
}

const needsAgent = ({ needsSubject, voice, frame }: Clause) =>
  needsSubject && voice === 'active' && !frame.standsAlone && !frame.isEffect
