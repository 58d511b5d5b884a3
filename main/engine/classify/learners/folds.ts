// Answers for rows from models that never saw them.
import { getOrCreate, range } from '../../collections'
import { mix32 } from '../../random'
import type { SoftLabels, SoftmaxSolver } from './softmax-solver'

/** Rough models will do, as they only rank. */
const FOLD_TOLERANCE = 0.25

export const MANY_CLASSES = 8
export const VERY_MANY_CLASSES = 32

/** A tolerance covers all of a row's scores together, and with many classes a looser fit answers as well. */
export const toleranceFor = (usual: number, classCount: number) =>
  classCount > VERY_MANY_CLASSES ? 1 : usual

export interface Fold {
  learned: Int32Array
  held: Int32Array
}

interface Folds {
  /** Rows with one key, such as copies of a text, are in one fold. */
  keys: readonly number[]
  count: number
  seed: number
}

/** A large set loses little by holding more out. */
export const usualFolds = (rows: number) => (rows > 20_000 ? 3 : 5)

/** For each fold, the rows to learn from and those to answer. A row of no cost is only answered. */
export function* foldsOf({ keys, count, seed }: Folds, costs: Float64Array): Generator<Fold> {
  const folds = keys.map((key) => mix32(key + mix32(seed)) % count)
  const rows = Int32Array.from(range(keys.length))
  for (let fold = 0; fold < count; fold++) {
    yield {
      learned: rows.filter((row) => folds[row] !== fold && costs[row]! > 0),
      held: rows.filter((row) => folds[row] === fold),
    }
  }
}

/**
 * The same loss, with the first of each text's copies standing for them all, and the others at no cost. Copies with
 * different labels pull against each other, and would take many sweeps to settle.
 */
export function withCopiesPooled(labels: SoftLabels, keys: readonly number[]): SoftLabels {
  if (new Set(keys).size === keys.length) return labels
  const { classCount } = labels
  const [shares, costs] = [labels.shares.slice(), labels.costs.slice()]
  const firsts = new Map<number, number>()
  for (const [row, cost] of labels.costs.entries()) {
    const first = cost > 0 ? getOrCreate(firsts, keys[row]!, () => row) : row
    if (first === row) continue
    costs[row] = 0
    const part = cost / (costs[first]! += cost)
    for (let k = 0; k < classCount; k++)
      shares[first * classCount + k]! +=
        part * (shares[row * classCount + k]! - shares[first * classCount + k]!)
  }
  return { ...labels, shares, costs }
}

/** Learns from some rows, and adds `weight` times the logits of the held rows to their place in `logits`. */
export function answerFold(
  solver: SoftmaxSolver,
  labels: SoftLabels,
  { learned, held }: Fold,
  logits: Float64Array,
  weight = 1,
): void {
  const model = solver.start(labels).train(learned, toleranceFor(FOLD_TOLERANCE, labels.classCount))
  for (const row of held) model.addLogits(labels.source, row, weight, logits)
}
