import type { Labels } from './column'
import { correlationWeights } from './correlation-weights'
import { classSizes, countLevels, levelsOf, MISSING, type Variable } from './counts'
import {
  addOne,
  type ClassSizes,
  type EstimatorName,
  isConservative,
  isWeighted,
  logRatioOf,
  type Smoothing,
} from './estimator'
import { addLookedUp } from './passes'
import { type Term, tune } from './tuning'

/** An estimator fitted to discrete attributes. The first terms are the attributes alone, in their order. */
export interface Scorer {
  estimator: EstimatorName
  sizes: ClassSizes
  smoothing: Smoothing
  terms: Term[]
}

export type FitScorer = (estimator: EstimatorName, lambda: number) => Scorer

/** Fits any estimators to one training set, counting it once. `auto` chooses its own λ. */
export function scorersFor(variables: Variable[], labels: Labels): FitScorer {
  const sizes = classSizes(labels)
  let plain: Term[] | undefined
  let weights: number[] | undefined
  return (estimator, lambda) => {
    if (estimator === 'auto') return { estimator, sizes, ...tune(variables, labels) }
    plain ??= variables.map((variable, k) => ({
      attributes: [k],
      counts: countLevels(variable, labels),
      weight: 1,
    }))
    if (isWeighted(estimator)) weights ??= correlationWeights(variables, labels)
    const terms = isWeighted(estimator) ? plain.map((term, k) => ({ ...term, weight: weights![k]! })) : plain
    return { estimator, sizes, smoothing: addOne(isConservative(estimator) ? lambda : 0), terms }
  }
}

/** A term's log ratio at each of its levels. */
export function termLogRatios(
  { attributes, counts }: Term,
  { sizes, smoothing, terms }: Scorer,
): Float64Array {
  const ratios = Float64Array.from(counts.positive, (positive, level) =>
    logRatioOf(positive, counts.negative[level]!, sizes, smoothing),
  )
  // Where training had no missing value, a missing one says nothing either way.
  let stride = ratios.length
  for (const attribute of attributes) {
    const { positive, negative } = terms[attribute]!.counts
    stride /= positive.length
    if (positive[MISSING]! + negative[MISSING]! > 0) continue
    for (let start = 0; start < ratios.length; start += stride * positive.length)
      ratios.fill(0, start, start + stride)
  }
  return ratios
}

/** log r of every row: the sum over the terms of weight × log ratio. */
export function scoreRows(scorer: Scorer, variables: Variable[]): Float64Array {
  const scores = new Float64Array(variables[0]!.levels.length)
  for (const term of scorer.terms) {
    const contributions = termLogRatios(term, scorer).map((logRatio) => term.weight * logRatio)
    const [first, second] = term.attributes.map((k) => variables[k])
    addLookedUp(scores, contributions, levelsOf(first!, second))
  }
  return scores
}
