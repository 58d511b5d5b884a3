import { compactRows, copyRows, sliceRows, type SparseMatrix } from '../../algebra/sparse'
import { rowOf } from '../../algebra/vectors'
import { mean, range, sum } from '../../collections'
import { quantile } from '../../metrics/resampling'
import { seededRandom, shuffled } from '../../random'
import { likelihoodDensityRatios } from '../../ratio/estimator'
import type { Problem } from '../problem'
import {
  crossValidate,
  fitAlphas,
  gaussianValues,
  halveWidth,
  type KernelBasis,
  LAMBDAS,
  linearBasis,
  type Samples,
  squaredDistances,
  storedBasis,
} from './ulsif'

export const ESTIMATORS = ['linear', 'gaussian', 'relative', 'likelihood'] as const
export type Estimator = (typeof ESTIMATORS)[number]

const GAUSSIAN_CENTRES = 100
/** Widths are tried by halves. These are multiples of the median distance from a source row to a centre. */
const [WIDEST, NARROWEST] = [4, 0.25]
const MEDIAN_ROWS = 40
/** RuLSIF's a. */
const RELATIVE_SHARE = 0.5
/** The model is chosen and fitted on at most this many rows of each domain, then applied to every row. */
const FITTED_ROWS = 5000

/** P_target(x) / P_source(x) of each source row, from embeddings or else the paper's features. No label is used. */
export function densityRatios(
  problem: Problem,
  sourceRows: readonly number[],
  targetRows: readonly number[],
  { estimator = 'linear', seed = 0 }: { estimator?: Estimator; seed?: number } = {},
): Float64Array {
  // Cross-validation needs two rows of each domain; with fewer, nothing shows that they differ.
  if (sourceRows.length < 2 || targetRows.length < 2) return new Float64Array(sourceRows.length).fill(1)
  const rows = [...sourceRows, ...targetRows]
  const embeddings = problem.embeddingsOf(rows)
  // The linear kernel and the likelihood need features that are never negative.
  const kernel = estimator === 'relative' ? estimator : 'gaussian'
  if (embeddings) return leastSquaresRatios(copyRows(embeddings, rows), sourceRows.length, kernel, seed)
  if (estimator === 'likelihood') {
    const matrix = copyRows(problem.paperFeatures, rows)
    return likelihoodDensityRatios(
      sliceRows(matrix, 0, sourceRows.length),
      sliceRows(matrix, sourceRows.length),
    )
  }
  return leastSquaresRatios(compactRows(problem.paperFeatures, rows), sourceRows.length, estimator, seed)
}

/** uLSIF or RuLSIF with cross-validated settings. The source's rows come first in the matrix. */
export function leastSquaresRatios(
  matrix: SparseMatrix,
  sourceCount: number,
  estimator: Exclude<Estimator, 'likelihood'>,
  seed: number,
): Float64Array {
  const random = seededRandom(seed)
  const rows = range(matrix.rows)
  const samples: Samples = {
    source: shuffled(rows.slice(0, sourceCount), random).slice(0, FITTED_ROWS),
    target: shuffled(rows.slice(sourceCount), random).slice(0, FITTED_ROWS),
    targetShare: estimator === 'relative' ? RELATIVE_SHARE : 0,
  }
  const bases =
    estimator === 'linear' ? [linearBasis(matrix, samples.target)] : gaussianBases(matrix, samples)
  let best: { basis: KernelBasis; lambda: number; loss: number } | undefined
  for (const basis of bases) {
    for (const [at, loss] of crossValidate(basis, samples).entries()) {
      if (!best || loss < best.loss) best = { basis, lambda: LAMBDAS[at]!, loss }
    }
  }
  const { basis, lambda } = best!
  return basis.evaluate(fitAlphas(basis, samples, lambda), rows.slice(0, sourceCount))
}

/** One at a time, as each holds a hundred numbers for every row. */
function* gaussianBases(matrix: SparseMatrix, { source, target }: Samples): Generator<KernelBasis> {
  const centres = target.slice(0, GAUSSIAN_CENTRES)
  const distances = squaredDistances(matrix, centres)
  const sampled = source.slice(0, MEDIAN_ROWS).flatMap((row) => [...rowOf(distances, row, centres.length)])
  const median = Math.sqrt(quantile(Float64Array.from(sampled).sort(), 0.5)) || 1
  let values = gaussianValues(distances, WIDEST * median)
  for (let width = WIDEST; width > NARROWEST; width /= 2) {
    yield storedBasis(values, centres.length)
    values = halveWidth(values)
  }
  yield storedBasis(values, centres.length)
}

export type Band = 'small' | 'middle' | 'large'

/** A fifth of a normal distribution lies beyond this many standard deviations on each side. */
const BAND_EDGE = 0.84

/** The paper's three bands, and the ratios at which they meet. */
export function bandsOf(ratios: Float64Array): { low: number; high: number; bands: Band[] } {
  const centre = mean(ratios)
  const deviation = Math.sqrt(mean(ratios.map((ratio) => (ratio - centre) ** 2)))
  // Ratios that differ only by rounding are all in the middle.
  const reach = Math.max(BAND_EDGE * deviation, 1e-9 * centre)
  const [low, high] = [centre - reach, centre + reach]
  return {
    low,
    high,
    bands: Array.from(ratios, (ratio) => (ratio < low ? 'small' : ratio > high ? 'large' : 'middle')),
  }
}

const byBand = (weights: Record<Band, number>) => (ratios: Float64Array) =>
  Float64Array.from(bandsOf(ratios).bands, (band) => weights[band])

const scaled = (ratios: Float64Array, unit: number) => ratios.map((ratio) => ratio / unit)

/** Of the ratios above zero, so that dividing by it is safe. */
const positiveQuantile = (ratios: Float64Array, fraction: number) =>
  quantile(ratios.filter((ratio) => ratio > 0).sort(), fraction)

const RULES = {
  raw: (ratios) => ratios,
  'raw-100': (ratios) => ratios.map((ratio) => ratio * 100),
  mean: (ratios) => scaled(ratios, mean(ratios)),
  minimum: (ratios) => scaled(ratios, positiveQuantile(ratios, 0)),
  median: (ratios) => scaled(ratios, positiveQuantile(ratios, 0.5)),
  flattened: (ratios) => ratios.map(Math.sqrt),
  'three-level': byBand({ small: 0.1, middle: 1.1, large: 2.1 }),
  'small-only': byBand({ small: 0.1, middle: 1.1, large: 1.1 }),
  'large-only': byBand({ small: 1.1, middle: 1.1, large: 2.1 }),
  'drop-small': byBand({ small: 0, middle: 1.1, large: 2.1 }),
} satisfies Record<string, (ratios: Float64Array) => Float64Array>

export type Weighting = keyof typeof RULES
export const WEIGHTINGS = Object.keys(RULES) as Weighting[]

/** Training weights from density ratios. Ratios that are all zero prefer no instance, so each counts as 1. */
export const weigh = (ratios: Float64Array, weighting: Weighting): Float64Array =>
  RULES[weighting](ratios.some((ratio) => ratio > 0) ? ratios : ratios.map(() => 1))

/** (Σw)² / Σw²: how many equally weighted instances would be worth as much. */
export function effectiveSampleSize(weights: Iterable<number>): number {
  const all = [...weights]
  const squares = sum(all.map((weight) => weight ** 2))
  return squares === 0 ? 0 : sum(all) ** 2 / squares
}
