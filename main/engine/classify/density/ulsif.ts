import { CholeskyDecomposition, Matrix } from 'ml-matrix'
import { mean, range } from '../../collections'
import { type Multiply, solveShifted } from '../algebra/conjugate-gradient'
import { addScaled, dot } from '../../algebra/vectors'
import type { Basis } from './bases'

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
function secondMoment(basis: Basis, samples: Samples): Multiply {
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
function targetMean(basis: Basis, { target }: Samples): Float64Array {
  const total = new Float64Array(basis.size)
  basis.combine(new Float64Array(target.length).fill(1 / target.length), target, total)
  return total
}

function clipped(alphas: Float64Array): Float64Array {
  for (let at = 0; at < alphas.length; at++) if (alphas[at]! < 0) alphas[at] = 0
  return alphas
}

/** α = max(0, (H + λI)⁻¹ h): by Cholesky where the basis is stored, otherwise without forming H. */
export function fitAlphas(basis: Basis, samples: Samples, lambda: number): Float64Array {
  const right = targetMean(basis, samples)
  if (!basis.valuesOf) return clipped(solveShifted(secondMoment(basis, samples), right, [lambda], FINAL)[0]!)
  const system = Matrix.eye(basis.size, basis.size, lambda)
  for (const { rows, mass } of mixtureOf(samples)) system.add(basis.valuesOf(rows).gram().mul(mass))
  const alphas = new CholeskyDecomposition(system).solve(Matrix.columnVector(right))
  return clipped(Float64Array.from(alphas.getColumn(0)))
}

/** J(α) = ½ αᵀHα − hᵀα, the squared error of the ratio less a constant. */
export function lossOf(
  basis: Basis,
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
export function crossValidate(basis: Basis, samples: Samples): number[] {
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
