import { columnUses, type SparseMatrix } from '../algebra/sparse'
import { mean, range } from '../collections'

export interface ClassSizes {
  positive: number
  negative: number
}

export interface Smoothing {
  /** Pulls down the ratios that rest on few rows. */
  lambda: number
  /** Imaginary rows added to each value's counts. */
  prior: ClassSizes
}

const PAPER_ESTIMATORS = ['baseline', 'weighted', 'conservative', 'both'] as const
export const ESTIMATORS = ['auto', ...PAPER_ESTIMATORS] as const
export type PaperEstimator = (typeof PAPER_ESTIMATORS)[number]
export type EstimatorName = (typeof ESTIMATORS)[number]

export const PAPER_LAMBDAS = [1e-4, 1e-3, 1e-2]

export const isWeighted = (name: PaperEstimator) => name === 'weighted' || name === 'both'
export const isConservative = (name: PaperEstimator) => name === 'conservative' || name === 'both'

/** The paper adds one row of each class. */
export const addOne = (lambda: number): Smoothing => ({ lambda, prior: { positive: 1, negative: 1 } })

/** log r(a), for a value seen `positive` times in the class and `negative` times outside it. */
export function logRatioOf(
  positive: number,
  negative: number,
  sizes: ClassSizes,
  { lambda, prior }: Smoothing,
) {
  const inClass = (positive + prior.positive) / (sizes.positive + 2 * prior.positive)
  const outside = (negative + prior.negative) / (sizes.negative + 2 * prior.negative)
  return Math.log(inClass / (outside + lambda))
}

/** The least λ, as a share of the imaginary rows. More helps against a new class, and costs without one. */
const LEAST_LAMBDA = 0.9

/**
 * Imaginary rows shared out as the classes are, so that a value with no evidence would have the ratio 1
 * whatever the balance. λ lowers that to 1 / 1.9: what has not been seen counts against the class.
 */
export function balancedSmoothing({ positive, negative }: ClassSizes, priorRows: number): Smoothing {
  const share = priorRows / (positive + negative)
  const prior = { positive: share * positive, negative: share * negative }
  return { lambda: (LEAST_LAMBDA * share) / (1 + 2 * share), prior }
}

/** Only which features a row has counts, not their values. */
type FeatureRows = Omit<SparseMatrix, 'values'>

/**
 * p_target(x) / p_source(x) of each source row, by the conservative estimator over the features it has.
 * A row is left out of its own counts. Each of its m features has weight 1/√m, as a plain product over
 * dozens of correlated features would give one row nearly all the weight. The ratios average 1.
 */
export function likelihoodDensityRatios(
  source: FeatureRows,
  target: FeatureRows,
  lambda = 1e-2,
): Float64Array {
  const columns = Math.max(source.columns, target.columns)
  const countsIn = (side: FeatureRows) => columnUses({ ...side, columns }, range(side.rows))
  const [inSource, inTarget] = [countsIn(source), countsIn(target)]
  const sizes = { positive: target.rows, negative: source.rows - 1 }
  const smoothing = addOne(lambda)
  const logRatios = new Float64Array(source.rows).map((_, row) => {
    let total = 0
    let shared = 0
    for (const feature of source.indices.subarray(source.starts[row], source.starts[row + 1])) {
      // A feature of this row alone would measure only the sizes of the two sets.
      if (inTarget[feature] === 0 && inSource[feature] === 1) continue
      total += logRatioOf(inTarget[feature]!, inSource[feature]! - 1, sizes, smoothing)
      shared++
    }
    return total / Math.sqrt(Math.max(shared, 1))
  })
  const largest = logRatios.reduce((a, b) => Math.max(a, b), -Infinity)
  const ratios = logRatios.map((logRatio) => Math.exp(logRatio - largest))
  const average = mean(ratios)
  return ratios.map((ratio) => ratio / average)
}
