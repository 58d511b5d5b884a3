// The default model for whole texts.
import { dot, rowOf, sigmoid } from '../../algebra/vectors'
import { range } from '../../collections'
import {
  fitNoise,
  type HeldOut,
  type NoiseModel,
  someRows,
  trueChances,
  trustIn,
} from '../doubts/noise-model'
import { classContrasts, scaleColumns } from '../features/contrast'
import { DualSoftmax, hardShares, softLabels } from './dual-softmax'
import { answerFold, foldsOf } from './folds'
import { type ClassChances, CLOSE_TOLERANCES, type Fit, type LearningTask } from './learner'
import { adaptToTarget } from './softmax'

const COST = 5
const TOLERANCE = 0.02
const FOLDS = 5
/** Calibration stops at the fold that brings it this many answers. */
const ENOUGH_HELD = 1500
/** The gain in nats at which a model is as likely to have learned something as not. */
const LUCKY_GAIN = 3
const FEWEST_HELD = 15

/**
 * Gives the function that turns logits into probabilities. A strong model answers with the true class, as it sees
 * through wrong labels. A weak one answers with the label, and one that has learned nothing with the labels' shares.
 */
function calibratorOf({ classes, classCount }: HeldOut, noise: NoiseModel) {
  const trust = trustIn(noise)
  // A handful of rows can show neither that a model has learned something nor that it has not.
  const learned = classes.length < FEWEST_HELD * classCount ? 1 : sigmoid(noise.gain - LUCKY_GAIN)
  const shares = new Float64Array(classCount).fill(1e-9)
  for (const label of classes) shares[label]! += 1 / classes.length
  return (logits: Float64Array): ClassChances => {
    const chances = trueChances(logits, noise)
    if (trust === 1) return chances
    return chances.map((chance, at) => {
      const k = at % classCount
      const ofLabel = dot(
        rowOf(chances, Math.floor(at / classCount), classCount),
        rowOf(noise.flips, k, classCount),
      )
      return trust * chance + (1 - trust) * (learned * ofLabel + (1 - learned) * shares[k]!)
    })
  }
}

/**
 * A strongly regularised softmax on contrast-weighted features, calibrated on folds of the source. Rows with one
 * of `keys` share a fold.
 */
export function fitTexts(task: LearningTask, keys: readonly number[]): Fit {
  const { source, target, classes, weights, classCount } = task
  const costs = weights.map((weight) => COST * weight)
  const labels = softLabels(source, hardShares(classes, classCount), costs)
  const scaled = new Float64Array(source.values.length)
  const contrasted = (contrasts: Float64Array) => ({
    ...labels,
    source: scaleColumns(source, contrasts, scaled),
  })

  const logits = new Float64Array(source.rows * classCount)
  let held: number[] = []
  for (const fold of foldsOf({ keys, count: FOLDS, seed: 0 }, costs)) {
    answerFold(contrasted(classContrasts(source, fold.learned, classes)), fold, logits)
    held = [...held, ...fold.held]
    if (held.length >= ENOUGH_HELD) break
  }
  const heldOut = someRows({ logits, classes, classCount }, held)
  const noise = fitNoise(heldOut)
  const calibrated = calibratorOf(heldOut, noise)
  const usualCounts = new Float64Array(classCount)
  for (const [at, answer] of calibrated(heldOut.logits).entries()) usualCounts[at % classCount]! += answer

  const contrastedTarget = (contrasts: Float64Array) => scaleColumns(target, contrasts, scaled)
  const fitTo = (learned: Int32Array, tolerance: number, start?: DualSoftmax) => {
    const contrasts = classContrasts(source, learned, classes)
    const model = new DualSoftmax(contrasted(contrasts))
    if (start) model.resume(start, learned)
    model.train(learned, tolerance)
    const features = contrastedTarget(contrasts)
    const targetLogits = new Float64Array(target.rows * classCount)
    for (let row = 0; row < target.rows; row++) model.addLogits(features, row, 1, targetLogits)
    const answers = calibrated(targetLogits)
    // Calibrated answers need no pull towards even proportions.
    adaptToTarget(answers, usualCounts, 0)
    return { model, contrasts, answers }
  }
  const everyRow = Int32Array.from(range(source.rows))
  const { model, contrasts, answers } = fitTo(
    everyRow.slice(),
    task.isClose ? CLOSE_TOLERANCES.start : TOLERANCE,
  )
  return {
    answers,
    // The calibration is kept, like a setting, so that its own noise is not put down to the row.
    without: (row) =>
      fitTo(
        everyRow.filter((other) => other !== row),
        task.isClose ? CLOSE_TOLERANCES.refit : TOLERANCE,
        model,
      ).answers,
    pulls() {
      // The features share one array, which any refit has written over.
      contrasted(contrasts)
      return model.pullsOn(contrastedTarget(contrasts), noise.power)
    },
  }
}
