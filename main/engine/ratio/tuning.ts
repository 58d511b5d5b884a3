import { range } from '../collections'
import type { Labels } from './column'
import {
  atRows,
  classSizes,
  countLevels,
  type Counts,
  crossed,
  labelsAt,
  leftOutLogRatios,
  sampleRows,
  type Variable,
} from './counts'
import { balancedSmoothing, type ClassSizes, PAPER_LAMBDAS, type Smoothing } from './estimator'
import { fitLogistic, type Input, type LogisticFit } from './logistic'
import { addLookedUp } from './passes'

const MOST_PAIRED_ATTRIBUTES = 64
const MOST_COMBINATIONS = 2500
const PAIRS_PER_ROUND = 8

/**
 * How far the errors of the fit depend on the combination of two attributes: a score test, as standard
 * deviations above what chance gives. The 1 keeps a combination with few rows from passing for evidence.
 */
function evidenceFor(first: Variable, second: Variable, { residuals, curvatures }: LogisticFit): number {
  const cells = new Float64Array(2 * first.size * second.size)
  for (let row = 0; row < residuals.length; row++) {
    const cell = 2 * (first.levels[row]! * second.size + second.levels[row]!)
    cells[cell]! += residuals[row]!
    cells[cell + 1]! += curvatures[row]!
  }
  let [excess, variance] = [0, 0]
  for (let cell = 0; cell < cells.length; cell += 2) {
    const [error, spread] = [cells[cell]!, cells[cell + 1]!]
    excess += (error * error - spread) / (spread + 1)
    variance += (2 * spread * spread + spread) / (spread + 1) ** 2
  }
  return variance > 0 ? excess / Math.sqrt(variance) : 0
}

/** The pairs of attributes, not yet `taken`, that explain most of what the fit gets wrong. */
function promisingPairs(variables: Variable[], fit: LogisticFit, taken: number[][]): [number, number][] {
  const isTaken = new Set(taken.map(String))
  const strongest = range(variables.length)
    .sort((j, k) => fit.weights[k]! - fit.weights[j]!)
    .slice(0, MOST_PAIRED_ATTRIBUTES)
  const pairs = strongest
    .flatMap((j) => strongest.filter((k) => j < k).map((k): [number, number] => [j, k]))
    .filter(
      ([j, k]) => variables[j]!.size * variables[k]!.size <= MOST_COMBINATIONS && !isTaken.has(`${j},${k}`),
    )
  // The largest of n chance results is about √(2 log n). A little less will do, as the fit can still
  // give a pair no weight.
  const needed = 0.8 * Math.sqrt(2 * Math.log(pairs.length + 2))
  return pairs
    .map((pair) => ({ pair, evidence: evidenceFor(variables[pair[0]]!, variables[pair[1]]!, fit) }))
    .filter(({ evidence }) => evidence > needed)
    .sort((a, b) => b.evidence - a.evidence)
    .slice(0, PAIRS_PER_ROUND)
    .map(({ pair }) => pair)
}

const PRIOR_ROWS = [1, 4, 16]
/** Rows times attributes that the weights are fitted on. The counts always come from every row. */
const CELLS_FITTED = 250_000
const FEWEST_ROWS = 2000
const PAIR_ROUNDS = 3
/** A round of pairs that takes less than this share off the loss is the last. */
const WORTHWHILE_GAIN = 0.02
/** How hard each weight is drawn to the common one: a normal prior with deviation 0.5. */
const STIFFNESS = 4
/** Keeps the rows in some order where too few are labelled for any attribute to prove itself. */
const LEAST_COMMON_WEIGHT = 0.05

/** One attribute, or a pair whose combinations count as values of their own. */
export interface Term {
  attributes: number[]
  counts: Counts
  weight: number
}

export interface Tuned {
  smoothing: Smoothing
  terms: Term[]
}

