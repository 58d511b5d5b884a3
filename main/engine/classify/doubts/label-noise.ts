// Labels are taken to be right, except for a share that was changed to any other label alike.
import { compactRows, normaliseRows, withGroupColumns } from '../../algebra/sparse'
import { rowOf, softmax } from '../../algebra/vectors'
import { rowsOf, type TrainingExample } from '../instance'
import { hardShares, outOfFold, softLabels } from '../learners/dual-softmax'
import type { ClassChances } from '../learners/learner'
import type { Problem } from '../problem'

/** What is believed of the share of wrong labels beforehand, and as how many rows' worth of evidence. */
const PRIOR_RATE = 0.08
const PRIOR_ROWS = 300
/** Past a half, a label would count as evidence against itself. */
const MAX_RATE = 0.4
const ROUNDS = 6
/** Regularisation and noisy labels both flatten probabilities. One of these powers undoes it. */
const POWERS = [1, 1.25, 1.6, 2, 2.8, 4]
/** Keeps a handful of rows from choosing a high power by luck. */
const POWER_PENALTY = 4

export interface Calibrated {
  answers: ClassChances
  /** How many times likelier a label is when it is the true one than when another is. */
  odds: number
}

/** Sharpens out-of-fold answers by the power, and finds the share of wrong labels, that best explain the labels. */
export function calibrate(answers: ClassChances, classes: Int32Array, classCount: number): Calibrated {
  const logs = answers.map(Math.log)
  let best: (Calibrated & { fit: number }) | undefined
  for (const power of POWERS) {
    const sharpened = sharpen(logs, power, classCount)
    const own = new Float64Array(classes.length).map((_, row) => sharpened[row * classCount + classes[row]!]!)
    const rate = noiseRate(own, classCount)
    const fit = logLikelihood(own, rate, classCount) - POWER_PENALTY * Math.log(power) ** 2
    if (best && fit < best.fit) break
    best = { answers: sharpened, odds: oddsAt(rate, classCount), fit }
  }
  return best!
}

/** The chance that a label is wrong, given the chance of its class before the label was seen. */
export const chanceWrong = (chance: number, odds: number) => (1 - chance) / (1 - chance + odds * chance)

/** Updates the chances of each class, in place, on seeing one more label. */
export function observe(chances: Float64Array, label: number, odds: number): void {
  const total = 1 + (odds - 1) * chances[label]!
  chances[label]! *= odds
  for (let k = 0; k < chances.length; k++) chances[k]! /= total
}

const oddsAt = (rate: number, classCount: number) => ((1 - rate) * (classCount - 1)) / rate

function sharpen(logs: Float64Array, power: number, classCount: number): ClassChances {
  const answers = logs.map((log) => log * power)
  for (let first = 0; first < answers.length; first += classCount)
    softmax(answers, answers, first, classCount)
  return answers
}

/** By EM, from each row's chance of its own label. */
function noiseRate(own: Float64Array, classCount: number): number {
  let rate = PRIOR_RATE
  for (let round = 0; round < ROUNDS; round++) {
    const odds = oddsAt(rate, classCount)
    let wrong = PRIOR_RATE * PRIOR_ROWS
    for (let row = 0; row < own.length; row++) wrong += chanceWrong(own[row]!, odds)
    rate = Math.min(MAX_RATE, wrong / (own.length + PRIOR_ROWS))
  }
  return rate
}

function logLikelihood(own: Float64Array, rate: number, classCount: number): number {
  let total = PRIOR_ROWS * (PRIOR_RATE * Math.log(rate) + (1 - PRIOR_RATE) * Math.log(1 - rate))
  for (let row = 0; row < own.length; row++)
    total += Math.log((1 - rate) * own[row]! + (rate * (1 - own[row]!)) / (classCount - 1))
  return total
}

/** The first pass is wary of every label. The second can trust them more, as the first has softened them. */
const FIRST_COST = 5
const SECOND_COST = 10
/** Lets each domain have its own proportions of the labels. */
const DOMAIN_VALUE = 0.2

export interface Labelled {
  examples: readonly TrainingExample[]
  classes: Int32Array
  classCount: number
  /** Equal for examples with the same text and span. */
  keys: readonly number[]
}

/** The chances of each class for each example, judged by its text and the other examples' labels. */
export function labelChances(
  problem: Problem,
  { examples, classes, classCount, keys }: Labelled,
  seed: number,
  onProgress?: (fraction: number) => void,
): Calibrated {
  const rows = rowsOf(examples)
  const domains = rows.map((row) => problem.instances[row]!.domain ?? '')
  const source = normaliseRows(
    withGroupColumns(compactRows(problem.richFeatures, rows), domains, DOMAIN_VALUE),
  )
  const runPass = (pass: number, shares: Float64Array, cost: number) => {
    const costs = Float64Array.from(examples, ({ weight }) => weight * cost)
    const report = (done: number) => onProgress?.((pass + done) / 2)
    return calibrate(
      outOfFold(softLabels(source, shares, costs), keys, 2 * seed + pass, report),
      classes,
      classCount,
    )
  }

  const { answers: softened, odds } = runPass(0, hardShares(classes, classCount), FIRST_COST)
  for (let row = 0; row < classes.length; row++)
    observe(rowOf(softened, row, classCount), classes[row]!, odds)
  return runPass(1, softened, SECOND_COST)
}
