import type { Labels } from './column'
import { type ClassSizes, logRatioOf, type Smoothing } from './estimator'

/** The level of a missing value. */
export const MISSING = 0

/** A discrete variable: each row has one of `size` levels. */
export interface Variable {
  levels: Int32Array
  size: number
}

/** The training rows of each class at each level. */
export interface Counts {
  positive: number[]
  negative: number[]
}

export function classSizes(labels: Labels): ClassSizes {
  const sizes = { positive: 0, negative: 0 }
  for (let row = 0; row < labels.length; row++) {
    if (labels[row] === 1) sizes.positive++
    else if (labels[row] === 0) sizes.negative++
  }
  return sizes
}

export function countLevels({ levels, size }: Variable, labels: Labels): Counts {
  const cells = new Int32Array(2 * size)
  for (let row = 0; row < labels.length; row++) {
    if (labels[row]! >= 0) cells[labels[row]! * size + levels[row]!]!++
  }
  return { negative: Array.from(cells.subarray(0, size)), positive: Array.from(cells.subarray(size)) }
}

/** The variable whose levels are the combinations of two others'. */
export function crossed(first: Variable, second: Variable): Variable {
  const levels = new Int32Array(first.levels.length)
  for (let row = 0; row < levels.length; row++)
    levels[row] = first.levels[row]! * second.size + second.levels[row]!
  return { levels, size: first.size * second.size }
}

export function atRows({ levels, size }: Variable, rows: Int32Array): Variable {
  const taken = new Int32Array(rows.length)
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
