// Agreement on nominal categories. The formulas are in docs/methods/agreement.md.
import { compareText, getOrCreate, mean } from '../collections'
import type { Localized } from '../user-error'
import type { Interval } from './resampling'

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

export const COEFFICIENTS = ['observed', 'cohen', 'fleiss', 'krippendorff', 'gwet'] as const
export type Coefficient = (typeof COEFFICIENTS)[number]

export interface Agreement extends Record<Coefficient, number | null> {
  /** Those with two or more ratings; no other item counts. */
  items: number
  ratings: number
  raters: number
  intervals: Record<Coefficient, Interval | null>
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
const HEAD = 4

/**
 * Every coefficient follows from sums over items: [items, Σ agreement, ratings, Σ ratings × agreement], then
 * for each category its share of an item's ratings, its count, and its count from the first rater.
 * Gives what one item adds to them: a place, an amount, a place, an amount…
 */
function termsOf(ratings: readonly Rating[], categories: Map<string, number>, firstRater: string): number[] {
  const size = ratings.length
  const terms = []
  let matches = -size
  for (const { rater, category } of ratings) {
    for (const other of ratings) if (other.category === category) matches++
    const at = HEAD + 3 * categories.get(category)!
    terms.push(at, 1 / size, at + 1, 1)
    if (rater === firstRater) terms.push(at + 2, 1)
  }
  terms.push(0, 1, 1, matches / (size * (size - 1)), 2, size, 3, matches / (size - 1))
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

function coefficientsOf(sums: Float64Array, isPair: boolean): Record<Coefficient, number | null> {
  const [items = 0, agreement = 0, ratings = 0, coincidences = 0] = sums
  if (items === 0) return eachCoefficient(() => null)
  let [pooled, drawn, paired] = [0, 0, 0]
  for (let at = HEAD; at < sums.length; at += 3) {
    const [share, count, first] = [sums[at]!, sums[at + 1]!, sums[at + 2]!]
    pooled += (share / items) ** 2
    drawn += (count * (count - 1)) / (ratings * (ratings - 1))
    paired += (first * (count - first)) / items ** 2
  }
  const observed = agreement / items
  // A question has two answers at least, even if only one was ever given.
  const categories = Math.max(2, (sums.length - HEAD) / 3)
  return {
    observed,
    cohen: isPair ? beyondChance(observed, paired) : null,
    fleiss: beyondChance(observed, pooled),
    krippendorff: beyondChance(coincidences / ratings, drawn),
    gwet: beyondChance(observed, (1 - pooled) / (categories - 1)),
  }
}

const eachCoefficient = <Value>(valueOf: (name: Coefficient) => Value) =>
  Object.fromEntries(COEFFICIENTS.map((name) => [name, valueOf(name)])) as Record<Coefficient, Value>

/** The 97.5% point of Student's t: tabulated up to 4 degrees of freedom, then its Cornish-Fisher series. */
const studentT = (freedom: number) =>
  [12.706, 4.303, 3.182, 2.776][freedom - 1] ??
  1.96 + 2.372 / freedom + 2.823 / freedom ** 2 + 2.556 / freedom ** 3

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

export const agreementOf = (rated: readonly RatedItem[]) => agreementOn(numbered(rated))

function agreementOn(rated: Numbered): Agreement {
  const raters = new Set<string>()
  const categories = new Map<string, number>()
  for (const ratings of rated.ballots.filter(({ length }) => length >= 2)) {
    for (const { rater, category } of ratings) {
      raters.add(rater)
      if (!categories.has(category)) categories.set(category, categories.size)
    }
  }
  const [firstRater = ''] = raters
  const isPair = raters.size === 2
  const terms = rated.ballots.map((ratings) =>
    ratings.length >= 2 ? termsOf(ratings, categories, firstRater) : undefined,
  )
  const total = new Float64Array(HEAD + 3 * categories.size)
  const blocks = sumsByBlock(rated, terms, total.length)
  for (const block of blocks) block.forEach((part, at) => (total[at]! += part))
  const [items = 0, , ratings = 0] = total
  const values = coefficientsOf(total, isPair)
  const leftOut = blocks.map((block) =>
    coefficientsOf(
      block.map((part, at) => total[at]! - part),
      isPair,
    ),
  )
  const reasonFor = (name: Coefficient) => {
    if (items === 0) return REASONS.noOverlap
    return name === 'cohen' && !isPair ? REASONS.notAPair : REASONS.oneCategory
  }
  const undefinedOnes = COEFFICIENTS.filter((name) => values[name] === null)
  return {
    items,
    ...values,
    ratings,
    raters: raters.size,
    intervals: eachCoefficient((name) =>
      jackknifeInterval(
        values[name],
        leftOut.map((each) => each[name]),
        name === 'observed' ? 0 : -1,
      ),
    ),
    reasons: Object.fromEntries(undefinedOnes.map((name) => [name, reasonFor(name)])),
  }
}

/** Agreement of every two of `raters`, on the items that both rated. */
export function agreementByPair(rated: readonly RatedItem[], raters: readonly string[]) {
  const sorted = raters.toSorted(compareText)
  const items = numbered(rated)
  return sorted.flatMap((first, index) =>
    sorted.slice(index + 1).map((second) => {
      const ballots = items.ballots.map((all) =>
        all.filter(({ rater }) => rater === first || rater === second),
      )
      return { first, second, ...agreementOn({ ...items, ballots }) }
    }),
  )
}
