// The decision that a ranking ends in: a row passes if it scores at least the threshold.

import { wilsonInterval } from '../metrics/systems'
import { mix32 } from '../random'
import type { Labels } from './column'
import type { RatioModel } from './model'
import type { Ranking } from './ranking'

export interface Threshold {
  /** A log ratio. */
  value: number
  /** A digest of the labels that were on show when it was chosen. */
  chosenOn?: number
}

const digestOf = (labels: Labels) => labels.reduce((digest, label) => mix32(digest + label + 2), 0)

export const thresholdChosenOn = ({ labels }: Ranking, value: number): Threshold => ({
  value,
  chosenOn: digestOf(labels),
})

/** Where a row's values just outweigh the odds against the class in the training rows. */
export function defaultThreshold({ scorer: { sizes } }: RatioModel): Threshold {
  return { value: Math.round(100 * Math.log(sizes.negative / sizes.positive)) / 100 }
}

const shareOf = (part: number, whole: number) =>
  whole === 0
    ? { value: null, interval: null }
    : { value: part / whole, interval: wilsonInterval(part, whole) }

/** How many rows pass and, where they have labels, how many of them rightly. */
export function decide(
  ranking: Ranking,
  threshold = defaultThreshold(ranking.models[0]!),
  isInSample = false,
) {
  const { scores, labels } = ranking
  // By label, from unlabelled to positive.
  const [scored, passed] = [new Int32Array(3), new Int32Array(3)]
  for (let row = 0; row < scores.length; row++) {
    if (!Number.isNaN(scores[row])) scored[labels[row]! + 1]!++
    if (scores[row]! >= threshold.value) passed[labels[row]! + 1]!++
  }
  const [fp, tp, negative, positive] = [passed[1]!, passed[2]!, scored[1]!, scored[2]!]
  return {
    threshold: threshold.value,
    rows: scored[0]! + negative + positive,
    passing: passed[0]! + fp + tp,
    labelled:
      positive + negative === 0
        ? null
        : {
            tp,
            fp,
            fn: positive - tp,
            tn: negative - fp,
            precision: shareOf(tp, tp + fp),
            recall: shareOf(tp, positive),
            /** These labels had a part in choosing the threshold or the model. */
            isOracle: isInSample || threshold.chosenOn === digestOf(labels),
          },
  }
}
