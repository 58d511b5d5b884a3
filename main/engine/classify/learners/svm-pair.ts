import { addRow, dotRow, type Sparse } from '../algebra/sparse'
import { shuffleFirst } from './sweeps'

/** The dual of a two-class SVM: minimise ½|Σ αᵢyᵢxᵢ|² − Σ αᵢ, with 0 ≤ αᵢ ≤ costᵢ and Σ αᵢyᵢ = 0. */
export interface PairProblem {
  source: Sparse
  /** The rows of the two classes. The other arrays are indexed by source row. */
  members: Int32Array
  signs: Int8Array
  costs: Float64Array
  lengths: Float64Array
  stiffness: number
}

export interface PairSolution {
  alphas: Float64Array
  normal: Float64Array
  bias: number
  /** Σ αᵢyᵢ */
  imbalance: number
  /** The state of the shuffle. */
  order: number
}

/** Only huge costs on classes that overlap come near these. They keep such a fit from running for hours. */
const MAX_SWEEPS = 20_000
const MAX_VISITS = 40_000_000

/**
 * Coordinate descent from any solution, until no margin is off by more than `tolerance`. It needs no kernel
 * matrix. The bias is the multiplier of Σ αᵢyᵢ = 0 in an augmented Lagrangian, so it is not penalised.
 */
export function descend(problem: PairProblem, solution: PairSolution, tolerance: number): void {
  const { source, members, signs, costs, lengths, stiffness } = problem
  const { alphas, normal } = solution
  let { bias, imbalance } = solution
  const active = members.slice()
  let activeCount = active.length
  let lastWorst = Infinity

  for (let sweep = 0, visits = 0; sweep < MAX_SWEEPS && visits < MAX_VISITS; sweep++) {
    visits += activeCount
    const isFullSweep = activeCount === active.length
    solution.order = shuffleFirst(active, activeCount, solution.order)
    let worst = 0
    for (let at = 0; at < activeCount; at++) {
      const row = active[at]!
      const sign = signs[row]!
      const alpha = alphas[row]!
      const gradient = sign * (dotRow(source, row, normal) + bias) - 1
      if (gradient >= 0 ? alpha === 0 : alpha === costs[row]) {
        // Pressed firmly against a bound: set aside until the next full sweep.
        if (Math.abs(gradient) > lastWorst) {
          active[at--] = active[--activeCount]!
          active[activeCount] = row
        }
        continue
      }
      if (Math.abs(gradient) < tolerance / 4) continue
      if (Math.abs(gradient) > worst) worst = Math.abs(gradient)
      alphas[row] = Math.min(Math.max(alpha - gradient / (lengths[row]! + stiffness), 0), costs[row]!)
      const change = sign * (alphas[row] - alpha)
      addRow(source, row, change, normal)
      imbalance += change
      bias += stiffness * change
    }
    bias += stiffness * imbalance
    lastWorst = Math.max(worst, Math.abs(stiffness * imbalance))
    if (lastWorst > tolerance) continue
    if (isFullSweep) break
    activeCount = active.length
  }
  solution.imbalance = imbalance
  solution.bias = settledBias(problem, solution, tolerance / stiffness) ?? bias
}

/** With every α at a bound a range of biases is optimal, and libsvm takes its middle. Otherwise undefined. */
function settledBias({ source, members, signs, costs }: PairProblem, solution: PairSolution, slack: number) {
  let low = -Infinity
  let high = Infinity
  for (let at = 0; at < members.length; at++) {
    const row = members[at]!
    const alpha = solution.alphas[row]!
    const cost = costs[row]!
    if (Math.min(alpha, cost - alpha) > Math.min(slack, cost / 100)) return undefined
    const onMargin = signs[row]! - dotRow(source, row, solution.normal)
    if (alpha < cost / 2 === signs[row]! > 0) low = Math.max(low, onMargin)
    else high = Math.min(high, onMargin)
  }
  return Number.isFinite(low + high) ? (low + high) / 2 : undefined
}