function candidateSmoothings(sizes: ClassSizes): Smoothing[] {
  const least = PRIOR_ROWS.map((rows) => balancedSmoothing(sizes, rows))
  const larger = PAPER_LAMBDAS.filter((lambda) => lambda > 2 * least[0]!.lambda)
  return [...least, ...larger.map((lambda) => ({ ...least[0]!, lambda }))]
}

/** The rows that settings are judged on, and the size of the classes that the counts come from. */
interface Sample {
  labels: Labels
  variables: Variable[]
  sizes: ClassSizes
}

/** For each row of the sample, the sum of its left-out log ratios over some variables. */
function leftOutSums(
  { labels, sizes }: Sample,
  parts: [Variable, Counts][],
  smoothing: Smoothing,
): Float64Array {
  const sums = new Float64Array(labels.length)
  for (const [{ levels }, counts] of parts) {
    const { positive, negative } = leftOutLogRatios(counts, sizes, smoothing)
    const byLabel = new Float64Array([...negative, ...positive])
    addLookedUp(sums, byLabel, { outer: labels, stride: negative.length, inner: levels })
  }
  return sums
}

/** The smoothing that predicts best with one weight for all attributes, and that fit. */
function chooseSmoothing(sample: Sample, counts: Counts[]) {
  const parts = sample.variables.map((variable, k): [Variable, Counts] => [variable, counts[k]!])
  let best: { smoothing: Smoothing; fit: LogisticFit } | undefined
  for (const smoothing of candidateSmoothings(sample.sizes)) {
    const input = { values: leftOutSums(sample, parts, smoothing), centre: 1, stiffness: 1 }
    const fit = fitLogistic([input], sample.labels, best?.fit)
    if (!best || fit.loss < best.fit.loss) best = { smoothing, fit }
  }
  return best!
}

/**
 * Chooses the smoothing, λ, the weights and any pairs of attributes by how well each training row is then
 * predicted from the counts of the other rows.
 */
export function tune(variables: Variable[], labels: Labels): Tuned {
  const rows = sampleRows(labels, Math.max(FEWEST_ROWS, CELLS_FITTED / variables.length), { balanced: true })
  const sampled = variables.map((variable) => atRows(variable, rows))
  const sample = { labels: labelsAt(labels, rows), variables: sampled, sizes: classSizes(labels) }
  const terms = variables.map((variable, k) => ({ attributes: [k], counts: countLevels(variable, labels) }))
  const { smoothing, fit: equalFit } = chooseSmoothing(
    sample,
    terms.map((term) => term.counts),
  )

  const inputOf = (variable: Variable, counts: Counts, centre: number): Input => ({
    values: leftOutSums(sample, [[variable, counts]], smoothing),
    centre,
    stiffness: STIFFNESS,
  })
  const common = Math.max(equalFit.weights[0]!, LEAST_COMMON_WEIGHT)
  const inputs = sampled.map((variable, k) => inputOf(variable, terms[k]!.counts, common))
  let fit = fitLogistic(inputs, sample.labels, {
    weights: inputs.map(() => common),
    intercept: equalFit.intercept,
  })
  for (let round = 0; round < PAIR_ROUNDS; round++) {
    const pairs = promisingPairs(
      sampled,
      fit,
      terms.map((term) => term.attributes),
    )
    if (pairs.length === 0) break
    for (const [j, k] of pairs) {
      const counts = countLevels(variables[j]!, labels, variables[k])
      terms.push({ attributes: [j, k], counts })
      inputs.push(inputOf(crossed(sampled[j]!, sampled[k]!), counts, 0))
    }
    const lossBefore = fit.loss
    fit = fitLogistic(inputs, sample.labels, fit)
    if (fit.loss > (1 - WORTHWHILE_GAIN) * lossBefore) break
  }
  const isUseless = fit.weights.every((weight) => weight === 0)
  const weighted = terms.map((term, k) => ({
    ...term,
    weight: isUseless ? LEAST_COMMON_WEIGHT : fit.weights[k]!,
  }))
  return { smoothing, terms: weighted.filter((term) => term.attributes.length === 1 || term.weight > 0) }
}
