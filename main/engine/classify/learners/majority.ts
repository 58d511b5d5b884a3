import { sum } from '../../collections'
import type { Fit, Task } from './task'

/** Answers every row with the source's proportions of the classes, so the most frequent one wins. */
export function fitMajority({ classes, weights, classCount, target }: Task): Fit {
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
