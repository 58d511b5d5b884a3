import type { SparseMatrix } from '../../algebra/sparse'
import { groupBy } from '../../collections'

/** Each class is taken to have every feature this many times more, which quietens the rare ones. */
const PSEUDO_COUNT = 4
/** What is left of a feature that all classes have alike. */
const FLOOR = 0.3

/**
 * For each column, how far its frequency differs between classes among `rows`, as a log ratio. Most words of
 * a whole text have nothing to do with its label, and this keeps them from drowning the few that do. It is
 * the weighting of Wang and Manning's NBSVM, for any number of classes.
 */
export function classContrasts(
  { columns, starts, indices }: SparseMatrix,
  rows: Int32Array,
  classes: Int32Array,
): Float64Array {
  const byClass = [...groupBy(rows, (row) => classes[row]!).values()]
  const sizes = byClass.map((own) => own.reduce((size, row) => size + starts[row + 1]! - starts[row]!, 0))
  const meanSize = sizes.reduce((total, size) => total + size / sizes.length, 0)
  const most = new Float64Array(columns)
  const least = new Float64Array(columns).fill(byClass.length > 0 ? Infinity : 0)
  const counts = new Int32Array(columns)
  for (const [position, own] of byClass.entries()) {
    counts.fill(0)
    for (const row of own) for (let at = starts[row]!; at < starts[row + 1]!; at++) counts[indices[at]!]!++
    const scale = meanSize / sizes[position]!
    for (let column = 0; column < columns; column++) {
      const count = scale * counts[column]!
      if (count > most[column]!) most[column] = count
      if (count < least[column]!) least[column] = count
    }
  }
  return most.map(
    (count, column) => FLOOR + Math.log((count + PSEUDO_COUNT) / (least[column]! + PSEUDO_COUNT)),
  )
}

/** The matrix with each column multiplied by its factor, in rows of length 1. It is written over `values`. */
export function scaleColumns(
  matrix: SparseMatrix,
  factors: Float64Array,
  values: Float64Array,
): SparseMatrix {
  const { rows, starts, indices } = matrix
  for (let row = 0; row < rows; row++) {
    const end = starts[row + 1]!
    let squares = 0
    for (let at = starts[row]!; at < end; at++) {
      const value = (values[at] = matrix.values[at]! * factors[indices[at]!]!)
      squares += value * value
    }
    const scale = 1 / Math.sqrt(squares)
    for (let at = starts[row]!; at < end; at++) values[at]! *= scale
  }
  return { ...matrix, values }
}
