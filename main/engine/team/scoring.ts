import { compareText, groupBy } from '../collections'
import { bootstrapInterval, inBlocks, pairedTest, type Statistic } from '../metrics/resampling'
import { share } from '../metrics/scores'

export interface GoldItem {
  key: string
  /** What is resampled as one: the candidate, the word. */
  unit: string
  category: string
}

/** A system's category for each key. A gold item that it lacks is counted as wrong. */
export type SystemAnswers = ReadonlyMap<string, string>

/** The category that precision and recall are about. */
const POSITIVE = 'yes'

interface Tally {
  items: number
  right: number
  accepted: number
  positives: number
  found: number
}

function tallyOf(items: readonly GoldItem[], answers: SystemAnswers): Tally {
  const tally = { items: items.length, right: 0, accepted: 0, positives: 0, found: 0 }
  for (const { key, category } of items) {
    const answer = answers.get(key)
    if (answer === category) tally.right++
    if (answer === POSITIVE) tally.accepted++
    if (category === POSITIVE) tally.positives++
    if (answer === POSITIVE && category === POSITIVE) tally.found++
  }
  return tally
}

const ratio =
  (part: (tally: Tally) => number, whole: (tally: Tally) => number): Statistic<Tally> =>
  (tallies) => {
    let [above, below] = [0, 0]
    for (const tally of tallies) {
      above += part(tally)
      below += whole(tally)
    }
    return share(above, below)
  }

const MEASURES = {
  precision: ratio(
    (t) => t.found,
    (t) => t.accepted,
  ),
  recall: ratio(
    (t) => t.found,
    (t) => t.positives,
  ),
  f: ratio(
    (t) => 2 * t.found,
    (t) => t.accepted + t.positives,
  ),
  accuracy: ratio(
    (t) => t.right,
    (t) => t.items,
  ),
}

export type Measure = keyof typeof MEASURES

/** By name, so that the order of the items changes no interval. */
const unitsOf = (gold: readonly GoldItem[]) =>
  [...groupBy(gold, ({ unit }) => unit)].sort(([a], [b]) => compareText(a, b)).map(([, items]) => items)

export function scoreSystem(
  gold: readonly GoldItem[],
  answers: SystemAnswers,
  measures: Measure[],
  seed = 0,
) {
  const tallies = inBlocks(unitsOf(gold), seed).map((unit) => tallyOf(unit, answers))
  return {
    answered: gold.filter(({ key }) => answers.has(key)).length,
    scores: measures.map((measure) => ({
      measure,
      value: MEASURES[measure](tallies),
      interval: bootstrapInterval(tallies, MEASURES[measure], { seed }),
    })),
  }
}

/** The second system's figure minus the first's, with a paired test over units. */
export function compareSystems(
  gold: readonly GoldItem[],
  [first, second]: readonly [SystemAnswers, SystemAnswers],
  measures: Measure[],
  seed = 0,
) {
  const units = unitsOf(gold)
  const pairs = inBlocks(units, seed).map((unit) => [tallyOf(unit, first), tallyOf(unit, second)] as const)
  return measures.slice(-2).flatMap((measure) => {
    const test = pairedTest(pairs, MEASURES[measure], { seed })
    return test ? [{ measure, units: units.length, ...test }] : []
  })
}
