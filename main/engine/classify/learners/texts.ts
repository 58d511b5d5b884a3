// The default model for whole texts.
import { dot, rowOf, sigmoid } from '../../algebra/vectors'
import { range } from '../../collections'
import { countClasses, type HeldOut, type NoiseModel, trueChances, trustIn } from '../suspects/noise-model'
import { MANY_CLASSES, toleranceFor, withCopiesPooled } from './folds'
import {
  type ClassChances,
  CLOSE_TOLERANCES,
  EXACT_ROWS,
  type Fit,
  LARGE_TOLERANCE,
  type LearningTask,
} from './learner'
import { adaptToTarget, PRIOR_ROWS } from './softmax'
import { hardShares, type Solution } from './softmax-solver'
import { bestView, textCostFactor } from './text-views'

/**
 * Past twelve classes it rises faster than the suspects' cost, which has to stay wary of every label. In a large
 * set it falls again, as rows that contradict each other would take many sweeps to settle.
 */
function costFor(classCount: number, rows: number): number {
  const usual = 5 * textCostFactor(classCount) * Math.max(1, classCount / 12)
  return Math.max(Math.min(usual, 20), usual * Math.min(1, EXACT_ROWS / rows) ** 2)
}
const TOLERANCE = 0.02
/** The gain in nats at which a model is as likely to have learned something as not. */
const LUCKY_GAIN = 3
const FEWEST_HELD = 15
/** Among many classes, a class's count in the target is mostly noise until it is about this. */
const PRIOR_ROWS_A_CLASS = 30

/**
 * Gives the function that turns logits into probabilities. A strong model answers with the true class, as it sees
 * through wrong labels. A weak one answers with the label, and one that has learned nothing with the labels' shares.
 */
function calibratorOf({ classes, classCount, allClasses = classes }: HeldOut, noise: NoiseModel) {
  const trust = trustIn(noise)
  // A handful of rows can show neither that a model has learned something nor that it has not.
  const learned = classes.length < FEWEST_HELD * classCount ? 1 : sigmoid(noise.gain - LUCKY_GAIN)
  const shares = countClasses(allClasses, classCount).map((count) => count / allClasses.length)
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
 * A strongly regularised softmax, whose view and calibration are chosen on folds of the source. Rows with one
 * of `keys` share a fold.
 */
export function fitTexts(task: LearningTask, keys: readonly number[]): Fit {
  const { solver, source, target, classes, weights, classCount } = task
  const costs = weights.map((weight) => costFor(classCount, source.rows) * weight)
  const labels = { source, classCount, shares: hardShares(classes, classCount), costs }
  const { view, heldOut, noise } = bestView(solver, withCopiesPooled(labels, keys), classes, keys)
  const calibrated = calibratorOf(heldOut, noise)
  // What the answers would add up to on the whole source, of which the held rows are an uneven sample.
  const [all, held] = [countClasses(classes, classCount), countClasses(heldOut.classes, classCount)]
  const usualCounts = all.map((count, k) => (held[k]! > 0 ? 0 : count))
  for (const [at, answer] of calibrated(heldOut.logits).entries()) {
    const label = heldOut.classes[Math.floor(at / classCount)]!
    usualCounts[at % classCount]! += (answer * all[label]!) / held[label]!
  }

  const usualTolerance = toleranceFor(source.rows > EXACT_ROWS ? LARGE_TOLERANCE : TOLERANCE, classCount)
  const priorRows = PRIOR_ROWS + PRIOR_ROWS_A_CLASS * Math.max(0, classCount - MANY_CLASSES)
  const fitTo = (learned: Int32Array, tolerance: number, start?: Solution) => {
    const featuresOf = view(learned, classes)
    const model = solver.start({ ...labels, source: featuresOf(source) })
    if (start) model.resume(start, learned)
    const answers = calibrated(model.train(learned, tolerance).logitsOf(featuresOf(target)))
    // Calibrated answers need no pull towards even proportions.
    adaptToTarget(answers, usualCounts, { flatShare: 0, priorRows })
    return { model, featuresOf, answers }
  }
  const everyRow = Int32Array.from(range(source.rows))
  const { model, featuresOf, answers } = fitTo(
    everyRow.slice(),
    task.isClose ? CLOSE_TOLERANCES.start : usualTolerance,
  )
  const solution = model.solution()
  return {
    answers,
    // The view and the calibration are kept, like settings, so that their noise is not put down to the row.
    without: (row) =>
      fitTo(
        everyRow.filter((other) => other !== row),
        task.isClose ? CLOSE_TOLERANCES.refit : usualTolerance,
        solution,
      ).answers,
    fitted: () => ({
      labels: { ...labels, source: featuresOf(source) },
      solution,
      target: featuresOf(target),
      scale: noise.power,
    }),
  }
}
