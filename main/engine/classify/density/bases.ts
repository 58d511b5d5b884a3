import { Matrix } from 'ml-matrix'
import { addRow, dotRow, type Sparse, squaredLengths } from '../algebra/sparse'

/** The kernel values ψ(x) of some rows against some centres: the model is w(x) = ψ(x) · α. */
export interface Basis {
  size: number
  /** w(x) of each of the rows. */
  evaluate: (alphas: Float64Array, rows: readonly number[]) => Float64Array
  /** Writes Σ amountᵢ ψ(rowᵢ) to `total`. */
  combine: (amounts: Float64Array, rows: readonly number[], total: Float64Array) => void
  /** The values themselves, where they are stored. */
  valuesOf?: (rows: readonly number[]) => Matrix
}

/** ψ(x) = x · c. It goes through the features, so every target row can be a centre without an N×N matrix. */
export function linearBasis(matrix: Sparse, centres: readonly number[]): Basis {
  const dense = new Float64Array(matrix.columns)
  const carry = (
    amounts: Float64Array,
    from: readonly number[],
    to: readonly number[],
    result: Float64Array,
  ) => {
    dense.fill(0)
    for (let at = 0; at < from.length; at++) addRow(matrix, from[at]!, amounts[at]!, dense)
    for (let at = 0; at < to.length; at++) result[at] = dotRow(matrix, to[at]!, dense)
    return result
  }
  return {
    size: centres.length,
    evaluate: (alphas, rows) => carry(alphas, centres, rows, new Float64Array(rows.length)),
    combine: (amounts, rows, total) => carry(amounts, rows, centres, total),
  }
}

/** |x − c|² for each row and centre, row after row. */
export function squaredDistances(matrix: Sparse, centres: readonly number[]): Float64Array {
  const lengths = squaredLengths(matrix)
  const distances = new Float64Array(matrix.rows * centres.length)
  const dense = new Float64Array(matrix.columns)
  for (const [at, centre] of centres.entries()) {
    addRow(matrix, centre, 1, dense)
    for (let row = 0; row < matrix.rows; row++) {
      distances[row * centres.length + at] = Math.max(
        0,
        lengths[row]! + lengths[centre]! - 2 * dotRow(matrix, row, dense),
      )
    }
    addRow(matrix, centre, -1, dense)
  }
  return distances
}

/** ψ(x) = exp(−|x − c|² / σ²), row after row. */
export function gaussianValues(distances: Float64Array, sigma: number): Float64Array {
  const values = new Float64Array(distances.length)
  for (let at = 0; at < values.length; at++) values[at] = Math.exp(-distances[at]! / sigma ** 2)
  return values
}

/** The same at half the width, without the cost of more exponentials. */
export function halveWidth(values: Float64Array): Float64Array {
  const narrower = new Float64Array(values.length)
  for (let at = 0; at < values.length; at++) {
    const square = values[at]! * values[at]!
    narrower[at] = square * square
  }
  return narrower
}

/** A basis of stored values. Its loops take four rows at a time, which more than halves their cost. */
export function storedBasis(values: Float64Array, size: number): Basis {
  const startOf = (rows: readonly number[], at: number) => rows[Math.min(at, rows.length - 1)]! * size
  return {
    size,
    evaluate(alphas, rows) {
      const ratios = new Float64Array(rows.length + 3)
      for (let at = 0; at < rows.length; at += 4) {
        const [a, b, c, d] = [
          startOf(rows, at),
          startOf(rows, at + 1),
          startOf(rows, at + 2),
          startOf(rows, at + 3),
        ]
        let [ofA, ofB, ofC, ofD] = [0, 0, 0, 0]
        for (let centre = 0; centre < size; centre++) {
          const alpha = alphas[centre]!
          ofA += alpha * values[a + centre]!
          ofB += alpha * values[b + centre]!
          ofC += alpha * values[c + centre]!
          ofD += alpha * values[d + centre]!
        }
        ratios[at] = ofA
        ratios[at + 1] = ofB
        ratios[at + 2] = ofC
        ratios[at + 3] = ofD
      }
      return ratios.subarray(0, rows.length)
    },
    combine(amounts, rows, total) {
      const amountAt = (at: number) => (at < rows.length ? amounts[at]! : 0)
      total.fill(0)
      for (let at = 0; at < rows.length; at += 4) {
        const [a, b, c, d] = [
          startOf(rows, at),
          startOf(rows, at + 1),
          startOf(rows, at + 2),
          startOf(rows, at + 3),
        ]
        const [ofA, ofB, ofC, ofD] = [amountAt(at), amountAt(at + 1), amountAt(at + 2), amountAt(at + 3)]
        for (let centre = 0; centre < size; centre++) {
          total[centre]! +=
            ofA * values[a + centre]! +
            ofB * values[b + centre]! +
            ofC * values[c + centre]! +
            ofD * values[d + centre]!
        }
      }
    },
    valuesOf: (rows) => new Matrix(rows.map((row) => values.subarray(row * size, (row + 1) * size))),
  }
}
