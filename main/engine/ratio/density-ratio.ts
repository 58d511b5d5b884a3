import { mean } from '../collections'
import { addOne, logRatioOf } from './estimator'

/** Row i has the features `indices[starts[i]]` up to `indices[starts[i + 1]]`, each once. */
export interface FeatureRows {
  rows: number
  columns: number
  starts: Int32Array
  indices: Int32Array
}

function featureCounts({ rows, starts, indices }: FeatureRows, columns: number): Int32Array {
  const counts = new Int32Array(columns)
  for (let at = starts[0]!; at < starts[rows]!; at++) counts[indices[at]!]!++
  return counts
}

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
  const [inSource, inTarget] = [featureCounts(source, columns), featureCounts(target, columns)]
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
