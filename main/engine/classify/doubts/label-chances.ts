import { sum } from '../../collections'
import { compactRows, normaliseRows, withGroupColumns } from '../algebra/sparse'
import { rowOf } from '../algebra/vectors'
import type { Example } from '../instance'
import { hardShares, softLabels } from '../learners/dual-softmax'
import { outOfFold } from '../learners/out-of-fold'
import type { Answers } from '../learners/task'
import type { Problem } from '../problem'
import { labelOdds, noiseRate, observe } from './label-noise'

/** The first pass is wary of every label. The second can trust them more, as the first has softened them. */
const FIRST_COST = 9
const SECOND_COST = 18
/** Training on noisy labels flattens the probabilities, and this power undoes it. */
const SHARPENING = 1.5
/** Lets each domain have its own proportions of the labels. */
const DOMAIN_VALUE = 0.2

export interface Labelled {
  examples: readonly Example[]
  classes: Int32Array
  classCount: number
  /** Equal for examples with the same text and span. */
  keys: readonly number[]
}

/** The chances of each class for each example, judged by its text and the other examples' labels. */
export function labelChances(
  problem: Problem,
  { examples, classes, classCount, keys }: Labelled,
  seed: number,
  onProgress?: (fraction: number) => void,
): Answers {
  const rows = examples.map(({ row }) => row)
  const domains = rows.map((row) => problem.instances[row]!.domain ?? '')
  const source = normaliseRows(
    withGroupColumns(compactRows(problem.richFeatures, rows), domains, DOMAIN_VALUE),
  )
  const runPass = (pass: number, shares: Float64Array, cost: number) => {
    const costs = Float64Array.from(examples, ({ weight }) => weight * cost)
    return outOfFold(softLabels(source, shares, costs), keys, 2 * seed + pass, (done) =>
      onProgress?.((pass + done) / 2),
    )
  }

  const softened = runPass(0, hardShares(classes, classCount), FIRST_COST)
  for (const row of classes.keys()) sharpen(rowOf(softened, row, classCount))
  const odds = labelOdds(noiseRate(softened, classes, classCount), classCount)
  for (const [row, label] of classes.entries()) observe(rowOf(softened, row, classCount), label, odds)
  return runPass(1, softened, SECOND_COST)
}

function sharpen(chances: Float64Array): void {
  for (let k = 0; k < chances.length; k++) chances[k]! **= SHARPENING
  const total = sum(chances)
  for (let k = 0; k < chances.length; k++) chances[k]! /= total
}
