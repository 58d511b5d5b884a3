// Where a model has too little to learn from, and where it goes wrong.

import { compareText, firstIndex, groupBy, range } from '../collections'
import { parseNumber } from '../parse-number'

const FEW_EXAMPLES = 5
const RARE_SHARE = 0.1

/** The classes with under five examples, or under a tenth of what each would have were they even. Rarest first. */
export function rareClasses<Row extends { label: string }>(rows: readonly Row[]): Row[][] {
  const classes = [...groupBy(rows, ({ label }) => label).values()]
  const least = Math.max(FEW_EXAMPLES, (RARE_SHARE * rows.length) / classes.length)
  return classes.filter(({ length }) => length < least).sort((a, b) => a.length - b.length)
}

export interface Answered {
  word: string
  label: string
  predicted: string
}

export const isMissed = ({ label, predicted }: Answered) => label !== predicted

/** The mistakes, by the pair of classes that they mix up in either direction. The commonest pair comes first. */
export const confusedPairs = <Row extends Answered>(rows: readonly Row[]): Row[][] =>
  [
    ...groupBy(rows.filter(isMissed), ({ word, label, predicted }) =>
      [word, ...[label, predicted].sort(compareText)].join('\0'),
    ).values(),
  ].sort((a, b) => b.length - a.length)

const BANDS = 5
/** A column with more different numbers than this holds quantities, and not codes. */
const MOST_CODES = 12

/** The values as they are or, if they are quantities, the fifth that each lies in, such as "12–30". */
export function inBands(values: readonly (string | undefined)[]): readonly (string | undefined)[] {
  const different = [...new Set(values)].filter((value) => value !== undefined)
  if (different.length <= MOST_CODES || different.some((value) => parseNumber(value) === undefined))
    return values
  const numbers = values.map((value) => (value === undefined ? undefined : parseNumber(value)))
  const ascending = Float64Array.from(numbers.filter((number) => number !== undefined)).sort()
  const starts = [
    ...new Set(range(BANDS).map((band) => ascending[Math.floor((band * ascending.length) / BANDS)]!)),
  ]
  const names = starts.map((start, band) => {
    const next = firstIndex(ascending.length, (at) => ascending[at]! >= (starts[band + 1] ?? Infinity))
    return start === ascending[next - 1] ? String(start) : `${start}–${ascending[next - 1]}`
  })
  return numbers.map((number) =>
    number === undefined ? undefined : names[starts.findLastIndex((start) => start <= number)],
  )
}

const LEAST_GROUP = 10
/** The chance of reporting any group where the model does equally well in all. */
const FALSE_ALARM = 0.05
/** In a large set a trifling difference is beyond chance too. */
const LEAST_RATIO = 1.25

const logLikelihood = (missed: number, size: number) =>
  missed === 0 || missed === size
    ? 0
    : missed * Math.log(missed / size) + (size - missed) * Math.log(1 - missed / size)

/** The one-sided p of the likelihood-ratio test that two rates are equal, by Mills's bound on the normal tail. */
function chanceOfGap(missed: number, size: number, allMissed: number, all: number): number {
  const gain =
    logLikelihood(missed, size) +
    logLikelihood(allMissed - missed, all - size) -
    logLikelihood(allMissed, all)
  return Math.exp(-gain) / Math.sqrt(4 * Math.PI * gain)
}

/**
 * The groups in which the model is wrong more often than in the rest, beyond chance however many groups are tried.
 * Each facet has a value for each row. `isCounted` leaves copies out of the test, as they would repeat one outcome.
 */
export function failingGroups<Facet extends { values: readonly (string | undefined)[] }>(
  rows: readonly (Answered & { isCounted: boolean })[],
  facets: readonly Facet[],
): { facet: Facet; value: string }[] {
  const counted = range(rows.length).filter((at) => rows[at]!.isCounted)
  const missedIn = (members: number[]) => members.filter((at) => isMissed(rows[at]!)).length
  const allMissed = missedIn(counted)
  const tried = facets.flatMap((facet) =>
    [...groupBy(counted, (at) => facet.values[at])].flatMap(([value, members]) => {
      const size = members.length
      const isTried = value !== undefined && Math.min(size, counted.length - size) >= LEAST_GROUP
      return isTried ? { facet, value, size, missed: missedIn(members) } : []
    }),
  )
  return tried
    .filter(
      ({ size, missed }) => missed / size > (LEAST_RATIO * (allMissed - missed)) / (counted.length - size),
    )
    .map((group) => ({ ...group, p: chanceOfGap(group.missed, group.size, allMissed, counted.length) }))
    .filter(({ p }) => p * tried.length < FALSE_ALARM)
    .sort((a, b) => a.p - b.p)
}
