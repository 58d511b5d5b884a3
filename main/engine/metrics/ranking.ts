import { sum } from '../collections'
import type { Interval } from './resampling'

/** Rows that share a score, which no threshold can tell apart. From the highest score down. */
export interface ScoreGroups {
  scores: number[]
  positives: number[]
  negatives: number[]
}

/** What is counted when every score from `threshold` up is called positive. */
export interface ThresholdCounts {
  threshold: number
  tp: number
  fp: number
}

/** A label is 1 for a positive and 0 for a negative. Rows with any other label are passed over. */
export function groupScores(scores: Float64Array, labels: ArrayLike<number>): ScoreGroups {
  const positive = scores.filter((_, row) => labels[row] === 1).sort()
  const negative = scores.filter((_, row) => labels[row] === 0).sort()
  const groups: ScoreGroups = { scores: [], positives: [], negatives: [] }
  let [p, n] = [positive.length, negative.length]
  while (p > 0 || n > 0) {
    const score = Math.max(positive[p - 1] ?? -Infinity, negative[n - 1] ?? -Infinity)
    if (Number.isNaN(score)) throw new RangeError('A score is not a number')
    const [pBefore, nBefore] = [p, n]
    while (p > 0 && positive[p - 1] === score) p--
    while (n > 0 && negative[n - 1] === score) n--
    groups.scores.push(score)
    groups.positives.push(pBefore - p)
    groups.negatives.push(nBefore - n)
  }
  return groups
}

/** For each group, the share of `counts` that lies above it, with half of its own. */
function sharesAbove(counts: number[]): number[] {
  const total = sum(counts)
  let above = 0
  return counts.map((count) => ((above += count) - count / 2) / total)
}

const weightedMean = (values: number[], counts: number[]) =>
  sum(values.map((value, group) => value * counts[group]!)) / sum(counts)

/** The chance that a positive outranks a negative, a tie counting half. Null unless both kinds occur. */
export function rocAuc({ positives, negatives }: ScoreGroups): number | null {
  if (sum(positives) === 0 || sum(negatives) === 0) return null
  return weightedMean(sharesAbove(positives), negatives)
}

/** DeLong's variance of the AUC. */
export function aucVariance({ positives, negatives }: ScoreGroups): number {
  const varianceOver = (counts: number[], others: number[]) => {
    const placements = sharesAbove(others)
    const centre = weightedMean(placements, counts)
    const squares = placements.map((placement) => (placement - centre) ** 2)
    return weightedMean(squares, counts) / (sum(counts) - 1)
  }
  return varianceOver(positives, negatives) + varianceOver(negatives, positives)
}

/**
 * DeLong's interval on the logit scale, which keeps it between 0 and 1. Null with fewer than two rows of a
 * kind, or where the rows show no spread to estimate it from, as when the classes are wholly apart.
 */
export function aucInterval(groups: ScoreGroups): Interval | null {
  const auc = rocAuc(groups)
  const variance = aucVariance(groups)
  if (auc === null || !Number.isFinite(variance) || variance < 1e-24) return null
  const reach = (1.96 * Math.sqrt(variance)) / (auc * (1 - auc))
  const shifted = (by: number) => 1 / (1 + ((1 - auc) / auc) * Math.exp(-by))
  return { low: shifted(-reach), high: shifted(reach) }
}

/** The mean, over the positives, of the precision at each one's score. */
export function averagePrecision({ positives, negatives }: ScoreGroups): number | null {
  if (sum(positives) === 0) return null
  let [tp, all] = [0, 0]
  const precisions = positives.map((count, group) => (tp += count) / (all += count + negatives[group]!))
  return weightedMean(precisions, positives)
}

/** Exact points of the ROC and precision-recall curves, about `maxPoints` at most and evenly spread. */
export function curvePoints(
  { scores, positives, negatives }: ScoreGroups,
  maxPoints = 400,
): ThresholdCounts[] {
  const [allPositives, allNegatives] = [sum(positives) || 1, sum(negatives) || 1]
  const step = scores.length <= maxPoints ? 0 : 2 / maxPoints
  const points: ThresholdCounts[] = []
  let [tp, fp, drawnTo] = [0, 0, -Infinity]
  scores.forEach((threshold, group) => {
    const travelled = (tp += positives[group]!) / allPositives + (fp += negatives[group]!) / allNegatives
    const next = (positives[group + 1] ?? Infinity) / allPositives + negatives[group + 1]! / allNegatives
    // A large tie is a straight stretch of the curve, so both of its ends are kept.
    if (travelled - drawnTo < step && next < step) return
    points.push({ threshold, tp, fp })
    drawnTo = travelled
  })
  return points
}
