import { compactRows, innerProducts } from '../algebra/sparse'
import { argmax } from '../algebra/vectors'
import { range } from '../collections'
import { canLearnFrom, rowsOf, type TrainingExample } from './instance'
import { predict } from './predict'
import type { Problem } from './problem'

export interface RowToLabel {
  row: number
  /** From 0 to 1. */
  usefulness: number
  /** The default model's answer; null with nothing to learn from. */
  best: { label: string; probability: number } | null
}

/** The head of the order is spread out: this many picks from this many of the most doubtful. */
const SPREAD_PICKS = 60
const SPREAD_POOL = 600

/**
 * Target rows in the order to label them: those whose two likeliest labels are closest, each pick making the
 * rows like it less useful, so that one kind of doubt is not asked about many times over.
 */
export function mostUsefulToLabel(
  problem: Problem,
  examples: readonly TrainingExample[],
  candidateRows: readonly number[],
): RowToLabel[] {
  const ranked = doubtsOf(problem, examples, candidateRows).sort(byUsefulness)
  const pool = ranked.slice(0, SPREAD_POOL)
  const matrix = compactRows(problem.richFeatures, rowsOf(pool))
  const positions = range(pool.length)
  const remaining = Float64Array.from(pool, ({ usefulness }) => usefulness)
  for (let picks = Math.min(SPREAD_PICKS, pool.length); picks > 0; picks--) {
    const pick = argmax(remaining)
    remaining[pick] = -1
    for (const [at, similarity] of innerProducts(matrix, pick, positions).entries()) {
      if (remaining[at]! > 0) pool[at]!.usefulness = remaining[at]! *= Math.max(0, 1 - similarity ** 4)
    }
  }
  return ranked.sort(byUsefulness)
}

const byUsefulness = (a: RowToLabel, b: RowToLabel) => b.usefulness - a.usefulness

/** With fewer than two labels to go by, every row is as doubtful as can be. */
function doubtsOf(
  problem: Problem,
  examples: readonly TrainingExample[],
  rows: readonly number[],
): RowToLabel[] {
  if (!canLearnFrom(examples)) return rows.map((row) => ({ row, usefulness: 1, best: null }))
  return predict(problem, examples, rows).map(({ row, probabilities: [best, second = best] }) => ({
    row,
    usefulness: 1 - best!.probability + second!.probability,
    best: best!,
  }))
}
