import { sum } from '../../collections'
import type { Answers } from './task'

const ROUNDS = 15
/** The share of the estimate that comes from the source's proportions, flattened by a square root. */
const FLAT_SHARE = 0.3
/** A target of fewer rows than this says little about its proportions, and mostly keeps the source's. */
const PRIOR_ROWS = 5
/** Below 1 because regularised probabilities carry less of the source's proportions than true ones would. */
const STRENGTH = 0.8

/**
 * Domains differ most in how often each label occurs. This estimates the target's proportions from the
 * answers themselves, by a damped form of the EM of Saerens et al., and corrects the answers in place.
 */
export function adaptToTarget(answers: Answers, classWeights: Float64Array): void {
  const classCount = classWeights.length
  const rows = answers.length / classCount
  const prior = proportions(classWeights)
  const flat = proportions(classWeights.map(Math.sqrt))
  const corrected = new Float64Array(answers.length)
  let factors = prior.map(() => 1)
  for (let round = 0; round < ROUNDS; round++) {
    const counts = rescale(answers, factors, corrected)
    factors = prior.map((share, k) => {
      const count = (1 - FLAT_SHARE) * counts[k]! + FLAT_SHARE * rows * flat[k]! + PRIOR_ROWS * share
      return (count / (rows + PRIOR_ROWS) / share) ** STRENGTH
    })
  }
  rescale(answers, factors, answers)
}

function proportions(amounts: Float64Array): Float64Array {
  const total = sum(amounts)
  return amounts.map((amount) => amount / total)
}

/** Multiplies each class's probabilities by its factor, and returns the expected count of each class. */
function rescale(answers: Answers, factors: Float64Array, result: Answers): Float64Array {
  const counts = new Float64Array(factors.length)
  for (let first = 0; first < answers.length; first += factors.length) {
    let total = 0
    for (let k = 0; k < factors.length; k++) total += answers[first + k]! * factors[k]!
    for (let k = 0; k < factors.length; k++)
      counts[k]! += result[first + k] = (answers[first + k]! * factors[k]!) / total
  }
  return counts
}
