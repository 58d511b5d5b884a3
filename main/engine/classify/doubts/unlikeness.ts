import { quantile } from '../../metrics/resampling'
import { compactRows } from '../algebra/sparse'
import { hardShares, softLabels } from '../learners/dual-softmax'
import { outOfFold } from '../learners/out-of-fold'
import type { Problem } from '../problem'
import { contentKeys } from './content-keys'

const COST = 10
/** Four times likelier in the source than in the target. */
const UNLIKE = 0.8
/** Where two domains are far apart nearly every row is unlike the target, and flagging them all says nothing. */
const MOST_FLAGGED = 0.1

/** How unlike the target each source row is, and whether enough to be flagged. With no target, none is. */
export function findUnlike(
  problem: Problem,
  sourceRows: readonly number[],
  targetRows: readonly number[],
  seed: number,
): { unlikeness: number | null; isUnlikeTarget: boolean }[] {
  if (sourceRows.length === 0 || targetRows.length === 0)
    return sourceRows.map(() => ({ unlikeness: null, isUnlikeTarget: false }))
  const chances = unlikenessOf(problem, sourceRows, targetRows, seed)
  const threshold = Math.max(UNLIKE, quantile(Float64Array.from(chances).sort(), 1 - MOST_FLAGGED))
  return chances.map((unlikeness) => ({ unlikeness, isUnlikeTarget: unlikeness > threshold }))
}

/** For each source row, the chance that its text is from the source, were the two domains of one size. */
function unlikenessOf(
  problem: Problem,
  sourceRows: readonly number[],
  targetRows: readonly number[],
  seed: number,
): number[] {
  const rows = [...sourceRows, ...targetRows]
  const sides = Int32Array.from(rows, (_, at) => Number(at >= sourceRows.length))
  const sizes = [sourceRows.length, targetRows.length]
  // Each side weighs as much as the smaller has rows, so a small target gives chances near a half.
  const costs = Float64Array.from(sides, (side) => (COST * Math.min(...sizes)) / sizes[side]!)
  const labels = softLabels(compactRows(problem.richFeatures, rows), hardShares(sides, 2), costs)
  const answers = outOfFold(labels, contentKeys(problem, rows), seed)
  return sourceRows.map((_, at) => answers[2 * at]!)
}
