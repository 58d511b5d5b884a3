import { innerProducts } from './algebra/sparse'
import type { Problem } from './problem'

/** The rows most like this one to the default model, by the cosine of their features. */
export function nearestNeighbours(
  problem: Problem,
  row: number,
  amongRows: readonly number[],
  count: number,
): { row: number; similarity: number }[] {
  const others = amongRows.filter((other) => other !== row)
  return innerProducts(problem.richFeatures, row, others)
    .map((similarity, at) => ({ row: others[at]!, similarity: Math.min(1, similarity) }))
    .sort((a, b) => b.similarity - a.similarity)
    .slice(0, count)
}
