// Texts that do not seem to belong to their set. Copies share a cluster, so that repeating a stray text does not hide it.

import { addRow, columnUses, dotRow, type SparseMatrix } from '../algebra/sparse'
import type { Problem } from '../classify/problem'
import { sum } from '../collections'
import { quantile } from '../metrics/resampling'
import { seededRandom, shuffled } from '../random'

/** Fewer different texts than this say too little about what is usual. */
const LEAST_TEXTS = 30
/** Tukey's fence, in interquartile ranges below the lower quartile. */
const FENCE = 1.5
const NEIGHBOURS = 5
/** Multiplications. A set that would need more is compared with a random part of itself. */
const MOST_WORK = 2e9
const LEAST_COMPARED = 200

/**
 * How common a row's features are, on a scale that counts the first few other texts most. Among sparse features this tells stray
 * texts better than the nearest neighbours do, which for any short text are far.
 */
function familiarity(matrix: SparseMatrix, rows: readonly number[]): number[] {
  const { starts, indices } = matrix
  const commonness = Float64Array.from(columnUses(matrix, rows), (uses) => Math.sqrt(Math.log(uses)))
  return rows.map((row) => {
    let total = 0
    for (let at = starts[row]!; at < starts[row + 1]!; at++) total += commonness[indices[at]!]!
    return total / (starts[row + 1]! - starts[row]!)
  })
}

/** The mean cosine of a row with its nearest neighbours. */
function closeness(embeddings: SparseMatrix, rows: readonly number[], seed: number): number[] {
  const size = Math.max(LEAST_COMPARED, MOST_WORK / rows.length / embeddings.columns)
  const compared = shuffled(rows, seededRandom(seed)).slice(0, size)
  const [vector, nearest] = [new Float64Array(embeddings.columns), new Float64Array(NEIGHBOURS)]
  return rows.map((row) => {
    addRow(embeddings, row, 1, vector.fill(0))
    nearest.fill(-1)
    for (const other of compared) {
      const cosine = dotRow(embeddings, other, vector)
      if (other === row || cosine <= nearest[0]!) continue
      nearest[0] = cosine
      nearest.sort()
    }
    return sum(nearest) / NEIGHBOURS
  })
}

/**
 * For each outlier among the rows, how far it lies below the lower quartile, in interquartile ranges. The user's
 * embeddings decide where every row has one.
 */
export function findOutliers(
  problem: Problem,
  rows: readonly number[],
  clusterOf: (row: number) => number,
  seed: number,
): Map<number, number> {
  const standing = new Map(rows.map((row) => [clusterOf(row), row]))
  if (standing.size < LEAST_TEXTS) return new Map()
  const different = [...standing.values()]
  const embeddings = problem.embeddingsOf(rows)
  const scores = embeddings
    ? closeness(embeddings, different, seed)
    : familiarity(problem.richFeatures, different)
  const ascending = Float64Array.from(scores).sort()
  const [low, high] = [quantile(ascending, 0.25), quantile(ascending, 0.75)]
  if (low === high) return new Map()
  const depths = new Map(different.map((row, at) => [clusterOf(row), (low - scores[at]!) / (high - low)]))
  return new Map(
    rows.map((row) => [row, depths.get(clusterOf(row))!] as const).filter(([, depth]) => depth > FENCE),
  )
}
