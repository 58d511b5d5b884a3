// Agreement on categories, on a scale, or on each of several options. The formulas are in docs/methods/agreement.md.
import { compareText, getOrCreate, mean, sum } from '../collections'
import type { Localized } from '../user-error'
import type { Interval } from './resampling'
import { studentT } from './student'

export interface Rating {
  rater: string
  category: string
}

export interface RatedItem {
  /** Items of one unit, such as the forms of a candidate, are not independent. */
  unit: string
  /** At most one for each rater. Items that share one array are counted fastest. */
  ratings: readonly Rating[]
}

/** How the categories relate to each other. */
export type Measurement =
  | { level: 'nominal' | 'changed-or-not' }
  /** Each category is a number, and `points` are all that the scale has, lowest first. */
  | { level: 'ordinal'; points: readonly number[] }
  /** Each category is a set of options, and each option counts as a question of yes or no. */
  | { level: 'per-option'; options: readonly string[]; optionsIn: (category: string) => string[] }

const NOMINAL: Measurement = { level: 'nominal' }

export const COEFFICIENTS = ['observed', 'cohen', 'fleiss', 'krippendorff', 'gwet'] as const
/** Only on a scale, where `krippendorff` is ordinal and the others above still count exact matches. */
export const SCALE_COEFFICIENTS = [
  'krippendorffInterval',
  'weightedKappa',
  'gwetWeighted',
  'krippendorffNominal',
] as const
export type Coefficient = (typeof COEFFICIENTS)[number] | (typeof SCALE_COEFFICIENTS)[number]
type ByCoefficient<Value> = Record<(typeof COEFFICIENTS)[number], Value> & Partial<Record<Coefficient, Value>>

export interface Agreement extends ByCoefficient<number | null> {
  level: Measurement['level']
  /** Those with two or more ratings; no other item counts. */
  items: number
  ratings: number
  raters: number
  intervals: ByCoefficient<Interval | null>
  /** Why a coefficient is null. */
  reasons: Partial<Record<Coefficient, Localized>>
}

const REASONS = {
  noOverlap: {
    en: 'no item has answers from two annotators',
    ja: '2 人以上が回答した項目がありません',
  },
  oneCategory: {
    en: 'every answer is the same, so chance alone would agree completely',
    ja: '回答がすべて同じなので、偶然でも完全に一致します',
  },
  notAPair: {
    en: 'it is defined for two annotators; see each pair',
    ja: '2 人の場合にだけ定義されます。ペアごとの値を見てください',
  },
}

/** More units than this are dealt into this many blocks, which keeps an interval's cost linear. */
const JACKKNIFE_BLOCKS = 500
const HEAD = 5

/**
 * Every coefficient follows from sums over items: [items, Σ agreement, ratings, Σ ratings × agreement, Σ squared
 * distance], then for each category its share of an item's ratings, its count, and its count from the first rater.
 * On a scale there follow the coincidences of every two different categories.
 */
interface Layout {
  /** One rating is this many: one for each option, or else just itself. */
  facets: number
  categories: number
  /** The category of a rating in each facet. */
  placesOf: (category: string) => number[]
  /** On a scale: the number of each category, lowest first, and those of all its points. */
  scale?: { values: number[]; points: readonly number[] }
}

function layoutOf(measurement: Measurement, used: string[]): Layout {
  if (measurement.level === 'per-option') {
    const { options, optionsIn } = measurement
    const placesOf = (category: string) => {
      const chosen = optionsIn(category)
      return options.map((option, facet) => 2 * facet + Number(chosen.includes(option)))
    }
    return { facets: options.length, categories: 2 * options.length, placesOf }
  }
  const ordered = measurement.level === 'ordinal' ? used.toSorted((a, b) => Number(a) - Number(b)) : used
  const places = new Map(ordered.map((category, place) => [category, [place]]))
  return {
    facets: 1,
    categories: used.length,
    placesOf: (category) => places.get(category)!,
    scale:
      measurement.level === 'ordinal'
        ? { values: ordered.map(Number), points: measurement.points }
        : undefined,
  }
}

const coincidenceAt = ({ categories }: Layout, higher: number, lower: number) =>
  HEAD + 3 * categories + (higher * (higher - 1)) / 2 + lower

/** What one item adds to the sums: a place, an amount, a place, an amount… */
function termsOf(ratings: readonly Rating[], layout: Layout, firstRater: string): number[] {
  const { facets, placesOf, scale } = layout
  const size = ratings.length
  const places = ratings.map(({ category }) => placesOf(category))
  const terms = []
  let [matches, distance] = [-size * facets, 0]
  for (const [index, { rater }] of ratings.entries()) {
    for (const [facet, place] of places[index]!.entries()) {
      const at = HEAD + 3 * place
      terms.push(at, 1 / size, at + 1, 1)
      if (rater === firstRater) terms.push(at + 2, 1)
      for (const others of places) {
        const other = others[facet]!
        if (other === place) matches++
        if (!scale || other >= place) continue
        distance += 2 * (scale.values[place]! - scale.values[other]!) ** 2
        terms.push(coincidenceAt(layout, place, other), 1 / (size - 1))
      }
    }
  }
  const [pairs, matching] = [size * (size - 1), matches / facets]
  terms.push(0, 1, 1, matching / pairs, 2, size, 3, matching / (size - 1), 4, distance / pairs)
  return terms
}

