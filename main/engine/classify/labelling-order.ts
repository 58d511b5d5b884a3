import { compactRows, innerProducts } from '../algebra/sparse'
import { argmax } from '../algebra/vectors'
import { range } from '../collections'
import { canLearnFrom, type RowPrediction, rowsOf, type TrainingExample } from './instance'
import { type ModelOutput, rankedLabels, urgencyOf } from './model-output'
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
  const outputs = candidateRows.map((row) => problem.instances[row]!.output ?? {})
  const ranked = doubtsOf(problem, examples, candidateRows)
  if (outputs.some(({ score }) => score !== undefined)) return byScore(ranked, outputs)
  for (const [at, doubt] of ranked.entries()) doubt.usefulness = usefulnessWith(outputs[at]!, doubt)
  ranked.sort(byUsefulness)
  const pool = ranked.slice(0, SPREAD_POOL)
  const matrix = compactRows(problem.likenessFeatures(rowsOf(pool)), rowsOf(pool))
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

const closeness = ([best, second = best]: RowPrediction['probabilities']) =>
  1 - best!.probability + second!.probability

/** The doubt of the user's model where it has probabilities. A bare prediction counts where the two models differ. */
function usefulnessWith(output: ModelOutput, { usefulness, best }: RowToLabel): number {
  if (output.probabilities) return closeness(rankedLabels(output))
  if (output.prediction === undefined || !best) return usefulness
  return (usefulness + Number(output.prediction !== best.label)) / 2
}

/** The user's score is the order itself. Rows without one come last. */
function byScore(doubts: RowToLabel[], outputs: ModelOutput[]): RowToLabel[] {
  const urgencies = outputs.map((output) => urgencyOf(output) ?? -Number.MAX_VALUE)
  return range(doubts.length)
    .sort((a, b) => urgencies[b]! - urgencies[a]! || byUsefulness(doubts[a]!, doubts[b]!))
    .map((at, place) => ({ ...doubts[at]!, usefulness: 1 - place / doubts.length }))
}

/** With fewer than two labels to go by, every row is as doubtful as can be. */
function doubtsOf(
  problem: Problem,
  examples: readonly TrainingExample[],
  rows: readonly number[],
): RowToLabel[] {
  if (!canLearnFrom(examples)) return rows.map((row) => ({ row, usefulness: 1, best: null }))
  return predict(problem, examples, rows).map(({ row, probabilities }) => ({
    row,
    usefulness: closeness(probabilities),
    best: probabilities[0]!,
  }))
}
