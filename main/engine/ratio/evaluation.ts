import { getOrCreate } from '../collections'
import {
  aucInterval,
  averagePrecision,
  type ThresholdCounts,
  curvePoints,
  groupScores,
  rocAuc,
} from '../metrics/ranking'
import type { Interval } from '../metrics/resampling'
import { kindOfLabel, type Labels } from './column'
import { classSizes, type Variable } from './counts'
import { type ClassSizes, type EstimatorName, ESTIMATORS } from './estimator'
import type { RatioModel } from './model'

export interface EstimatorResult {
  estimator: EstimatorName
  auc: number
  interval: Interval | null
  averagePrecision: number
  curve: ThresholdCounts[]
}

/** Figures on rows that no setting was chosen on. */
export interface Evaluation {
  sizes: ClassSizes
  results: EstimatorResult[]
}

/** Scored rows whose value in a column was not seen in training, by their own label. */
export interface UnseenCount extends ClassSizes {
  column: string
  unlabelled: number
}

export type EstimatorScores = Partial<Record<EstimatorName, Float64Array>>

/** Null unless the rows include both classes. */
export function evaluate(scores: EstimatorScores, labels: Labels): Evaluation | null {
  const sizes = classSizes(labels)
  if (sizes.positive === 0 || sizes.negative === 0) return null
  const results = ESTIMATORS.filter((estimator) => scores[estimator]).map((estimator) => {
    const groups = groupScores(scores[estimator]!, labels)
    return {
      estimator,
      auc: rocAuc(groups)!,
      interval: aucInterval(groups),
      averagePrecision: averagePrecision(groups)!,
      curve: curvePoints(groups),
    }
  })
  return { sizes, results }
}

/** Adds to `unseen` the rows of `variables` that are at their last level, which is that of unseen values. */
export function countUnseen(
  unseen: Map<string, UnseenCount>,
  model: RatioModel,
  variables: Variable[],
  labels: Labels,
) {
  model.attributes.forEach(({ column }, k) => {
    const { levels, size } = variables[k]!
    for (let row = levels.indexOf(size - 1); row >= 0; row = levels.indexOf(size - 1, row + 1)) {
      const count = getOrCreate(unseen, column, () => ({ column, positive: 0, negative: 0, unlabelled: 0 }))
      count[kindOfLabel(labels[row]!)]++
    }
  })
}
