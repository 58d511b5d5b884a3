export function dot(a: Float64Array, b: Float64Array): number {
  let total = 0
  for (let i = 0; i < a.length; i++) total += a[i]! * b[i]!
  return total
}

/** vector += factor × other */
export function addScaled(vector: Float64Array, factor: number, other: Float64Array): void {
  for (let i = 0; i < vector.length; i++) vector[i]! += factor * other[i]!
}

/** The position of the largest of `count` values, counted from `first`; of equals, the earliest. */
export function argmax(values: Float64Array, first = 0, count = values.length): number {
  let best = 0
  for (let i = 1; i < count; i++) if (values[first + i]! > values[first + best]!) best = i
  return best
}

/** Turns scores into probabilities in place, and returns the log of the sum of their exponentials. */
export function softmax(scores: Float64Array): number {
  const largest = scores[argmax(scores)]!
  let total = 0
  for (let i = 0; i < scores.length; i++) total += scores[i] = Math.exp(scores[i]! - largest)
  for (let i = 0; i < scores.length; i++) scores[i]! /= total
  return largest + Math.log(total)
}

/** One row of a table that is stored row after row. */
export const rowOf = (table: Float64Array, row: number, width: number) =>
  table.subarray(row * width, (row + 1) * width)