/** Numbers each item's unit and ballot, which is an array of ratings that many items may share. */
function numbered(rated: readonly RatedItem[]) {
  const units = new Map<string, number>()
  const ballots = new Map<readonly Rating[], number>()
  const unitOf = rated.map(({ unit }) => getOrCreate(units, unit, () => units.size))
  const ballotOf = rated.map(({ ratings }) => getOrCreate(ballots, ratings, () => ballots.size))
  return { unitOf, ballotOf, units: units.size, ballots: [...ballots.keys()] }
}

type Numbered = ReturnType<typeof numbered>

/** The sums of each block of units. A ballot without terms does not count. */
function sumsByBlock({ unitOf, ballotOf, units }: Numbered, terms: (number[] | undefined)[], length: number) {
  const blocks: Float64Array[] = []
  const blockOf = new Int32Array(units).fill(-1)
  let dealt = 0
  for (let item = 0; item < unitOf.length; item++) {
    const own = terms[ballotOf[item]!]
    if (!own) continue
    const unit = unitOf[item]!
    if (blockOf[unit] === -1) blockOf[unit] = dealt++ % JACKKNIFE_BLOCKS
    const sums = (blocks[blockOf[unit]!] ??= new Float64Array(length))
    for (let at = 0; at < own.length; at += 2) sums[own[at]!]! += own[at + 1]!
  }
  return blocks
}

const beyondChance = (observed: number, chance: number) =>
  chance > 1 - 1e-12 ? null : (observed - chance) / (1 - chance)

type Values = ByCoefficient<number | null>

const beyondChanceDistance = (observed: number, chance: number) =>
  chance < 1e-9 ? null : 1 - observed / chance

/** Σ a[k] b[l] (at[k] − at[l])² over all k and l. */
function squaredDistances(a: readonly number[], b: readonly number[], at: readonly number[]): number {
  const moment = (weights: readonly number[], power: number) =>
    sum(weights.map((weight, k) => weight * (at[k]! - at[0]!) ** power))
  return moment(a, 2) * moment(b, 0) + moment(a, 0) * moment(b, 2) - 2 * moment(a, 1) * moment(b, 1)
}

function scaleCoefficients(sums: Float64Array, layout: Layout, isPair: boolean, pooled: number) {
  const { values, points } = layout.scale!
  const [items = 0, , ratings = 0, , distances = 0] = sums
  const column = (offset: number) => values.map((_, place) => sums[HEAD + 3 * place + offset]!)
  const [shares, counts, firsts] = [column(0), column(1), column(2)]
  function alphaOn(at: number[]) {
    let observed = 0
    for (let higher = 1; higher < at.length; higher++)
      for (let lower = 0; lower < higher; lower++)
        observed += 2 * sums[coincidenceAt(layout, higher, lower)]! * (at[higher]! - at[lower]!) ** 2
    return beyondChanceDistance(observed, squaredDistances(counts, counts, at) / (ratings - 1))
  }
  // The ordinal distance between two categories is that between their mean ranks.
  let below = 0
  const ranks = counts.map((count) => (below += count) - count / 2)
  const seconds = counts.map((count, place) => count - firsts[place]!)
  const byChance = isPair
    ? squaredDistances(firsts, seconds, values)
    : squaredDistances(shares, shares, values)
  const [size, widest, ones] = [points.length, (points.at(-1)! - points[0]!) ** 2, points.map(() => 1)]
  const allWeights = size ** 2 - squaredDistances(ones, ones, points) / widest
  return {
    krippendorff: alphaOn(ranks),
    krippendorffInterval: alphaOn(values),
    weightedKappa: beyondChanceDistance(distances, byChance / items),
    gwetWeighted: beyondChance(
      1 - distances / items / widest,
      (allWeights * (1 - pooled)) / (size * (size - 1)),
    ),
  }
}

function coefficientsOf(sums: Float64Array, layout: Layout, isPair: boolean): Values {
  const [items = 0, agreement = 0, ratings = 0, coincidences = 0] = sums
  if (items === 0) return eachCoefficient(layout, () => null)
  const { facets, categories } = layout
  let [pooled, drawn, paired] = [0, 0, 0]
  for (let at = HEAD; at < HEAD + 3 * categories; at += 3) {
    const [share, count, first] = [sums[at]!, sums[at + 1]!, sums[at + 2]!]
    pooled += (share / items) ** 2 / facets
    drawn += (count * (count - 1)) / (ratings * (ratings - 1)) / facets
    paired += (first * (count - first)) / items ** 2 / facets
  }
  const observed = agreement / items
  const nominal = {
    observed,
    cohen: isPair ? beyondChance(observed, paired) : null,
    fleiss: beyondChance(observed, pooled),
    krippendorff: beyondChance(coincidences / ratings, drawn),
    // A question has two answers at least, even if only one was ever given.
    gwet: beyondChance(observed, (1 - pooled) / (Math.max(2, categories / facets) - 1)),
  }
  if (!layout.scale) return nominal
  return {
    ...nominal,
    ...scaleCoefficients(sums, layout, isPair, pooled),
    krippendorffNominal: nominal.krippendorff,
  }
}

