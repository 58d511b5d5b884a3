import { range } from '../../collections'
import { DualSoftmax, hardShares } from './dual-softmax'
import { adaptToTarget } from './label-shift'
import type { Answers, Fit, Task } from './task'

const COST = 100
/** Each is tried in turn, until no target row is so near a tie that its label is in doubt. */
const TOLERANCES = [1e-2, 1e-3, 1e-4, 1e-5]
const DOUBT = 5
/** Past this many rows some target is always near a tie, and settling it is not worth the time. */
const EXACT_ROWS = 20_000
const LARGE_TOLERANCE = 0.1

/** Softmax regression on rows of length 1, corrected for the target's proportions of the labels. */
export function fitDefault({ source, classes, weights, classCount, target }: Task): Fit {
  const labels = {
    source,
    classCount,
    shares: hardShares(classes, classCount),
    costs: weights.map((weight) => COST * weight),
  }
  const everyRow = Int32Array.from(range(source.rows))

  const settle = (model: DualSoftmax, rows: Int32Array): Answers => {
    const classWeights = new Float64Array(classCount)
    for (const row of rows) classWeights[classes[row]!]! += weights[row]!
    const answers = new Float64Array(target.rows * classCount)
    for (const tolerance of rows.length > EXACT_ROWS ? [LARGE_TOLERANCE] : TOLERANCES) {
      model.train(rows, tolerance)
      for (let row = 0; row < target.rows; row++) model.predict(target, row, answers)
      if (narrowestLead(adaptToTarget(answers, classWeights), classCount) > DOUBT * tolerance) break
    }
    return answers
  }

  const model = new DualSoftmax(labels)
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
