// What the learners share.
import type { SparseMatrix } from '../../algebra/sparse'
import { sum } from '../../collections'
import type { SoftLabels, SoftmaxSolver, Solution } from './softmax-solver'

/** What a learner is given. Classes are numbered from 0, and each has an example; weights are positive. */
export interface LearningTask {
  solver: SoftmaxSolver
  source: SparseMatrix
  classes: Int32Array
  weights: Float64Array
  classCount: number
  /** The rows to classify, in the source's columns. */
  target: SparseMatrix
  /** Fit closely at any size, as what one row changes would be lost in the error of a rough fit. */
  isClose?: boolean
}

/** A fitted softmax, with a target whose log odds are `scale` times the model's scores. */
export interface FittedSoftmax {
  labels: SoftLabels
  solution: Solution
  target: SparseMatrix
  scale: number
}

/** A learner's answers for a task's target: `classCount` probabilities for each row, row after row. */
export type ClassChances = Float64Array

export interface Fit {
  answers: ClassChances
  /** The answers had a source row, not the last of its class, been left out. It starts from this fit. */
  without: (row: number) => ClassChances
  /** What `without` can be estimated from, where the learner is a softmax. */
  fitted?: () => FittedSoftmax
}

export type Learner = (task: LearningTask) => Fit

/** Answers every row with the source's proportions of the classes, so the most frequent one wins. */
export function fitMajority({ classes, weights, classCount, target }: LearningTask): Fit {
  const answersBy = (rowWeights: Float64Array) => {
    const totals = new Float64Array(classCount)
    for (const [row, weight] of rowWeights.entries()) totals[classes[row]!]! += weight
    const total = sum(totals)
    return Float64Array.from(
      { length: target.rows * classCount },
      (_, at) => totals[at % classCount]! / total,
    )
  }
  return { answers: answersBy(weights), without: (row) => answersBy(weights.with(row, 0)) }
}

/** Past this many rows some answer is always near a tie, and the last digits would take hours. */
export const EXACT_ROWS = 20_000
export const LARGE_TOLERANCE = 0.1
/** For `isClose`: the fit that others start from, and those others. */
export const CLOSE_TOLERANCES = { start: 2e-4, refit: 1e-3 }

export interface Tolerances {
  first: number
  last: number
  /** How far a score may be from its exact value, in multiples of the tolerance that it was fitted to. */
  doubt: number
}

/**
 * Fits more and more closely until no answer is in doubt, so labels are those of the exact solution at a
 * fraction of its cost. `fitTo` goes on from where it stopped, and returns how near a tie the nearest answer is.
 */
export function refineUntilSure(
  rows: number,
  { first, last, doubt }: Tolerances,
  fitTo: (tolerance: number) => number,
): void {
  if (rows > EXACT_ROWS) return void fitTo(LARGE_TOLERANCE)
  for (let tolerance = first; ;) {
    const needed = fitTo(tolerance) / doubt
    if (needed > tolerance || tolerance <= last) return
    tolerance = Math.max(last, tolerance / 10, 0.7 * needed)
  }
}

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
