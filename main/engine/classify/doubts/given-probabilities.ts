// Suspects from the probabilities of someone else's model, with no text.
import { argmax } from '../../algebra/vectors'
import type { ClassChances } from '../learners/learner'
import { calibrate, chanceWrong } from './label-noise'

/** A model's out-of-fold probabilities beside the labels that it was trained on. */
export interface GivenProbabilities {
  /** `classCount` for each row, row after row. */
  probabilities: ClassChances
  /** Each row's label, as the number of its column. */
  classes: Int32Array
  classCount: number
}

/** For each row, the chance that its label is wrong, and the class that the model suggests. */
export function suspectsFromProbabilities({ probabilities, classes, classCount }: GivenProbabilities) {
  const floored = probabilities.map((probability) => Math.max(probability, 1e-9))
  const { answers, odds } = calibrate(floored, classes, classCount)
  return {
    scores: Float64Array.from(classes, (label, row) => chanceWrong(answers[row * classCount + label]!, odds)),
    suggested: classes.map((_, row) => argmax(answers, row * classCount, classCount)),
  }
}

/** A model that has seen the labels agrees with nearly all of them, the wrong ones included. */
export function looksInSample({ probabilities, classes, classCount }: GivenProbabilities): boolean {
  const disputed = classes.filter(
    (label, row) => argmax(probabilities, row * classCount, classCount) !== label,
  )
  return classes.length >= 100 && disputed.length < 0.005 * classes.length
}
