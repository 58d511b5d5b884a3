// Tests every two systems, and says what follows. The reasons are in docs/methods/comparison.md.
import { range, sum } from '../../collections'
import type { Interval } from '../../metrics/resampling'
import { studentP, studentT } from '../../metrics/student'
import { clamp, type Estimate, type Scale } from './estimates'

/** Estimates that allow for who rated each system, or for which opponents it met. */
export interface Adjusted {
  estimates: Estimate[]
  /** Systems of different groups have no chain of raters, or of comparisons, between them. */
  groups: number[]
  /** Of each mean less its adjusted figure, the deviations that a fair draw of raters or opponents would explain. */
  shifts: Float64Array[]
}

export const SIGNIFICANCE = 0.05
const Z_95 = 1.959964
/** For an 80% chance of showing a difference. */
const Z_POWER = 0.841621

export interface Difference {
  value: number
  interval: Interval | null
  /** Two-sided. */
  p: number
}

/** The standard error of a difference, with Welch's degrees of freedom over the sources of both, of one and of the other. */
function errorOf(one: Estimate, other: Estimate) {
  const parts = range(4).map(() => ({ sources: 0, variance: 0 }))
  for (let at = 0; at < Math.max(one.deviations.length, other.deviations.length); at++) {
    const part =
      parts[at < one.weights.length ? Number(one.weights[at]! > 0) + 2 * Number(other.weights[at]! > 0) : 0]!
    part.sources++
    part.variance += ((one.deviations[at] ?? 0) - (other.deviations[at] ?? 0)) ** 2
  }
  const shared = parts[3]!.sources
  const sources = one.sources + other.sources - shared
  const variance = sum(parts.map((part) => part.variance))
  const welch =
    variance ** 2 / sum(parts.slice(1).map((part) => part.variance ** 2 / Math.max(1, part.sources - 1)))
  const fewest = Math.min(one.sources, other.sources)
  return {
    error: Math.sqrt(variance),
    freedom: clamp(welch || 0, fewest - 1, sources - 1),
    sources,
    shared,
    fewest,
  }
}

const including = (interval: Interval | null, ...values: number[]) =>
  interval && { low: Math.min(interval.low, ...values), high: Math.max(interval.high, ...values) }

/** A paired t test where the systems share all their sources, Welch's where they share none, and between those otherwise. */
function differenceOf(one: Estimate, other: Estimate, { min, max }: Scale) {
  const value = one.value - other.value
  const { freedom, sources, shared, fewest, ...measured } = errorOf(one, other)
  const grain = Math.max(one.grain, other.grain)
  const error = Math.max(measured.error, grain)
  const facts = { value, error, shared, fewest }
  if (fewest < 2) return { ...facts, interval: null, p: 1 }
  // Answers move in steps, so a true difference brings a least variance with it, however few differ in the sample.
  function furthest(seen: number): number {
    const [a, b] = [1 + Z_95 ** 2 / fewest, seen + (Z_95 ** 2 * grain) / 2]
    const root = (b + Math.sqrt(b ** 2 - a * seen ** 2)) / a
    return Math.min(max - min, Math.max(seen + reach, root > 0 ? root : -Infinity))
  }
  // Half a grain corrects for continuity.
  const reach = studentT(freedom) * error + grain / 2
  const interval = { low: -furthest(-value), high: furthest(value) }
  // The chance that every source favours the same system.
  const leastP = 2 ** (1 - sources)
  return {
    ...facts,
    interval: leastP > SIGNIFICANCE ? including(interval, 0) : interval,
    p: Math.max(leastP, studentP(Math.max(0, Math.abs(value) - grain / 2) / error, freedom)),
  }
}

type Measured = ReturnType<typeof differenceOf>

