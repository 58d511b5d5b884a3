// How well each score agrees with the raters on one question, pair by pair and system by system.
import type { Project } from '../../../core/project'
import type { DeclaredQuestion } from '../../../core/questions/history'
import { compareText, getOrCreate, groupBy, mean, range } from '../../../engine/collections'
import { spearmanOver } from '../../../engine/metrics/correlation'
import { bootstrapInterval, type Statistic } from '../../../engine/metrics/resampling'
import { pairKeysOf, sourceOfKey } from '../keys'
import { isComparison } from '../kinds'
import { ratingsOn } from './rated'
import { pairRows, rowsByKey, type Score, systemValues, valuesOf } from './scores'

/** Past this many rated items a random share of the sources is taken, which already fixes ρ within ±0.02. */
const MOST_ITEMS = 10_000

/** One pair, or the two of a preference, with the raters' number for it. */
interface Rated {
  key: string
  rows: number[]
  rating: number
}

/** In the order of the keys, which is a random order of the sources. */
export function ratedPairs(project: Project, question: DeclaredQuestion, system?: string): Rated[] {
  const ratings = ratingsOn(project, question)
  const [rowsOf, all] = [
    rowsByKey(project, new Set([...ratings.keys()].flatMap(pairKeysOf))),
    pairRows(project),
  ]
  return [...ratings]
    .sort(([a], [b]) => compareText(a, b))
    .flatMap(([key, rating]) => {
      const [first = [], second] = pairKeysOf(key).map((each) => rowsOf.get(each) ?? [])
      const shown = second ? first.flatMap((a) => second.map((b) => [a, b])) : first.map((row) => [row])
      return shown
        .filter((rows) => system === undefined || rows.some((row) => all[row]!.system === system))
        .map((rows) => ({ key, rows, rating }))
    })
}

/** Of the preferences that were not ties, the share that the score has the same way round. Equal scores count half. */
function concordanceOver(leads: readonly number[], ratings: readonly number[]): Statistic<number[]> {
  const credits = leads.map((lead, at) => (1 + Math.sign(lead) * Math.sign(ratings[at]! - 0.5)) / 2)
  return (groups) =>
    groups.length === 0 ? null : mean(groups.flatMap((group) => group.map((at) => credits[at]!)))
}

function byPair(rated: readonly Rated[], values: Float64Array, isPreference: boolean, seed: number) {
  const scoreOf = ({ rows: [row, other] }: Rated) =>
    values[row!]! - (other === undefined ? 0 : values[other]!)
  const used = rated
    .filter((each) => !Number.isNaN(scoreOf(each)) && !(isPreference && each.rating === 0.5))
    .slice(0, MOST_ITEMS)
  const statistic = (isPreference ? concordanceOver : spearmanOver)(
    used.map(scoreOf),
    used.map(({ rating }) => rating),
  )
  const sources = [...groupBy(range(used.length), (at) => sourceOfKey(used[at]!.key)).values()]
  // With a handful of sources, resampling gives an interval that is far too narrow.
  const interval = sources.length < 10 ? null : bootstrapInterval(sources, statistic, { seed })
  return { items: used.length, value: statistic(sources), interval }
}

/** Each system's mean rating, or its share of the preferences that it took part in. */
function systemRatings(project: Project, rated: readonly Rated[]): [string, number][] {
  const [all, ratings] = [pairRows(project), new Map<string, number[]>()]
  for (const { rows, rating } of rated)
    rows.forEach((row, side) =>
      getOrCreate(ratings, all[row]!.system, () => []).push(side === 0 ? rating : 1 - rating),
    )
  return Array.from(ratings, ([system, own]) => [system, mean(own)])
}

/** A correlation over three or four systems says nothing, so this counts the pairs of systems put in the raters' order. */
function bySystem(ratings: readonly [string, number][], values: Map<string, number>) {
  const scored = ratings.filter(([system]) => values.has(system))
  const orders = scored.flatMap(([system, rating], at) =>
    scored
      .slice(at + 1)
      .filter(([, other]) => other !== rating)
      .map(([name, other]) => (values.get(system)! - values.get(name)!) * (rating - other) > 0),
  )
  return { systemPairs: orders.length, systemPairsAgreeing: orders.filter(Boolean).length }
}

export function agreementWithRaters(
  project: Project,
  question: DeclaredQuestion,
  scores: readonly Score[],
  { system, seed }: { system?: string; seed: number },
) {
  const rated = ratedPairs(project, question, system)
  const ratings = system === undefined ? systemRatings(project, rated) : []
  return scores.map((score) => ({
    score: score.name,
    measure: isComparison(question) ? ('concordance' as const) : ('spearman' as const),
    ...byPair(rated, valuesOf(project, score), isComparison(question), seed),
    ...bySystem(ratings, systemValues(project, score)),
  }))
}
