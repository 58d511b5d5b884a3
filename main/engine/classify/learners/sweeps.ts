// What the two coordinate methods share.
import { sum } from '../../collections'

/**
 * An unpenalised intercept makes the dual variables sum to zero. That is held by an augmented Lagrangian, and
 * this is its penalty. It grows where the costs are so small that the intercept would otherwise creep.
 */
export const stiffnessFor = (costs: Iterable<number>) => Math.max(1, 10 / sum(costs))

/**
 * Shuffles the first `count` rows in place, as a fixed order is many times slower. The order affects only
 * speed, so the cheapest generator will do. Returns its next state.
 */
export function shuffleFirst(rows: Int32Array, count: number, state: number): number {
  for (let at = count - 1; at > 0; at--) {
    state = (Math.imul(state, 1664525) + 1013904223) | 0
    const other = ((state >>> 8) * (at + 1) * 2 ** -24) | 0
    const row = rows[at]!
    rows[at] = rows[other]!
    rows[other] = row
  }
  return state
}
