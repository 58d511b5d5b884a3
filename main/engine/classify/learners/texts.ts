// The default model for whole texts.
import { range } from '../../collections'
import { fitNoise, someRows, trueChances } from '../doubts/noise-model'
import { classContrasts, scaleColumns } from '../features/contrast'
import { DualSoftmax, hardShares, softLabels } from './dual-softmax'
import { answerFold, foldsOf } from './folds'
import type { Fit, LearningTask } from './learner'
import { adaptToTarget } from './softmax'

const COST = 5
const TOLERANCE = 0.02
const FOLDS = 5
/** Calibration stops at the fold that brings it this many answers. */
const ENOUGH_HELD = 1500

/**
 * A strongly regularised softmax on contrast-weighted features, calibrated on folds of the source. Where the
 * texts say nothing of the label, the calibration leaves the labels' shares, and so the commonest label.
 * Rows with one of `keys` share a fold.
 */
export function fitTexts(task: LearningTask, keys: readonly number[]): Fit {
  const { source, target, classes, weights, classCount } = task
  const costs = weights.map((weight) => COST * weight)
  const labels = softLabels(source, hardShares(classes, classCount), costs)
  const scaled = new Float64Array(source.values.length)
  const contrasted = (contrasts: Float64Array) => ({ ...labels, source: scaleColumns(source, contrasts, scaled) })

  const logits = new Float64Array(source.rows * classCount)
  let held: number[] = []
  for (const fold of foldsOf({ keys, count: FOLDS, seed: 0 }, costs)) {
    answerFold(contrasted(classContrasts(source, fold.learned, classes)), fold, logits)
    held = [...held, ...fold.held]
    if (held.length >= ENOUGH_HELD) break
  }
  const noise = fitNoise(someRows({ logits, classes, classCount }, held))

  const answersOf = (learned: Int32Array) => {
    const contrasts = classContrasts(source, learned, classes)
    const model = new DualSoftmax(contrasted(contrasts)).train(learned, TOLERANCE)
    const features = scaleColumns(target, contrasts, scaled)
    const targetLogits = new Float64Array(target.rows * classCount)
    for (let row = 0; row < target.rows; row++) model.addLogits(features, row, 1, targetLogits)
    const answers = trueChances(targetLogits, noise)
    const counts = new Float64Array(classCount)
    for (const row of learned) counts[classes[row]!]!++
    // Calibrated answers need no pull towards even proportions.
    adaptToTarget(answers, counts, 0)
    return answers
  }
  const everyRow = Int32Array.from(range(source.rows))
  return {
    answers: answersOf(everyRow.slice()),
    // The calibration is kept, like a setting, so that its own noise is not put down to the row.
    without: (row) => answersOf(everyRow.filter((other) => other !== row)),
  }
}
