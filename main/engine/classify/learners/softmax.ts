import { range } from '../../collections'
import { DualSoftmax, hardShares, softLabels } from './dual-softmax'
import { adaptToTarget } from './label-shift'
import { refineUntilSure, type Tolerances } from './refine'
import type { Answers, Fit, Task } from './task'

interface SoftmaxSettings {
  /** C: minimises ½|W|² − C Σ weightᵢ log P(classᵢ | xᵢ). */
  cost: number
  /** Intercepts are not penalised. */
  hasIntercept: boolean
  /** The share of each label that is spread over all the classes. */
  smoothing?: number
  tolerances?: Tolerances
  /** Changes the answers in place, given each class's weight in the source. */
  correct?: (answers: Answers, classWeights: Float64Array) => void
}

const TOLERANCES = { first: 0.02, last: 1e-5, doubt: 8 }

/** The paper's maximum entropy classifier. */
export const fitMaxent = (task: Task) => fitSoftmax(task, { cost: 1, hasIntercept: true })

/** For rows of length 1, which have a constant among their features. */
export const fitDefault = (task: Task) =>
  fitSoftmax(task, { cost: 200, hasIntercept: false, smoothing: 0.03, correct: adaptToTarget })

export function fitSoftmax(
  { source, classes, weights, classCount, target }: Task,
  { cost, hasIntercept, smoothing = 0, tolerances = TOLERANCES, correct }: SoftmaxSettings,
): Fit {
  const costs = weights.map((weight) => cost * weight)
  const shares = hardShares(classes, classCount).map(
    (share) => (1 - smoothing) * share + smoothing / classCount,
  )
  const labels = softLabels(source, shares, costs, hasIntercept)

  const settle = (model: DualSoftmax, rows: Int32Array): Answers => {
    const classWeights = new Float64Array(classCount)
    for (const row of rows)
      for (let k = 0; k < classCount; k++) classWeights[k]! += weights[row]! * shares[row * classCount + k]!
    const answers = new Float64Array(target.rows * classCount)
    refineUntilSure(rows.length, tolerances, (tolerance) => {
      model.train(rows, tolerance)
      for (let row = 0; row < target.rows; row++) model.predict(target, row, answers)
      correct?.(answers, classWeights)
      return narrowestLead(answers, classCount)
    })
    return answers
  }

  const model = new DualSoftmax(labels)
  const everyRow = Int32Array.from(range(source.rows))
  return {
    answers: settle(model, everyRow),
    without: (row) =>
      settle(
        new DualSoftmax(labels, model).forget(row),
        everyRow.filter((other) => other !== row),
      ),
  }
}

/** The smallest log odds of a row's best class against its second best. */
function narrowestLead(answers: Answers, classCount: number): number {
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
