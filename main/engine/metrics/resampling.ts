import { range } from '../collections'
import { seededRandom, shuffled } from '../random'

/** A 95% interval. */
export interface Interval {
  low: number
  high: number
}

export interface Resampling {
  seed?: number
  draws?: number
}

/** A figure over independent units (candidates, words, rows); null where it is undefined. */
export type Statistic<Unit> = (units: readonly Unit[]) => number | null

/** The value below which `fraction` of the ascending values lie, interpolated. */
export function quantile(ascending: ArrayLike<number>, fraction: number): number {
  const position = fraction * (ascending.length - 1)
  const below = ascending[Math.floor(position)]!
  return below + (ascending[Math.ceil(position)]! - below) * (position % 1)
}

/** Percentile bootstrap. Null with fewer than two units, or where most draws leave the figure undefined. */
export const bootstrapInterval = <Unit>(
  units: readonly Unit[],
  statistic: Statistic<Unit>,
  options?: Resampling,
) => bootstrapIntervals(units, (drawn) => [statistic(drawn)], options)[0] ?? null

/** The same for several figures, which share their draws. Empty with fewer than two units. */
export function bootstrapIntervals<Unit>(
  units: readonly Unit[],
  statistics: (units: readonly Unit[]) => (number | null)[],
  { seed = 0, draws = 1000 }: Resampling = {},
): (Interval | null)[] {
  if (units.length < 2) return []
  const random = seededRandom(seed)
  const drawn = range(draws).map(() =>
    statistics(units.map(() => units[Math.floor(random() * units.length)]!)),
  )
  return drawn[0]!.map((_, figure) => {
    const values = drawn.flatMap((figures) => figures[figure] ?? []).sort((a, b) => a - b)
    return values.length < draws / 2 ? null : { low: quantile(values, 0.025), high: quantile(values, 0.975) }
  })
}

export interface PairedTest {
  /** The second system's figure minus the first's. */
  difference: number
  interval: Interval | null
  /** Two-sided. */
  p: number
}

/**
 * Compares two systems on the same units. The interval is a paired bootstrap. The p-value comes from
 * swapping each unit's two outcomes at random, which unlike the bootstrap stays valid for few units.
 */
export function pairedTest<Outcome>(
  units: readonly (readonly [first: Outcome, second: Outcome])[],
  statistic: Statistic<Outcome>,
  { seed = 0, draws = 1000 }: Resampling = {},
): PairedTest | null {
  const differenceOf = (pairs: typeof units) => {
    const first = statistic(pairs.map((pair) => pair[0]))
    const second = statistic(pairs.map((pair) => pair[1]))
    return first === null || second === null ? null : second - first
  }
  const difference = units.length > 0 ? differenceOf(units) : null
  if (difference === null) return null

  const random = seededRandom(seed)
  let asExtreme = 0
  for (let draw = 0; draw < draws; draw++) {
    const swapped = differenceOf(units.map((pair) => (random() < 0.5 ? pair : [pair[1], pair[0]])))
    if (swapped === null || Math.abs(swapped) >= Math.abs(difference) - 1e-12) asExtreme++
  }
  const interval = bootstrapInterval(units, differenceOf, { seed, draws })
  return { difference, interval, p: (asExtreme + 1) / (draws + 1) }
}

const MOST_BLOCKS = 1000

/**
 * For a figure made of sums over the units' members: deals very many units at random into blocks. These are as
 * independent as the units were, and resampling them costs the same at any size.
 */
export function inBlocks<Member>(units: Member[][], seed = 0): Member[][] {
  if (units.length <= MOST_BLOCKS) return units
  const blocks = range(MOST_BLOCKS).map((): Member[][] => [])
  shuffled(units, seededRandom(seed)).forEach((unit, index) => blocks[index % MOST_BLOCKS]!.push(unit))
  return blocks.map((block) => block.flat())
}
