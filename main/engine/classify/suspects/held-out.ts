// What the built-in model says of each example without having seen it.
import { compactRows, normaliseRows, type SparseMatrix, withGroupColumns } from '../../algebra/sparse'
import { addScaled, argmax } from '../../algebra/vectors'
import { rowsOf, type TrainingExample } from '../instance'
import { answerFold, foldsOf, MANY_CLASSES, usualFolds, withCopiesPooled } from '../learners/folds'
import { hardShares, type SoftLabels } from '../learners/softmax-solver'
import { bestView, plainView, textCostFactor } from '../learners/text-views'
import type { Problem } from '../problem'
import { fitNoise, observe, trueChances, withoutCopies } from './noise-model'

/** The first pass is wary of every label. The second can trust them more, as the first has softened them. */
const FIRST_COST = 5
const SECOND_COST = 10
/** Lets each domain have its own proportions of the labels. */
const DOMAIN_VALUE = 0.2
/** A pass divides the rows into folds again until it has answered about this many, since small sets vary most. */
const ROWS_A_PASS = 6000
const MOST_REPEATS = 5
/** Beyond this many features, a row counts as more than one. */
const CHEAP_FEATURES = 150

export interface Labelled {
  examples: readonly TrainingExample[]
  classes: Int32Array
  classCount: number
  /** Equal for examples with the same text and span. */
  keys: readonly number[]
}

export interface HeldOutOptions {
  /** Learned from in place of the texts. */
  embeddings?: SparseMatrix
  /** The labels of these rows are sure. */
  confirmed?: ReadonlySet<number>
  jobSize?: number
  seed?: number
  onProgress?: (fraction: number) => void
}

/** Each example's logits, judged by its text and the other examples' labels, as a mean over repeated folds. */
export function heldOutLogits(
  problem: Problem,
  { examples, classes, classCount, keys }: Labelled,
  { confirmed, jobSize = examples.length, seed = 0, onProgress, embeddings }: HeldOutOptions,
): Float64Array {
  const rows = rowsOf(examples)
  const domains = rows.map((row) => problem.instances[row]!.domain ?? '')
  const source = normaliseRows(
    withGroupColumns(compactRows(embeddings ?? problem.richFeatures, rows), domains, DOMAIN_VALUE),
  )
  const isText = !embeddings && !problem.hasSpans
  const labelsAt = (shares: Float64Array, cost: number) => {
    const factor = cost * (isText ? textCostFactor(classCount) : 1)
    const costs = Float64Array.from(examples, ({ weight }) => weight * factor)
    return withCopiesPooled({ source, classCount, shares, costs }, keys)
  }
  const given = labelsAt(hardShares(classes, classCount), FIRST_COST)
  const view =
    isText && classCount <= MANY_CLASSES ? bestView(problem.solver, given, classes, keys).view : plainView
  const count = usualFolds(rows.length)
  const rowSize = source.starts[source.rows]! / source.rows
  const work = jobSize * Math.max(1, classCount / MANY_CLASSES) * Math.max(1, rowSize / CHEAP_FEATURES)
  const repeats = Math.min(MOST_REPEATS, Math.ceil(ROWS_A_PASS / work))
  let done = 0

  const runPass = (labels: SoftLabels) => {
    const { shares, costs } = labels
    const likeliest = classes.map((_, at) => argmax(shares, at * classCount, classCount))
    const logits = new Float64Array(shares.length)
    for (let repeat = 0; repeat < repeats; repeat++) {
      for (const fold of foldsOf({ keys, count, seed: 100 * seed + done }, costs)) {
        const features = view(fold.learned, likeliest)(source)
        answerFold(problem.solver, { ...labels, source: features }, fold, logits, 1 / repeats)
        done++
        onProgress?.(done / (2 * repeats * count))
      }
    }
    return logits
  }

  const logits = runPass(given)
  const noise = fitNoise(withoutCopies({ logits, classes, classCount }, keys))
  const softened = trueChances(logits, noise)
  for (const [at, label] of classes.entries()) {
    if (confirmed?.has(rows[at]!))
      softened.fill(0, at * classCount, (at + 1) * classCount)[at * classCount + label] = 1
    else observe(softened, at, label, noise)
  }
  addScaled(logits, 1, runPass(labelsAt(softened, SECOND_COST)))
  return logits.map((total) => total / 2)
}