/** Whether adjusting moves the difference by more than chance would, or shows that it is much less certain. */
function isUneven(plain: Measured, adjusted: Measured, shifts: [Estimate, Estimate]): boolean {
  const shift = Math.abs(plain.value - adjusted.value)
  if (plain.fewest < 2) return false
  if (adjusted.error > 1.5 * plain.error) return true
  if (shift < plain.error / 2) return false
  const { error, freedom } = errorOf(...shifts)
  return studentP(shift / error, freedom) < 0.01
}

/** Holm's correction, which holds the chance of any false finding among these to the level of one test. */
export function holm(ps: readonly number[]): number[] {
  const corrected = [...ps]
  let floor = 0
  range(ps.length)
    .sort((a, b) => ps[a]! - ps[b]!)
    .forEach(
      (at, rank) => (corrected[at] = floor = Math.min(1, Math.max(floor, (ps.length - rank) * ps[at]!))),
    )
  return corrected
}

/** Past this many times the sources so far, a number would only be a guess. */
const MOST_GROWTH = 50

/** How many more sources would show a difference of this size four times in five, to two figures. */
function sourcesNeeded({ value, error, fewest }: Measured, level: number): number | null {
  const growth = (((studentT(Infinity, level) + Z_POWER) * error) / value) ** 2
  if (fewest < 2 || growth > MOST_GROWTH) return null
  return Number(Math.max(5, Math.ceil(fewest * (growth - 1))).toPrecision(2))
}

export interface Comparison extends Difference {
  first: number
  second: number
  sharedSources: number
  /** Null where nothing links the two systems. */
  adjusted: Difference | null
  /** The two had different raters or opponents, and that matters, so the adjusted test alone decides. */
  isUneven: boolean
  /** The deciding test's, corrected for the number of tests. */
  correctedP: number
  /** The system that is shown to be higher. */
  higher: number | null
  /** Null where they are separated, or where no practical number would do. */
  moreSources: number | null
}

/** Each system less each later one. `families` is how many such sets of tests are made, such as one for each choice. */
export function compareAll(
  means: Estimate[],
  { estimates, groups, ...moved }: Adjusted,
  scale: Scale,
  families = 1,
): Comparison[] {
  const shifts = means.map((own, system) => ({ ...own, deviations: moved.shifts[system]! }))
  function compare(first: number, second: number) {
    const plain = differenceOf(means[first]!, means[second]!, scale)
    const common = { first, second, value: plain.value, sharedSources: plain.shared }
    const adjusted = differenceOf(estimates[first]!, estimates[second]!, scale)
    const spanning = including(plain.interval, ...Object.values(adjusted.interval ?? {}))
    if (groups[first] !== groups[second])
      return {
        ...common,
        interval: including(spanning, 0),
        p: 1,
        adjusted: null,
        isUneven: true,
        deciding: null,
      }
    const uneven = isUneven(plain, adjusted, [shifts[first]!, shifts[second]!])
    // A difference counts only if it is there both before and after adjusting.
    const p = plain.value * adjusted.value > 0 ? Math.max(plain.p, adjusted.p) : 1
    const weaker = plain.p > adjusted.p ? plain : adjusted
    return {
      ...common,
      interval: uneven ? spanning : plain.interval,
      p,
      adjusted: { value: adjusted.value, interval: adjusted.interval, p: adjusted.p },
      isUneven: uneven,
      deciding: uneven ? adjusted : { ...weaker, p },
    }
  }
  const tests = range(means.length).flatMap((first) =>
    range(means.length)
      .slice(first + 1)
      .map((second) => compare(first, second)),
  )
  const corrected = holm(tests.map(({ deciding }) => families * (deciding?.p ?? 1)))
  const open = corrected.filter((p) => p >= SIGNIFICANCE).length
  return tests.map(({ deciding, ...test }, at) => {
    const correctedP = corrected[at]!
    if (deciding && correctedP < SIGNIFICANCE)
      return { ...test, correctedP, higher: deciding.value > 0 ? test.first : test.second, moreSources: null }
    return {
      ...test,
      correctedP,
      higher: null,
      moreSources: deciding && sourcesNeeded(deciding, SIGNIFICANCE / (families * open)),
    }
  })
}
