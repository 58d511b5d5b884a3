import { mean, sum } from '../../collections'
import { quantile } from '../../metrics/resampling'

export type Band = 'small' | 'middle' | 'large'

/** A fifth of a normal distribution lies beyond this many standard deviations on each side. */
const BAND_EDGE = 0.84

/** The paper's three bands, and the ratios at which they meet. */
export function bandsOf(ratios: Float64Array): { low: number; high: number; bands: Band[] } {
  const centre = mean(ratios)
  const deviation = Math.sqrt(mean(ratios.map((ratio) => (ratio - centre) ** 2)))
  // Ratios that differ only by rounding are all in the middle.
  const reach = Math.max(BAND_EDGE * deviation, 1e-9 * centre)
  const [low, high] = [centre - reach, centre + reach]
  return {
    low,
    high,
    bands: Array.from(ratios, (ratio) => (ratio < low ? 'small' : ratio > high ? 'large' : 'middle')),
  }
}

const byBand = (weights: Record<Band, number>) => (ratios: Float64Array) =>
  Float64Array.from(bandsOf(ratios).bands, (band) => weights[band])

const scaled = (ratios: Float64Array, unit: number) => ratios.map((ratio) => ratio / unit)

/** Of the ratios above zero, so that dividing by it is safe. */
const positiveQuantile = (ratios: Float64Array, fraction: number) =>
  quantile(ratios.filter((ratio) => ratio > 0).sort(), fraction)

const RULES = {
  raw: (ratios) => ratios,
  'raw-100': (ratios) => ratios.map((ratio) => ratio * 100),
  mean: (ratios) => scaled(ratios, mean(ratios)),
  minimum: (ratios) => scaled(ratios, positiveQuantile(ratios, 0)),
  median: (ratios) => scaled(ratios, positiveQuantile(ratios, 0.5)),
  flattened: (ratios) => ratios.map(Math.sqrt),
  'three-level': byBand({ small: 0.1, middle: 1.1, large: 2.1 }),
  'small-only': byBand({ small: 0.1, middle: 1.1, large: 1.1 }),
  'large-only': byBand({ small: 1.1, middle: 1.1, large: 2.1 }),
  'drop-small': byBand({ small: 0, middle: 1.1, large: 2.1 }),
} satisfies Record<string, (ratios: Float64Array) => Float64Array>

export type Weighting = keyof typeof RULES
export const WEIGHTINGS = Object.keys(RULES) as Weighting[]

/** Training weights from density ratios. Ratios that are all zero prefer no instance, so each counts as 1. */
export const weigh = (ratios: Float64Array, weighting: Weighting): Float64Array =>
  RULES[weighting](ratios.some((ratio) => ratio > 0) ? ratios : ratios.map(() => 1))

/** (Σw)² / Σw²: how many equally weighted instances would be worth as much. */
export function effectiveSampleSize(weights: Iterable<number>): number {
  const all = [...weights]
  const squares = sum(all.map((weight) => weight ** 2))
  return squares === 0 ? 0 : sum(all) ** 2 / squares
}
