import type { Labels } from './column'
import { type ClassSizes, logRatioOf, type Smoothing } from './estimator'

/** The level of a missing value. */
export const MISSING = 0

/** A discrete variable: each row has one of `size` levels. */
export interface Variable {
  levels: Uint8Array | Int32Array
  size: number
}

/** Most variables fit in a byte a row, and every pass over them is then faster. */
export const newVariable = (rows: number, size: number): Variable => ({
  levels: size <= 256 ? new Uint8Array(rows) : new Int32Array(rows),
  size,
})

/** The training rows of each class at each level. */
export interface Counts {
  positive: number[]
  negative: number[]
}

export function classSizes(labels: Labels): ClassSizes {
  const counts = new Int32Array(3)
  for (let row = 0; row < labels.length; row++) counts[labels[row]! + 1]!++
  return { positive: counts[2]!, negative: counts[1]! }
}

/** With a `second` variable, the counts are those of `crossed(first, second)`. */
export function countLevels(first: Variable, labels: Labels, second?: Variable): Counts {
  const size = first.size * (second?.size ?? 1)
  const [outer, stride, inner] = second
    ? [first.levels, second.size, second.levels]
    : [first.levels, 0, first.levels]
  // The unlabelled rows are counted too, in the first third, which spares a branch.
  const cells = new Int32Array(3 * size)
  for (let row = 0; row < labels.length; row++)
    cells[(labels[row]! + 1) * size + outer[row]! * stride + inner[row]!]!++
  return {
    negative: Array.from(cells.subarray(size, 2 * size)),
    positive: Array.from(cells.subarray(2 * size)),
  }
}

/** The variable whose levels are the combinations of two others'. */
export function crossed(first: Variable, second: Variable): Variable {
  const levels = new Int32Array(first.levels.length)
  for (let row = 0; row < levels.length; row++)
    levels[row] = first.levels[row]! * second.size + second.levels[row]!
  return { levels, size: first.size * second.size }
}

export function atRows({ levels, size }: Variable, rows: Int32Array): Variable {
  const taken = newVariable(rows.length, size).levels
  for (let index = 0; index < rows.length; index++) taken[index] = levels[rows[index]!]!
  return { levels: taken, size }
}

/**
 * Each level's log ratio as a training row of each class would get it from the other rows alone. Settings
 * chosen on these are chosen as if on new rows.
 */
export function leftOutLogRatios({ positive, negative }: Counts, sizes: ClassSizes, smoothing: Smoothing) {
  const at = (level: number, lessPositive: number, lessNegative: number) =>
    logRatioOf(
      Math.max(0, positive[level]! - lessPositive),
      Math.max(0, negative[level]! - lessNegative),
      sizes,
      smoothing,
    )
  return {
    positive: positive.map((_, level) => at(level, 1, 0)),
    negative: negative.map((_, level) => at(level, 0, 1)),
  }
}
