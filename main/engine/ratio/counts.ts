import { mix32 } from '../random'
import type { Labels } from './column'
import { type ClassSizes, logRatioOf, type Smoothing } from './estimator'
import { countByLabel, type Places, placesOf } from './passes'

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
  let [positive, negative] = [0, 0]
  for (let row = 0; row < labels.length; row++) {
    positive += +(labels[row] === 1)
    negative += +(labels[row] === 0)
  }
  return { positive, negative }
}

/** The rows' levels or, with a `second` variable, their levels of `crossed(first, second)`. */
export const levelsOf = (first: Variable, second?: Variable): Places =>
  second ? { outer: first.levels, stride: second.size, inner: second.levels } : placesOf(first.levels)

export function countLevels(first: Variable, labels: Labels, second?: Variable): Counts {
  const { positive, negative } = countByLabel(
    levelsOf(first, second),
    labels,
    first.size * (second?.size ?? 1),
  )
  return { negative: Array.from(negative), positive: Array.from(positive) }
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

/** About `count` labelled rows, or all of them if there are no more, scattered by a hash of their position. */
export function sampleRows(labels: Labels, count: number, { balanced = false } = {}): Int32Array {
  const { positive, negative } = classSizes(labels)
  const shareOf = (own: number, other: number) =>
    balanced ? Math.max(count / 2, count - other) / own : count / (own + other)
  const limits = [shareOf(negative, positive) * 2 ** 32, shareOf(positive, negative) * 2 ** 32]
  const rows: number[] = []
  for (let row = 0; row < labels.length; row++) {
    if (labels[row]! >= 0 && mix32(row) < limits[labels[row]!]!) rows.push(row)
  }
  return new Int32Array(rows)
}

export const labelsAt = (labels: Labels, rows: Int32Array): Labels =>
  new Int8Array(rows.length).map((_, at) => labels[rows[at]!]!)
