import { rowOf } from '../../algebra/vectors'
import { range } from '../../collections'
import { quantile } from '../../metrics/resampling'
import { seededRandom, shuffled } from '../../random'
import { likelihoodDensityRatios } from '../../ratio/estimator'
import { compactRows, copyRows, sliceRows, type Sparse } from '../algebra/sparse'
import type { Problem } from '../problem'
import { type Basis, gaussianValues, halveWidth, linearBasis, squaredDistances, storedBasis } from './bases'
import { crossValidate, fitAlphas, LAMBDAS, type Samples } from './ulsif'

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

/** P_target(x) / P_source(x) of each source row, from the paper's features. No label is used. */
export function densityRatios(
  problem: Problem,
  sourceRows: readonly number[],
  targetRows: readonly number[],
  { estimator = 'linear', seed = 0 }: { estimator?: Estimator; seed?: number } = {},
): Float64Array {
  // Cross-validation needs two rows of each domain; with fewer, nothing shows that they differ.
  if (sourceRows.length < 2 || targetRows.length < 2) return new Float64Array(sourceRows.length).fill(1)
  const rows = [...sourceRows, ...targetRows]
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
  matrix: Sparse,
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
  let best: { basis: Basis; lambda: number; loss: number } | undefined
  for (const basis of bases) {
    for (const [at, loss] of crossValidate(basis, samples).entries()) {
      if (!best || loss < best.loss) best = { basis, lambda: LAMBDAS[at]!, loss }
    }
  }
  const { basis, lambda } = best!
  return basis.evaluate(fitAlphas(basis, samples, lambda), rows.slice(0, sourceCount))
}

/** One at a time, as each holds a hundred numbers for every row. */
function* gaussianBases(matrix: Sparse, { source, target }: Samples): Generator<Basis> {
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
