// How well a system does: against a gold set, or against a baseline on the same test instances.
import { compareText, getOrCreate, groupBy, mean, sum } from '../collections'
import {
  bootstrapInterval,
  inBlocks,
  type Interval,
  type PairedTest,
  pairedTest,
  type Statistic,
} from './resampling'
import { isScaleMeasure, momentsByBlock, type ScaleMeasure, scaleStatistic } from './scale-scores'
import { type Confusion, confusionOf, type Scores, scoresOf, share, sumConfusions } from './scores'

const Z_95 = 1.959964
const SIGNIFICANCE = 0.05

/** Wilson's interval for a share. Unlike a bootstrap's, it keeps its width when a few answers are all right. */
export function wilsonInterval(right: number, total: number): Interval {
  const centre = right + Z_95 ** 2 / 2
  const reach = Z_95 * Math.sqrt((right * (total - right)) / total + Z_95 ** 2 / 4)
  const bound = (value: number) => Math.min(1, Math.max(0, value / (total + Z_95 ** 2)))
  return { low: bound(centre - reach), high: bound(centre + reach) }
}

/** The chance of at most `most` successes in `total` tries. In logarithms, since large powers underflow. */
function binomialTail(most: number, total: number, chance: number): number {
  let logChance = total * Math.log(1 - chance)
  let tail = 0
  for (let count = 0; count <= most; count++) {
    tail += Math.exp(logChance)
    logChance += Math.log(((total - count) * chance) / ((count + 1) * (1 - chance)))
  }
  return tail
}

/** McNemar's exact test, two-sided: the chance of so uneven a split if winning and losing were equally likely. */
export const signTest = (won: number, lost: number) =>
  Math.min(1, 2 * binomialTail(Math.min(won, lost), won + lost, 0.5))

/** The largest lead of `won` over `lost` that the same test cannot rule out (Clopper-Pearson, by bisection). */
function largestLead(won: number, lost: number): number {
  let [low, high] = [0, 1]
  while (high - low > 1e-6) {
    const chance = (low + high) / 2
    if (binomialTail(won, won + lost, chance) > SIGNIFICANCE / 2) low = chance
    else high = chance
  }
  return (2 * high - 1) * (won + lost)
}

export interface SystemScore {
  accuracy: number
  interval: Interval
  /** Null for the baseline itself. */
  change: (PairedTest & { won: number; lost: number; verdict: 'gain' | 'loss' | 'none' }) | null
}

/** Scores a system from 1 for each right answer and 0 for each wrong one, against a baseline on the same items. */
export function scoreAccuracy(right: number[], baseline: number[] | null, seed: number): SystemScore {
  const score = { accuracy: mean(right), interval: wilsonInterval(sum(right), right.length) }
  if (!baseline) return { ...score, change: null }
  const changes = right.map((isRight, at) => isRight - baseline[at]!)
  const won = changes.filter((change) => change > 0).length
  const lost = changes.filter((change) => change < 0).length
  const p = signTest(won, lost)
  // With few changed answers a bootstrap alone leaves out zero where the test finds no gain.
  const resampled = bootstrapInterval(changes, mean, { seed })
  const interval = resampled && {
    low: Math.min(resampled.low, -largestLead(lost, won) / changes.length),
    high: Math.max(resampled.high, largestLead(won, lost) / changes.length),
  }
  const verdict = p >= SIGNIFICANCE ? 'none' : won > lost ? 'gain' : 'loss'
  return { ...score, change: { difference: mean(changes), interval, p, won, lost, verdict } }
}

export interface ExpectedCategory {
  key: string
  /** What is resampled as one: the candidate, the word. */
  unit: string
  category: string
}

/** A system's category for each key. A gold item that it lacks is counted as wrong. */
export type SystemAnswers = ReadonlyMap<string, string>

/** The category that precision and recall are about. */
const POSITIVE = 'yes'

export type Measure = keyof Scores | ScaleMeasure

/** `right` is kept apart, as with more than two categories a true negative may still be wrong. */
type Tally = Confusion & { right: number }

function tallyOf(items: readonly ExpectedCategory[], answers: SystemAnswers): Tally {
  let right = 0
  const { tp, fp, fn, tn } = confusionOf(
    items.map(({ key, category }) => {
      const answer = answers.get(key)
      if (answer === category) right++
      return { predicted: answer === POSITIVE, actual: category === POSITIVE }
    }),
  )
  // Spelled out, because an object made by a spread is several times slower to read in every resample.
  return { tp, fp, fn, tn, right }
}

/** All measures of categories share a system's tallies. */
const tallied = new WeakMap<ExpectedCategory[][], Map<SystemAnswers, Tally[]>>()

const talliesOf = (blocks: ExpectedCategory[][], answers: SystemAnswers) =>
  getOrCreate(
    getOrCreate(tallied, blocks, () => new Map<SystemAnswers, Tally[]>()),
    answers,
    () => blocks.map((block) => tallyOf(block, answers)),
  )

const statisticOf =
  (measure: keyof Scores): Statistic<Tally> =>
  (tallies) => {
    const total = sumConfusions(tallies)
    if (measure !== 'accuracy') return scoresOf(total)[measure]
    return share(sum(tallies.map(({ right }) => right)), total.tp + total.fp + total.fn + total.tn)
  }

/** By name, so that the order of the items changes no interval. */
const unitsOf = (gold: readonly ExpectedCategory[]) =>
  [...groupBy(gold, ({ unit }) => unit)].sort(([a], [b]) => compareText(a, b)).map(([, items]) => items)

/** A measure as a figure of sums over blocks of units. `tally` gives a system's sums for each block. */
interface Measuring<Sums> {
  tally: (blocks: ExpectedCategory[][], answers: SystemAnswers) => Sums[]
  statistic: Statistic<Sums>
}

function measuring<Result>(measure: Measure, work: <Sums>(how: Measuring<Sums>) => Result): Result {
  return isScaleMeasure(measure)
    ? work({
        tally: (blocks, answers) => momentsByBlock(measure, blocks, answers),
        statistic: scaleStatistic(measure),
      })
    : work({
        tally: talliesOf,
        statistic: statisticOf(measure),
      })
}

/** Each measure against the gold, with a bootstrap over units. */
export function scoreSystem(
  gold: readonly ExpectedCategory[],
  answers: SystemAnswers,
  measures: Measure[],
  seed = 0,
) {
  const blocks = inBlocks(unitsOf(gold), seed)
  return {
    answered: gold.filter(({ key }) => answers.has(key)).length,
    scores: measures.map((measure) =>
      measuring(measure, ({ tally, statistic }) => {
        const tallies = tally(blocks, answers)
        return {
          measure,
          value: statistic(tallies),
          interval: bootstrapInterval(tallies, statistic, { seed }),
        }
      }),
    ),
  }
}

/** The second system's figure minus the first's, with a paired test over units. */
export function compareSystems(
  gold: readonly ExpectedCategory[],
  [first, second]: readonly [SystemAnswers, SystemAnswers],
  measures: Measure[],
  seed = 0,
) {
  const units = unitsOf(gold)
  const blocks = inBlocks(units, seed)
  return measures.slice(-2).flatMap((measure) => {
    const test = measuring(measure, ({ tally, statistic }) => {
      const seconds = tally(blocks, second)
      return pairedTest(
        tally(blocks, first).map((own, at) => [own, seconds[at]!] as const),
        statistic,
        { seed },
      )
    })
    return test ? [{ measure, units: units.length, ...test }] : []
  })
}
