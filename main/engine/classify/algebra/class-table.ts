// A table has a number for each column and class, the classes of a column side by side. Its two loops take
// four classes at a time, which halves their cost, so a table ends in a few spare zeros.
import type { Sparse } from './sparse'

const SPARE = 3

export const classTable = (columns: number, classCount: number) =>
  new Float64Array(columns * classCount + SPARE)

/** scores = row × table */
export function scoreRow(
  { starts, indices, values }: Sparse,
  row: number,
  table: Float64Array,
  scores: Float64Array,
) {
  const classCount = scores.length
  const end = starts[row + 1]!
  for (let first = 0; first < classCount; first += 4) {
    let a = 0
    let b = 0
    let c = 0
    let d = 0
    for (let at = starts[row]!; at < end; at++) {
      const value = values[at]!
      const cell = indices[at]! * classCount + first
      a += value * table[cell]!
      b += value * table[cell + 1]!
      c += value * table[cell + 2]!
      d += value * table[cell + 3]!
    }
    scores[first] = a
    if (first + 1 < classCount) scores[first + 1] = b
    if (first + 2 < classCount) scores[first + 2] = c
    if (first + 3 < classCount) scores[first + 3] = d
  }
}

/** table += rowᵀ × amounts */
export function spreadRow(
  { starts, indices, values }: Sparse,
  row: number,
  amounts: Float64Array,
  table: Float64Array,
) {
  const classCount = amounts.length
  const end = starts[row + 1]!
  for (let first = 0; first < classCount; first += 4) {
    const a = amounts[first]!
    const b = first + 1 < classCount ? amounts[first + 1]! : 0
    const c = first + 2 < classCount ? amounts[first + 2]! : 0
    const d = first + 3 < classCount ? amounts[first + 3]! : 0
    for (let at = starts[row]!; at < end; at++) {
      const value = values[at]!
      const cell = indices[at]! * classCount + first
      table[cell]! += value * a
      table[cell + 1]! += value * b
      table[cell + 2]! += value * c
      table[cell + 3]! += value * d
    }
  }
}
