import type { GivenProbabilities } from './given-probabilities'

/** In standard errors: what shuffled rows stay under, and what a model must promise before it is held to more. */
const BY_CHANCE = 3
const PROMISED = 7

/**
 * Whether a model that is sure of itself has nothing to do with the labels, as when its rows are in another order.
 * Calibrated probabilities covary with the labels as much as they vary, and shuffled ones not at all. A weak model
 * that knows it is weak varies little, and so passes.
 */
export function looksShuffled({ probabilities, classes, classCount }: GivenProbabilities): boolean {
  const [means, shares] = [new Float64Array(classCount), new Float64Array(classCount)]
  for (const [at, probability] of probabilities.entries()) means[at % classCount]! += probability / classes.length
  for (const label of classes) shares[label]! += 1 / classes.length

  let [variance, covariance, squares] = [0, 0, 0]
  for (const [row, label] of classes.entries()) {
    let product = 0
    for (let k = 0; k < classCount; k++) {
      const deviation = probabilities[row * classCount + k]! - means[k]!
      variance += deviation ** 2
      product += deviation * (Number(k === label) - shares[k]!)
    }
    covariance += product
    squares += product ** 2
  }
  const error = Math.sqrt(squares)
  return error > 1e-6 && covariance < BY_CHANCE * error && variance > PROMISED * error
}
