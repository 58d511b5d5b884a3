// Which mined pairs to keep: a threshold is chosen on one half of a judged random sample, and checked on the other.
import { sum } from '../collections'
import { groupScores } from '../metrics/ranking'
import { share } from '../metrics/scores'
import { wilsonInterval } from '../metrics/systems'

export interface JudgedScore {
  score: number
  isGood: boolean
}

/** What is kept at one threshold: every pair that scores as much or more. */
export interface Cut {
  threshold: number
  kept: number
  good: number
}

/** One for each distinct score, from the highest down. */
export function cutsOf(sample: readonly JudgedScore[]): Cut[] {
  const { scores, positives, negatives } = groupScores(
    Float64Array.from(sample, ({ score }) => score),
    sample.map(({ isGood }) => Number(isGood)),
  )
  let [kept, good] = [0, 0]
  return scores.map((threshold, at) => ({
    threshold,
    kept: (kept += positives[at]! + negatives[at]!),
    good: (good += positives[at]!),
  }))
}

/**
 * The lowest threshold whose precision reaches the target with a standard error to spare. The lowest that merely
 * reaches it would usually owe that to luck, and fall short on other pairs.
 */
export function chooseThreshold(cuts: readonly Cut[], target: number): number | undefined {
  return cuts.findLast(({ kept, good }) => {
    const precision = (good + 1) / (kept + 2)
    return precision - Math.sqrt((precision * (1 - precision)) / (kept + 2)) >= target
  })?.threshold
}

const estimate = (part: number, whole: number) => ({
  value: share(part, whole),
  interval: whole === 0 ? null : wilsonInterval(part, whole),
  of: whole,
})

/** `sample` must have had no part in the choice of the threshold. */
export function checkThreshold(sample: readonly JudgedScore[], threshold: number) {
  const countGood = (pairs: readonly JudgedScore[]) => sum(pairs.map(({ isGood }) => Number(isGood)))
  const kept = sample.filter(({ score }) => score >= threshold)
  return {
    precision: estimate(countGood(kept), kept.length),
    recall: estimate(countGood(kept), countGood(sample)),
    /** The precision of keeping every pair. */
    unfiltered: estimate(countGood(sample), sample.length),
  }
}