const namesIn = ({ scale }: Layout): Coefficient[] => [...COEFFICIENTS, ...(scale ? SCALE_COEFFICIENTS : [])]

const eachCoefficient = <Value>(layout: Layout, valueOf: (name: Coefficient) => Value) =>
  Object.fromEntries(namesIn(layout).map((name) => [name, valueOf(name)])) as ByCoefficient<Value>

/** Null where leaving out a unit makes the figure undefined, or never moves it: that shows no precision. */
export function jackknifeInterval(
  value: number | null,
  leftOut: (number | null)[],
  least: number,
): Interval | null {
  const values = leftOut.filter((each) => each !== null)
  if (value === null || values.length < Math.max(2, leftOut.length)) return null
  const centre = mean(values)
  const error = Math.sqrt((values.length - 1) * mean(values.map((each) => (each - centre) ** 2)))
  if (error < 1e-9) return null
  const margin = studentT(values.length - 1) * error
  return { low: Math.max(least, value - margin), high: Math.min(1, value + margin) }
}

export const agreementOf = (rated: readonly RatedItem[], measurement: Measurement = NOMINAL) =>
  agreementOn(numbered(rated), measurement)

function agreementOn(rated: Numbered, measurement: Measurement): Agreement {
  const raters = new Set<string>()
  const categories = new Set<string>()
  for (const ratings of rated.ballots.filter(({ length }) => length >= 2)) {
    for (const { rater, category } of ratings) {
      raters.add(rater)
      categories.add(category)
    }
  }
  const [firstRater = ''] = raters
  const isPair = raters.size === 2
  const layout = layoutOf(measurement, [...categories])
  const terms = rated.ballots.map((ratings) =>
    ratings.length >= 2 ? termsOf(ratings, layout, firstRater) : undefined,
  )
  const total = new Float64Array(coincidenceAt(layout, layout.scale ? layout.categories : 0, 0))
  const blocks = sumsByBlock(rated, terms, total.length)
  for (const block of blocks) block.forEach((part, at) => (total[at]! += part))
  const [items = 0, , ratings = 0] = total
  const values = coefficientsOf(total, layout, isPair)
  const leftOut = blocks.map((block) =>
    coefficientsOf(
      block.map((part, at) => total[at]! - part),
      layout,
      isPair,
    ),
  )
  const reasonFor = (name: Coefficient) => {
    if (items === 0) return REASONS.noOverlap
    return name === 'cohen' && !isPair ? REASONS.notAPair : REASONS.oneCategory
  }
  const undefinedOnes = namesIn(layout).filter((name) => values[name] === null)
  return {
    level: measurement.level,
    items,
    ...values,
    ratings,
    raters: raters.size,
    intervals: eachCoefficient(layout, (name) =>
      jackknifeInterval(
        values[name] ?? null,
        leftOut.map((each) => each[name] ?? null),
        name === 'observed' ? 0 : -1,
      ),
    ),
    reasons: Object.fromEntries(undefinedOnes.map((name) => [name, reasonFor(name)])),
  }
}

/** The items that someone rated, which in a large team are few. */
function ratedBy(items: Numbered, name: string): Numbered {
  const ballots: Numbered['ballots'] = []
  const places = items.ballots.map((all) =>
    all.some(({ rater }) => rater === name) ? ballots.push(all) - 1 : -1,
  )
  if (ballots.length === places.length) return items
  const isRated = (_: number, item: number) => places[items.ballotOf[item]!]! >= 0
  const ballotOf = items.ballotOf.filter(isRated).map((ballot) => places[ballot]!)
  return { ...items, unitOf: items.unitOf.filter(isRated), ballotOf, ballots }
}

/** Agreement of every two of `raters`, on the items that both rated. */
export function agreementByPair(
  rated: readonly RatedItem[],
  raters: readonly string[],
  measurement: Measurement = NOMINAL,
) {
  const sorted = raters.toSorted(compareText)
  const items = numbered(rated)
  return sorted.flatMap((first, index) => {
    const own = ratedBy(items, first)
    return sorted.slice(index + 1).map((second) => {
      const both = ratedBy(own, second)
      const ballots = both.ballots.map((all) =>
        all.filter(({ rater }) => rater === first || rater === second),
      )
      return { first, second, ...agreementOn({ ...both, ballots }, measurement) }
    })
  })
}
