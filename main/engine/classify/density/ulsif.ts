import { CholeskyDecomposition, Matrix } from 'ml-matrix'
import { addRow, dotRow, type SparseMatrix, squaredLengths } from '../../algebra/sparse'
import { addScaled, dot, type Multiply, solveShifted } from '../../algebra/vectors'
import { mean, range } from '../../collections'

/** The kernel values ψ(x) of some rows against some centres: the model is w(x) = ψ(x) · α. */
export interface KernelBasis {
  size: number
  /** w(x) of each of the rows. */
  evaluate: (alphas: Float64Array, rows: readonly number[]) => Float64Array
  /** Writes Σ amountᵢ ψ(rowᵢ) to `total`. */
  combine: (amounts: Float64Array, rows: readonly number[], total: Float64Array) => void
  /** The values themselves, where they are stored. */
  valuesOf?: (rows: readonly number[]) => Matrix
}

/** ψ(x) = x · c. It goes through the features, so every target row can be a centre without an N×N matrix. */
export function linearBasis(matrix: SparseMatrix, centres: readonly number[]): KernelBasis {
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
export function squaredDistances(matrix: SparseMatrix, centres: readonly number[]): Float64Array {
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
export function storedBasis(values: Float64Array, size: number): KernelBasis {
  const startOf = (rows: readonly number[], at: number) => rows[Math.min(at, rows.length - 1)]! * size
  const startsOf = (rows: readonly number[], at: number) =>
    [startOf(rows, at), startOf(rows, at + 1), startOf(rows, at + 2), startOf(rows, at + 3)] as const
  return {
    size,
    evaluate(alphas, rows) {
      const ratios = new Float64Array(rows.length + 3)
      for (let at = 0; at < rows.length; at += 4) {
        const [a, b, c, d] = startsOf(rows, at)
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
        const [a, b, c, d] = startsOf(rows, at)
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

/** Rows of the two domains. The ratio is P_T / (a P_T + (1 − a) P_S): uLSIF at a = 0, otherwise RuLSIF. */
export interface Samples {
  source: readonly number[]
  target: readonly number[]
  targetShare: number
}

export const LAMBDAS = range(8).map((step) => 10 ** (step - 3))
const FOLDS = 5
/** Enough to rank the settings. Only a λ too small to win needs more steps. */
const SEARCH = { tolerance: 1e-4, maxSteps: 40 }
const FINAL = { tolerance: 1e-12, maxSteps: 500 }

/** The parts of the denominator's mixture, each with the mass of one of its rows. */
const mixtureOf = ({ source, target, targetShare }: Samples) =>
  [
    { rows: source, mass: (1 - targetShare) / source.length },
    { rows: target, mass: targetShare / target.length },
  ].filter(({ mass }) => mass > 0)

/** Multiplies by H, the mixture's mean of ψψᵀ. */
function secondMoment(basis: KernelBasis, samples: Samples): Multiply {
  const mixture = mixtureOf(samples)
  const part = new Float64Array(basis.size)
  return (vector, product) => {
    product.fill(0)
    for (const { rows, mass } of mixture) {
      basis.combine(basis.evaluate(vector, rows), rows, part)
      addScaled(product, mass, part)
    }
  }
}

/** h, the target's mean of ψ. */
function targetMean(basis: KernelBasis, { target }: Samples): Float64Array {
  const total = new Float64Array(basis.size)
  basis.combine(new Float64Array(target.length).fill(1 / target.length), target, total)
  return total
}

function clipped(alphas: Float64Array): Float64Array {
  for (let at = 0; at < alphas.length; at++) if (alphas[at]! < 0) alphas[at] = 0
  return alphas
}

/** α = max(0, (H + λI)⁻¹ h): by Cholesky where the basis is stored, otherwise without forming H. */
export function fitAlphas(basis: KernelBasis, samples: Samples, lambda: number): Float64Array {
  const right = targetMean(basis, samples)
  if (!basis.valuesOf) return clipped(solveShifted(secondMoment(basis, samples), right, [lambda], FINAL)[0]!)
  const system = Matrix.eye(basis.size, basis.size, lambda)
  for (const { rows, mass } of mixtureOf(samples)) system.add(basis.valuesOf(rows).gram().mul(mass))
  const alphas = new CholeskyDecomposition(system).solve(Matrix.columnVector(right))
  return clipped(Float64Array.from(alphas.getColumn(0)))
}

/** J(α) = ½ αᵀHα − hᵀα, the squared error of the ratio less a constant. */
export function lossOf(
  basis: KernelBasis,
  samples: Samples,
  alphas: Float64Array,
  right = targetMean(basis, samples),
) {
  let loss = -dot(right, alphas)
  for (const { rows, mass } of mixtureOf(samples)) {
    const ratios = basis.evaluate(alphas, rows)
    loss += (mass * dot(ratios, ratios)) / 2
  }
  return loss
}

/** The held-out J of each of LAMBDAS. The rows come shuffled, two or more in each domain. */
export function crossValidate(basis: KernelBasis, samples: Samples): number[] {
  const folds = Math.min(FOLDS, samples.source.length, samples.target.length)
  const part = (isIn: (at: number) => boolean): Samples => ({
    source: samples.source.filter((_, at) => isIn(at)),
    target: samples.target.filter((_, at) => isIn(at)),
    targetShare: samples.targetShare,
  })
  const losses = range(folds).map((fold) => {
    const kept = part((at) => at % folds !== fold)
    const heldOut = part((at) => at % folds === fold)
    const right = targetMean(basis, heldOut)
    const fits = solveShifted(secondMoment(basis, kept), targetMean(basis, kept), LAMBDAS, SEARCH)
    return fits.map((alphas) => lossOf(basis, heldOut, clipped(alphas), right))
  })
  return LAMBDAS.map((_, at) => mean(losses.map((fold) => fold[at]!)))
}
