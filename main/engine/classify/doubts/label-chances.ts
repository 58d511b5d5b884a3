import { compactRows, normaliseRows, withGroupColumns } from '../algebra/sparse'
import { rowOf } from '../../algebra/vectors'
import type { Example } from '../instance'
import { hardShares, softLabels } from '../learners/dual-softmax'
import { outOfFold } from '../learners/out-of-fold'
import type { Problem } from '../problem'
import { calibrate, type Calibrated, observe } from './label-noise'

/** The first pass is wary of every label. The second can trust them more, as the first has softened them. */
const FIRST_COST = 5
const SECOND_COST = 10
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
): Calibrated {
  const rows = examples.map(({ row }) => row)
  const domains = rows.map((row) => problem.instances[row]!.domain ?? '')
  const source = normaliseRows(
    withGroupColumns(compactRows(problem.richFeatures, rows), domains, DOMAIN_VALUE),
  )
  const runPass = (pass: number, shares: Float64Array, cost: number) => {
    const costs = Float64Array.from(examples, ({ weight }) => weight * cost)
    const report = (done: number) => onProgress?.((pass + done) / 2)
    return calibrate(
      outOfFold(softLabels(source, shares, costs), keys, 2 * seed + pass, report),
      classes,
      classCount,
    )
  }

  const { answers: softened, odds } = runPass(0, hardShares(classes, classCount), FIRST_COST)
  for (let row = 0; row < classes.length; row++)
    observe(rowOf(softened, row, classCount), classes[row]!, odds)
  return runPass(1, softened, SECOND_COST)
}
