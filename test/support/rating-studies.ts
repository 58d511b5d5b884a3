// Simulated studies in which the truth is known, with strict and lenient raters.
import { mean, range } from '../../main/engine/collections'
import type { Interval } from '../../main/engine/metrics/resampling'
import { bradleyTerry } from '../../main/engine/pairs/comparison/bradley-terry'
import { compareAll } from '../../main/engine/pairs/comparison/differences'
import { intervalOf, meansOf, SHARE } from '../../main/engine/pairs/comparison/estimates'
import { adjustForStrictness } from '../../main/engine/pairs/comparison/strictness'
import { type Random, seededRandom, shuffled, standardNormal } from '../../main/engine/random'

export interface Design {
  sources: number
  /** The latent quality at which each next point of the scale starts. One cut makes a question of yes or no. */
  cuts?: number[]
  raters?: number
  perPair?: number
  /** `uneven` gives the first system the lenient raters four times in five, and `apart` always. */
  drawn?: 'per pair' | 'per source' | 'uneven' | 'apart'
  /** The share of each system's sources that the others have too. */
  shared?: number
}

const FIVE_POINTS = [-1.8, -0.6, 0.6, 1.8]
/** Two equal systems, and a better one. */
const QUALITIES = [0, 0, 0.5]
const SPREAD = { source: 0.7, pair: 0.5, answer: 0.6 }

const leniencyOf = (rater: number, raters: number) => (raters === 1 ? 0 : 1.6 * (rater / (raters - 1) - 0.5))

export function simulateRatings(design: Design, random: Random) {
  const { sources, cuts = FIVE_POINTS, raters = 6, perPair = 3, drawn = 'per pair', shared = 1 } = design
  const normal = (spread: number) => spread * standardNormal(random)
  const anyRaters = () => shuffled(range(raters), random)
  const drawSource = () => ({ ease: normal(SPREAD.source), panel: anyRaters() })
  function panelFor(system: number, ofSource: number[]): number[] {
    if (drawn === 'per source') return ofSource
    if (drawn === 'per pair') return anyRaters()
    const isLenient = (system === 0) === (drawn === 'apart' || random() < 0.8)
    return anyRaters().filter((rater) => rater >= raters / 2 === isLenient)
  }
  let sourceCount = 0
  return range(sources).flatMap((at) => {
    const common = at < shared * sources && { ...drawSource(), source: sourceCount++ }
    return QUALITIES.map((quality, system) => {
      const { source, ease, panel } = common || { ...drawSource(), source: sourceCount++ }
      const latent = quality + ease + normal(SPREAD.pair)
      const ratings = panelFor(system, panel)
        .slice(0, perPair)
        .map((rater) => {
          const felt = latent + leniencyOf(rater, raters) + normal(SPREAD.answer)
          return { rater, value: cuts.filter((cut) => felt > cut).length }
        })
      return { source, system, ratings }
    })
  })
}

/** The chance that a standard normal value is over `x`, by the midpoint rule. */
const tail = (x: number) =>
  (12 * mean(range(4000).map((at) => Math.exp(-((x + (at + 0.5) * 0.003) ** 2) / 2)))) /
  Math.sqrt(2 * Math.PI)

/** Each system's mean over all sources and the whole panel. */
export const trueMeans = ({ cuts = FIVE_POINTS, raters = 6 }: Design) =>
  QUALITIES.map(
    (quality) =>
      cuts.length *
      mean(
        range(raters).flatMap((rater) =>
          cuts.map((cut) =>
            tail((cut - quality - leniencyOf(rater, raters)) / Math.hypot(...Object.values(SPREAD))),
          ),
        ),
      ),
  )

const observationsOf = (rows: { system: number; source: number }[], answers: number) => ({
  systemCount: QUALITIES.length,
  sourceCount: Math.max(...rows.map(({ source }) => source)) + 1,
  system: rows.map(({ system }) => system),
  source: rows.map(({ source }) => source),
  weight: rows.map(() => 1),
  answers: rows.map(() => answers),
})

