// Whole texts are learned best in one of two views. Where a few words decide the label, as in sentiment, their
// contrast between the classes helps. Where many rare ones do, as in topics, it hurts.
import type { SparseMatrix } from '../../algebra/sparse'
import { fitNoise, someRows, withoutCopies } from '../suspects/noise-model'
import { classContrasts, scaleColumns } from '../features/contrast'
import { answerFold, foldsOf, MANY_CLASSES, VERY_MANY_CLASSES } from './folds'
import type { SoftLabels, SoftmaxSolver } from './softmax-solver'

/** Given the rows to learn from, it gives the features of any rows in the same columns. A result is good until the next. */
export type View = (learned: Int32Array, classes: Int32Array) => (matrix: SparseMatrix) => SparseMatrix

export const plainView: View = () => (matrix) => matrix

function contrastView(source: SparseMatrix): View {
  const values = new Float64Array(source.values.length)
  return (learned, classes) => {
    const contrasts = classContrasts(source, learned, classes)
    return (matrix) => scaleColumns(matrix, contrasts, values)
  }
}

/** The probability of the right class starts at 1 in `classCount`, and takes a higher cost to lift. */
export const textCostFactor = (classCount: number) => Math.min(40, Math.max(1, classCount / 3))

const FOLDS = 5
/** A trial stops at the fold that brings it this many answers. */
const ENOUGH_HELD = 1500

/** The view that explains the labels best on folds, with its answers there. Rows with one of `keys` share a fold. */
export function bestView(
  solver: SoftmaxSolver,
  labels: SoftLabels,
  classes: Int32Array,
  keys: readonly number[],
) {
  const { source, costs, classCount } = labels
  const views = classCount > MANY_CLASSES ? [plainView] : [contrastView(source), plainView]
  const trials = views.map((view) => {
    const logits = new Float64Array(source.rows * classCount)
    let held: number[] = []
    for (const fold of foldsOf({ keys, count: FOLDS, seed: 0 }, costs)) {
      answerFold(solver, { ...labels, source: view(fold.learned, classes)(source) }, fold, logits)
      held = [...held, ...fold.held]
      if (held.length >= ENOUGH_HELD) break
    }
    const heldOut = withoutCopies(
      { ...someRows({ logits, classes, classCount }, held), allClasses: classes },
      held.map((row) => keys[row]!),
    )
    return { view, heldOut, noise: fitNoise(heldOut, { hasOneRate: classCount > VERY_MANY_CLASSES }) }
  })
  return trials.reduce((a, b) => (b.noise.gain > a.noise.gain ? b : a))
}
