import { getOrCreate } from '../collections'
import { densityRatios, type Estimator, weigh, type Weighting } from './density/ratios'
import type { RowPrediction, TrainingExample } from './instance'
import { type Classifier, predict } from './predict'
import type { Problem } from './problem'

export interface Method {
  classifier: Classifier
  /** Without these two, every instance keeps the weight it has. */
  estimator?: Estimator
  weighting?: Weighting
}

const svmWith = (estimator: Estimator, weighting: Weighting): Method => ({
  classifier: 'svm',
  estimator,
  weighting,
})
const maxentWith = (estimator: Estimator, weighting: Weighting): Method => ({
  classifier: 'maxent',
  estimator,
  weighting,
})

const PAPER = {
  'Base-M': { classifier: 'maxent' },
  'Base-S': { classifier: 'svm' },
  'Mtd-G-M': maxentWith('gaussian', 'raw'),
  'Mtd-G-S': svmWith('gaussian', 'raw-100'),
  'Mtd-L-M': maxentWith('linear', 'raw'),
  'Mtd-L-S': svmWith('linear', 'raw-100'),
  'Ours-G-M': maxentWith('gaussian', 'three-level'),
  'Ours-G-S': svmWith('gaussian', 'three-level'),
  'Ours-L-M': maxentWith('linear', 'three-level'),
  'Ours-L-S': svmWith('linear', 'three-level'),
} satisfies Record<string, Method>

const OTHERS = {
  default: { classifier: 'default' },
  MFS: { classifier: 'majority' },
  'Small-L-S': svmWith('linear', 'small-only'),
  'Large-L-S': svmWith('linear', 'large-only'),
  'Drop-L-S': svmWith('linear', 'drop-small'),
  'Mean-L-S': svmWith('linear', 'mean'),
  'Min-L-S': svmWith('linear', 'minimum'),
  'Median-L-S': svmWith('linear', 'median'),
  'Flat-L-S': svmWith('linear', 'flattened'),
  'Relative-G-S': svmWith('relative', 'mean'),
  'Likelihood-S': svmWith('likelihood', 'mean'),
} satisfies Record<string, Method>

export type MethodName = keyof typeof PAPER | keyof typeof OTHERS
export const METHODS: Record<MethodName, Method> = { ...PAPER, ...OTHERS }
export const METHOD_NAMES = Object.keys(METHODS) as MethodName[]
export const PAPER_METHODS = Object.keys(PAPER) as MethodName[]

/** Gives the examples as a method weighs them for one target. Methods share the ratios that they can. */
export function weigherOf(
  problem: Problem,
  examples: readonly TrainingExample[],
  targetRows: readonly number[],
  seed = 0,
) {
  const known = new Map<Estimator, Float64Array>()
  const sourceRows = examples.filter(({ weight }) => weight > 0).map(({ row }) => row)
  return (method: MethodName): readonly TrainingExample[] => {
    const { estimator, weighting } = METHODS[method]
    if (!estimator || !weighting) return examples
    const ratios = getOrCreate(known, estimator, () =>
      densityRatios(problem, sourceRows, targetRows, { estimator, seed }),
    )
    const weights = weigh(ratios, weighting)
    let next = 0
    return examples.map(({ row, label, weight }) => ({
      row,
      label,
      weight: weight > 0 ? weight * weights[next++]! : 0,
    }))
  }
}

export function predictBy(
  method: MethodName,
  problem: Problem,
  examples: readonly TrainingExample[],
  targetRows: readonly number[],
  seed = 0,
): RowPrediction[] {
  const weighted = weigherOf(problem, examples, targetRows, seed)(method)
  return predict(problem, weighted, targetRows, METHODS[method].classifier)
}