export function analyseRatings(
  pairs: ReturnType<typeof simulateRatings>,
  { cuts = FIVE_POINTS, raters = 6 }: Design,
) {
  const scale = { min: 0, max: cuts.length, step: 1 }
  const perPair = pairs[0].ratings.length
  const observations = observationsOf(pairs, perPair)
  const values = pairs.map(({ ratings }) => mean(ratings.map(({ value }) => value)))
  const all = pairs.flatMap(({ ratings }) => ratings)
  const ratings = {
    raterCount: raters,
    starts: range(pairs.length + 1).map((at) => at * perPair),
    rater: all.map(({ rater }) => rater),
    value: all.map(({ value }) => value),
  }
  const means = meansOf(observations, values, scale)
  const adjusted = adjustForStrictness(observations, values, ratings, scale)
  return { scale, means, adjusted, comparisons: compareAll(means, adjusted, scale) }
}

const covers = (interval: Interval | null | undefined, truth: number) =>
  Number(!interval || (interval.low <= truth && truth <= interval.high))

function sharesOver<Name extends string>(studies: number, study: (random: Random) => Record<Name, number>) {
  const random = seededRandom(1)
  const outcomes = range(studies).map(() => study(random))
  const names = Object.keys(outcomes[0]) as Name[]
  return Object.fromEntries(names.map((name) => [name, mean(outcomes.map((each) => each[name]))])) as Record<
    Name,
    number
  >
}

/** How often intervals cover the truth, equal systems are called different, and the better system is found. */
export function ratingStudies(design: Design, studies: number) {
  const truth = trueMeans(design)
  return sharesOver(studies, (random) => {
    const { scale, means, adjusted, comparisons } = analyseRatings(simulateRatings(design, random), design)
    const covered = (estimates: typeof means) =>
      mean(estimates.map((each, at) => covers(intervalOf(each, scale), truth[at])))
    const [equal, unequal] = comparisons
    return {
      mean: covered(means),
      adjustedMean: covered(adjusted.estimates),
      difference: mean(
        comparisons.map(({ interval, first, second }) => covers(interval, truth[first] - truth[second])),
      ),
      adjustedDifference: mean(
        comparisons.map((each) => covers(each.adjusted?.interval, truth[each.first] - truth[each.second])),
      ),
      falseP: Number(equal.p < 0.05),
      falseWinner: Number(equal.higher !== null),
      found: Number(unequal.higher === 2),
    }
  })
}

/** The same for preferences. With `skipped`, the first system misses that share of its games against the best one. */
export function preferenceStudies(
  { sources, skipped = 0 }: { sources: number; skipped?: number },
  studies: number,
) {
  const strengths = [0, 0, 1]
  const chance = (one: number, other: number) => 1 / (1 + Math.exp(strengths[other] - strengths[one]))
  const truth = range(3).map((own) =>
    mean(range(3).flatMap((other) => (other === own ? [] : chance(own, other)))),
  )
  return sharesOver(studies, (random) => {
    const sides = range(sources).flatMap((source) => {
      // Gumbel qualities give Bradley-Terry chances, and make a source's games depend on one another.
      const quality = strengths.map((strength) => strength - Math.log(-Math.log(random())))
      return [[0, 1], [1, 2], ...(random() < skipped ? [] : [[0, 2]])]
        .flatMap((met) => [met, met.toReversed()])
        .map(([system, opponent]) => ({
          source,
          system,
          opponent,
          score: Number(quality[system] > quality[opponent]),
        }))
    })
    const games = {
      ...observationsOf(sides, 1),
      opponent: sides.map(({ opponent }) => opponent),
      score: sides.map(({ score }) => score),
    }
    const rates = meansOf(games, games.score, SHARE)
    const ranking = bradleyTerry(games, rates)
    const [equal, unequal] = compareAll(rates, ranking, SHARE)
    return {
      adjustedMean: mean(ranking.estimates.map((each, at) => covers(intervalOf(each, SHARE), truth[at]))),
      strength: mean(
        ranking.strengths.map(({ interval }, at) => covers(interval, strengths[at] - mean(strengths))),
      ),
      falseP: Number(equal.p < 0.05),
      falseWinner: Number(equal.higher !== null),
      found: Number(unequal.higher === 2),
    }
  })
}
