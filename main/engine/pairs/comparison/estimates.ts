// Each system's mean, and how far it rests on each source. The formulas are in docs/methods/comparison.md.
import { dot } from '../../algebra/vectors'
import { range } from '../../collections'
import type { Interval } from '../../metrics/resampling'
import { studentT } from '../../metrics/student'

/** What was judged: a pair, or one system's side of a comparison. Systems and sources are numbered from 0. */
export interface Observations {
  systemCount: number
  sourceCount: number
  system: ArrayLike<number>
  source: ArrayLike<number>
  weight: ArrayLike<number>
  /** How many people's answers its value is the mean of. */
  answers: ArrayLike<number>
}

/** The values that one answer can have. */
export interface Scale {
  min: number
  max: number
  step: number
}

export const SHARE: Scale = { min: 0, max: 1, step: 1 }

export interface Estimate {
  value: number
  /**
   * How far each source moves it, and after those any other independent cause of error. Their squares add up to its
   * variance, and those of a difference are the differences of these, which is what keeps the pairing.
   */
  deviations: Float64Array
  /** Above 0 for each source that the system was judged on. */
  weights: Float64Array
  sources: number
  /** How far it moves when one answer moves by one step. */
  grain: number
}

export const varianceOf = ({ deviations }: Pick<Estimate, 'deviations'>) => dot(deviations, deviations)

/** Each system's weighted mean of the values, with a jackknife that leaves out one source at a time. */
export function meansOf(
  { systemCount, sourceCount, system, source, weight, answers }: Observations,
  values: ArrayLike<number>,
  { step }: Scale,
): Estimate[] {
  const tallies = range(systemCount).map(() => ({
    sums: new Float64Array(sourceCount),
    weights: new Float64Array(sourceCount),
    total: 0,
    totalWeight: 0,
    totalAnswers: 0,
  }))
  for (let at = 0; at < values.length; at++) {
    const tally = tallies[system[at]!]!
    tally.sums[source[at]!]! += weight[at]! * values[at]!
    tally.weights[source[at]!]! += weight[at]!
    tally.total += weight[at]! * values[at]!
    tally.totalWeight += weight[at]!
    tally.totalAnswers += weight[at]! * answers[at]!
  }
  return tallies.map(({ sums, weights, total, totalWeight, totalAnswers }) => {
    const value = total / totalWeight
    const sources = weights.reduce((count, own) => count + Number(own > 0), 0)
    const scale = Math.sqrt((sources - 1) / sources)
    const deviations = sums.map((own, at) =>
      sources < 2 ? 0 : (scale * (own - value * weights[at]!)) / (totalWeight - weights[at]!),
    )
    return { value, deviations, weights, sources, grain: step / totalAnswers }
  })
}

export const clamp = (value: number, low: number, high: number) => Math.min(high, Math.max(low, value))

/** A few rare answers say little about how they cluster, so this many are added that fill a whole source. */
const PRIOR_EVENTS = 0.25

/**
 * Wilson's interval, on as many independent answers as would give the estimate's variance. It stays inside the
 * scale, leans away from its ends, and keeps a width when all the answers are alike.
 */
export function intervalOf(estimate: Estimate, { min, max }: Scale): Interval | null {
  const { sources, grain } = estimate
  if (sources < 2) return null
  const width = max - min
  const share = clamp((estimate.value - min) / width, 0, 1)
  const variance = Math.max(varianceOf(estimate), grain ** 2) / width ** 2
  // An adjusted share can lie at an end and still be uncertain, so it counts as one standard error inside.
  const inside = Math.min(0.5, Math.max(Math.min(share, 1 - share), Math.sqrt(variance)))
  const spread = inside * (1 - inside)
  // 1 where each source is all at one end or the other, and less the more alike the sources are.
  const seen = ((sources - 1) * variance) / spread
  const events = (share * (1 - share) * spread) / variance
  const dispersion = (events * seen + PRIOR_EVENTS * Math.max(1, seen)) / (events + PRIOR_EVENTS)
  // At 1 the variance follows from the share, so nothing is lost by estimating it.
  const freedom = (sources - 1) / (dispersion > 1.05 ? 1 : Math.max(0, 1 - dispersion) ** 2)
  const pull = (studentT(freedom) ** 2 * dispersion) / sources
  const reach = Math.sqrt(pull * share * (1 - share) + pull ** 2 / 4)
  const bound = (side: number) => min + width * clamp((share + pull / 2 + side * reach) / (1 + pull), 0, 1)
  return { low: share === 0 ? min : bound(-1), high: share === 1 ? max : bound(1) }
}
