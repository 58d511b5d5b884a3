import { mean } from '../collections'
import type { Labels } from './column'
import {
  atRows,
  classSizes,
  countLevels,
  labelsAt,
  levelsOf,
  MISSING,
  sampleRows,
  type Variable,
} from './counts'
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

/** Rows times pairs of attributes. Beyond it the information is measured on a sample. */
const WORK = 5e7
const FEWEST_ROWS = 1000
/** In a wider table, each attribute is compared with an even spread of this many others. */
const MOST_PARTNERS = 200

/** The rows in order of their level, and where each level's rows end. */
function groupedRows({ levels, size }: Variable) {
  const ends = new Int32Array(size + 1)
  for (const level of levels) ends[level + 1]!++
  for (let level = 1; level <= size; level++) ends[level]! += ends[level - 1]!
  const rows = new Int32Array(levels.length)
  levels.forEach((level, row) => (rows[ends[level]!++] = row))
  return { rows, ends: ends.subarray(0, size) }
}

/** H(A, B) for any B. Going through A's levels in turn needs no table of every combination. */
function jointEntropyWith(first: Variable): (second: Variable) => number {
  const { rows, ends } = groupedRows(first)
  return ({ levels, size }) => {
    const counts = new Int32Array(size)
    let [total, start] = [0, 0]
    for (const end of ends) {
      for (let at = start; at < end; at++) counts[levels[rows[at]!]!]!++
      for (; start < end; start++) {
        const level = levels[rows[start]!]!
        if (counts[level]! > 1) total += counts[level]! * Math.log(counts[level]!)
        counts[level] = 0
      }
    }
    return Math.log(rows.length) - total / rows.length
  }
}

/** Each value over the mean. Information that is all rounding error counts as none. */
const overMean = (values: number[]) => {
  const average = mean(values)
  return values.map((value) => (average > 1e-12 ? value / average : 0))
}

/** The paper's weights: sigmoid(relevance to the class − mean redundancy with the other attributes). */
function correlationWeights(variables: Variable[], labels: Labels): number[] {
  const rows = sampleRows(labels, Math.max(FEWEST_ROWS, (2 * WORK) / variables.length ** 2))
  const attributes = variables.map((variable) => atRows(variable, rows))
  const classes = { levels: Int32Array.from(labelsAt(labels, rows)), size: 2 }
  const entropyOf = (variable: Variable) => jointEntropyWith(variable)(variable)
  const [classEntropy, entropies] = [entropyOf(classes), attributes.map(entropyOf)]

  const stride = Math.ceil(attributes.length / MOST_PARTNERS)
  const withOthers = attributes.map(() => 0)
  const withClass = attributes.map((attribute, k) => {
    const jointEntropy = jointEntropyWith(attribute)
    for (let j = (stride - (k % stride)) % stride; j < k; j += stride) {
      const information = entropies[k]! + entropies[j]! - jointEntropy(attributes[j]!)
      withOthers[j]! += information
      withOthers[k]! += information
    }
    return entropies[k]! + classEntropy - jointEntropy(classes)
  })
  const redundancy = overMean(withOthers)
  return overMean(withClass).map((relevance, k) => 1 / (1 + Math.exp(redundancy[k]! - relevance)))
}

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
