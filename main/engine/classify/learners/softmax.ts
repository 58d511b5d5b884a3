import { softmax } from '../../algebra/vectors'
import { range, sum } from '../../collections'
import {
  type ClassChances,
  CLOSE_TOLERANCES,
  EXACT_ROWS,
  type Fit,
  type LearningTask,
  refineUntilSure,
  type Tolerances,
} from './learner'
import { hardShares, type SoftmaxModel } from './softmax-solver'

interface SoftmaxSettings {
  /** C: minimises ½|W|² − C Σ weightᵢ log P(classᵢ | xᵢ). */
  cost: number
  /** Intercepts are not penalised. */
  hasIntercept: boolean
  /** The share of each label that is spread over all the classes. */
  smoothing?: number
  tolerances?: Tolerances
  /** Changes the answers in place, given each class's weight in the source. */
  correct?: (answers: ClassChances, classWeights: Float64Array) => void
}

const TOLERANCES = { first: 0.02, last: 1e-5, doubt: 8 }

/** The paper's maximum entropy classifier. */
export const fitMaxent = (task: LearningTask) => fitSoftmax(task, { cost: 1, hasIntercept: true })

/** For spans. It takes rows of length 1, which have a constant among their features. */
export const fitDefault = (task: LearningTask) =>
  fitSoftmax(task, { cost: 200, hasIntercept: false, smoothing: 0.03, correct: adaptToTarget })

export function fitSoftmax(
  { solver, source, classes, weights, classCount, target, isClose }: LearningTask,
  { cost, hasIntercept, smoothing = 0, tolerances = TOLERANCES, correct }: SoftmaxSettings,
): Fit {
  const costs = weights.map((weight) => cost * weight)
  const shares = hardShares(classes, classCount).map(
    (share) => (1 - smoothing) * share + smoothing / classCount,
  )
  const labels = { source, classCount, shares, costs, hasIntercept }

  const settle = (model: SoftmaxModel, rows: Int32Array, closeTolerance: number): ClassChances => {
    const classWeights = new Float64Array(classCount)
    for (const row of rows)
      for (let k = 0; k < classCount; k++) classWeights[k]! += weights[row]! * shares[row * classCount + k]!
    const answers = new Float64Array(target.rows * classCount)
    const fitTo = (tolerance: number) => {
      const logits = model.train(rows, tolerance).logitsOf(target)
      for (let first = 0; first < logits.length; first += classCount)
        softmax(logits, answers, first, classCount)
      correct?.(answers, classWeights)
      return narrowestLead(answers, classCount)
    }
    if (isClose && rows.length > EXACT_ROWS) fitTo(closeTolerance)
    else refineUntilSure(rows.length, tolerances, fitTo)
    return answers
  }

  const model = solver.start(labels)
  const everyRow = Int32Array.from(range(source.rows))
  const answers = settle(model, everyRow, CLOSE_TOLERANCES.start)
  const solution = model.solution()
  return {
    answers,
    without(row) {
      const others = everyRow.filter((other) => other !== row)
      return settle(solver.start(labels).resume(solution, others), others, CLOSE_TOLERANCES.refit)
    },
    fitted: () => ({ labels, solution, target, scale: 1 }),
  }
}

/** The smallest log odds of a row's best class against its second best. */
function narrowestLead(answers: ClassChances, classCount: number): number {
  let narrowest = Infinity
  for (let first = 0; first < answers.length; first += classCount) {
    let best = 0
    let second = 0
    for (let at = first; at < first + classCount; at++) {
      second = Math.max(second, Math.min(best, answers[at]!))
      best = Math.max(best, answers[at]!)
    }
    narrowest = Math.min(narrowest, best / second)
  }
  return Math.log(narrowest)
}

const ROUNDS = 15
/** The share of the estimate that comes from the source's proportions, flattened by a square root. */
const FLAT_SHARE = 0.3
/** A target of fewer rows than this says little about its proportions, and mostly keeps the source's. */
export const PRIOR_ROWS = 5
/** Below 1 because regularised probabilities carry less of the source's proportions than true ones would. */
const STRENGTH = 0.8

/**
 * Domains differ most in how often each label occurs. This estimates the target's proportions from the
 * answers themselves, by a damped form of the EM of Saerens et al., and corrects the answers in place.
 */
export function adaptToTarget(
  answers: ClassChances,
  classWeights: Float64Array,
  { flatShare = FLAT_SHARE, priorRows = PRIOR_ROWS } = {},
): void {
  const classCount = classWeights.length
  const rows = answers.length / classCount
  const prior = proportions(classWeights)
  const flat = proportions(classWeights.map(Math.sqrt))
  let factors = prior.map(() => 1)
  for (let round = 0; round < ROUNDS; round++) {
    const counts = expectedCounts(answers, factors)
    factors = prior.map((share, k) => {
      const count = (1 - flatShare) * counts[k]! + flatShare * rows * flat[k]! + priorRows * share
      return (count / (rows + priorRows) / share) ** STRENGTH
    })
  }
  for (let first = 0; first < answers.length; first += classCount) {
    const total = weighedTotal(answers, first, factors)
    for (let k = 0; k < classCount; k++) answers[first + k] = (answers[first + k]! * factors[k]!) / total
  }
}

function proportions(amounts: Float64Array): Float64Array {
  const total = sum(amounts)
  return amounts.map((amount) => amount / total)
}

function weighedTotal(answers: ClassChances, first: number, factors: Float64Array): number {
  let total = 0
  for (let k = 0; k < factors.length; k++) total += answers[first + k]! * factors[k]!
  return total
}

/** How many rows each class would get, were its probabilities multiplied by its factor. */
function expectedCounts(answers: ClassChances, factors: Float64Array): Float64Array {
  const counts = new Float64Array(factors.length)
  for (let first = 0; first < answers.length; first += factors.length) {
    const scale = 1 / weighedTotal(answers, first, factors)
    for (let k = 0; k < factors.length; k++) counts[k]! += scale * answers[first + k]!
  }
  return counts.map((count, k) => count * factors[k]!)
}
