import { range } from '../../collections'
import { mix32 } from '../../random'
import { DualSoftmax, type SoftLabels } from './dual-softmax'
import type { Answers } from './task'

/** Rough models will do, as they only rank. */
const TOLERANCE = 0.25
const FOLDS = 5

/** A large set loses little by holding more out. */
const foldCount = (rows: number) => (rows > 20_000 ? 3 : FOLDS)

/**
 * Each row's probabilities from a model that never saw it, nor any row with the same key. A row of no cost
 * is only predicted.
 */
export function outOfFold(
  labels: SoftLabels,
  keys: readonly number[],
  seed: number,
  onProgress?: (fraction: number) => void,
): Answers {
  const { source, costs, classCount } = labels
  const count = foldCount(source.rows)
  const folds = keys.map((key) => mix32(key + mix32(seed)) % count)
  const rows = range(source.rows)
  const answers = new Float64Array(source.rows * classCount)
  for (let fold = 0; fold < count; fold++) {
    const model = new DualSoftmax(labels)
    model.train(new Int32Array(rows.filter((row) => folds[row] !== fold && costs[row]! > 0)), TOLERANCE)
    for (const row of rows) if (folds[row] === fold) model.predict(source, row, answers)
    onProgress?.((fold + 1) / count)
  }
  return answers
}
