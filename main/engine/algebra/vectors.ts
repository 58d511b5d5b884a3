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

/** Writes the softmax of `count` scores, from `first`, to the same places in `chances`. */
export function softmax(scores: Float64Array, chances: Float64Array, first: number, count: number): void {
  const end = first + count
  const largest = scores[first + argmax(scores, first, count)]!
  let total = 0
  for (let i = first; i < end; i++)
    total += chances[i] = scores[i] === largest ? 1 : Math.exp(scores[i]! - largest)
  for (let i = first; i < end; i++) chances[i]! /= total
}

/** One row of a table that is stored row after row. */
export const rowOf = (table: Float64Array, row: number, width: number) =>
  table.subarray(row * width, (row + 1) * width)
