import { expect, test } from 'vitest'
import { range } from '../../../main/engine/collections'
import { studentP, studentT } from '../../../main/engine/metrics/student'
import { bradleyTerry } from '../../../main/engine/pairs/comparison/bradley-terry'
import { holm } from '../../../main/engine/pairs/comparison/differences'
import { intervalOf, meansOf, SHARE } from '../../../main/engine/pairs/comparison/estimates'
import { wilsonInterval } from '../../../main/engine/metrics/systems'
import { seededRandom } from '../../../main/engine/random'
import {
  analyseRatings,
  type Design,
  preferenceStudies,
  ratingStudies,
  simulateRatings,
} from '../../support/rating-studies'

test("Student's t equals SciPy's", () => {
  expect(studentP(2, 5.5)).toBeCloseTo(0.09675439, 8)
  expect(studentP(9, 100) / 1.53607705e-14).toBeCloseTo(1, 6)
  expect([studentP(0, 3), studentP(Infinity, 3)]).toEqual([1, 0])
  expect(studentT(1)).toBeCloseTo(12.706205, 5)
  expect(studentT(Infinity)).toBeCloseTo(1.95996, 4)
})

test("Holm's correction steps down and never reorders", () => {
  expect(holm([0.04, 0.01, 0.03, 0.9]).map((p) => p.toFixed(2))).toEqual(['0.09', '0.04', '0.09', '0.90'])
})

const observed = (system: number[], source: number[]) => ({
  systemCount: Math.max(...system) + 1,
  sourceCount: Math.max(...source) + 1,
  system,
  source,
  weight: system.map(() => 1),
  answers: system.map(() => 1),
})

test.each([0, 1, 7, 20])("one rater's %i of 20 gets Wilson's interval", (yes) => {
  const sources = range(20)
  const [estimate] = meansOf(
    observed(
      sources.map(() => 0),
      sources,
    ),
    sources.map((at) => Number(at < yes)),
    SHARE,
  )
  const [own, wilson] = [intervalOf(estimate, SHARE), wilsonInterval(yes, 20)]
  expect(own.low).toBeCloseTo(wilson.low, 4)
  expect(own.high).toBeCloseTo(wilson.high, 4)
})

/** One rater's answers for two systems; the second's sources start at `from`. */
function compared(first: number[], second: number[], from: number) {
  const pairs = [first, second, first].flatMap((values, system) =>
    values.map((value, at) => ({
      system,
      source: at + (system === 1 ? from : 0),
      ratings: [{ rater: 0, value }],
    })),
  )
  return analyseRatings(pairs, { sources: 0, raters: 1 }).comparisons[0]
}

test("a difference gets SciPy's paired interval on shared sources and Welch's on others, widened by half a step", () => {
  const [first, second] = [
    [4, 3, 4, 2, 3, 4, 1, 3, 2, 4],
    [3, 3, 2, 1, 3, 2, 0, 1, 2, 4],
  ]
  expect(compared(first, second, 0)).toMatchObject({
    value: expect.closeTo(0.9),
    sharedSources: 10,
    interval: { low: expect.closeTo(0.27364 - 0.05, 4) },
  })
  expect(compared(first, second, 10)).toMatchObject({
    sharedSources: 0,
    interval: { low: expect.closeTo(-0.16098 - 0.05, 4) },
  })
})

test('answers that never differ leave room for a difference, and five sources prove none', () => {
  const same = compared(range(20).fill(4), range(20).fill(4), 0)
  expect(same).toMatchObject({ value: 0, p: 1, moreSources: null })
  expect(same.interval.high).toBeGreaterThan(0.15)
  expect(compared(range(5).fill(4), range(5).fill(0), 0)).toMatchObject({
    p: 1 / 16,
    higher: null,
    interval: { low: 0 },
  })
})

test('the sources that it asks for show the difference about four times in five', () => {
  const random = seededRandom(3)
  const studyOf = (sources: number) => {
    const design = { sources, cuts: [0], perPair: 1, raters: 1 }
    return analyseRatings(simulateRatings(design, random), design).comparisons[1]
  }
  // Only pilots that saw about the true difference.
  const [{ moreSources }] = range(200)
    .map(() => studyOf(40))
    .filter(({ value, higher }) => higher === null && Math.abs(value + 0.18) < 0.01)
  const found = range(200).filter(() => studyOf(40 + moreSources).higher === 2).length / 200
  expect(found).toBeGreaterThan(0.65)
  expect(found).toBeLessThan(0.95)
})

/** From [winner, loser, times], each game on a source of its own. */
function ranked(records: number[][]) {
  const sides = records
    .flatMap(([winner, loser, times]) => range(times).map(() => [winner, loser]))
    .flatMap(([winner, loser], source) => [
      [winner, loser, 1, source],
      [loser, winner, 0, source],
    ])
  const column = (at: number) => sides.map((side) => side[at])
  const games = { ...observed(column(0), column(3)), opponent: column(1), score: column(2) }
  return bradleyTerry(games, meansOf(games, games.score, SHARE))
}

test('a system that never wins has a finite strength, and unconnected systems are ranked apart', () => {
  const { strengths, groups } = ranked([
    [0, 1, 20],
    [2, 3, 6],
    [3, 2, 6],
  ])
  expect(groups).toEqual([0, 0, 2, 2])
  expect(strengths.map(({ value }) => value)).toEqual(
    [1, -1, 0, 0].map((side) => expect.closeTo((side * Math.log(41)) / 2, 3)),
  )
  expect(strengths[1].interval.high).toBeLessThan(0)
  expect(strengths[1].interval.low).toBeGreaterThan(-4)
})

test('strengths add up along a chain of comparisons', () => {
  const { strengths, estimates } = ranked([
    [0, 1, 300],
    [1, 0, 100],
    [1, 2, 300],
    [2, 1, 100],
  ])
  expect(strengths[0].value - strengths[2].value).toBeCloseTo(Math.log(9), 1)
  expect(estimates[0].value).toBeCloseTo((0.75 + 0.9) / 2, 4)
})

test('a tiny or lopsided study still gives finite figures, each inside its interval', () => {
  const random = seededRandom(5)
  const below = (limit: number) => Math.floor(random() * limit)
  for (let study = 0; study < 300; study++) {
    const design = {
      sources: 1 + below(5),
      raters: 1 + below(8),
      cuts: [3 * random() - 3, 4].slice(0, 1 + below(2)),
      shared: random(),
    }
    const pairs = simulateRatings({ ...design, perPair: 1 + below(2) }, random)
    const lopsided = pairs.flatMap((pair) => range(1 + below(2) * below(9)).map(() => pair))
    const { scale, means, comparisons } = analyseRatings(lopsided, design)
    const figures = [
      ...means.map((each) => ({ value: each.value, interval: intervalOf(each, scale) })),
      ...comparisons,
    ]
    for (const { value, interval } of figures)
      expect(
        interval ? interval.low <= value + 1e-9 && value <= interval.high + 1e-9 : design.sources === 1,
      ).toBe(true)
    for (const { p, correctedP, moreSources } of comparisons)
      expect(p + correctedP + (moreSources ?? 0)).toBeGreaterThan(0)
  }
})

const STUDIES = 1000

const expectCoverage = (...shares: number[]) =>
  shares.forEach((share) => {
    expect(share).toBeGreaterThanOrEqual(0.93)
    expect(share).toBeLessThanOrEqual(0.97)
  })

test.each<Design>([
  { sources: 20 },
  { sources: 20, raters: 3, shared: 0.3 },
  { sources: 30, drawn: 'per source', cuts: [-1.5] },
])(
  'with strict and lenient raters, intervals cover and equal systems are seldom called different: %j',
  (design) => {
    const { mean, adjustedMean, difference, falseP } = ratingStudies(design, STUDIES)
    expectCoverage(mean, adjustedMean, difference)
    expect(falseP).toBeLessThanOrEqual(0.06)
  },
)

test('a system that mostly drew lenient raters is not called better, and the one that is better still is', () => {
  const studies = ratingStudies({ sources: 50, drawn: 'uneven', perPair: 2 }, STUDIES)
  expect(studies.mean).toBeLessThan(0.7)
  expectCoverage(studies.adjustedMean, studies.adjustedDifference)
  expect(Math.max(studies.falseP, studies.falseWinner)).toBeLessThanOrEqual(0.06)
  expect(studies.found).toBeGreaterThan(0.5)
})

test('systems with no rater in common are never separated', () => {
  expect(ratingStudies({ sources: 50, drawn: 'apart' }, 20)).toMatchObject({ falseP: 0, falseWinner: 0 })
})

test('a system that mostly avoided the strongest one is not called better', () => {
  const { adjustedMean, strength, falseP, falseWinner } = preferenceStudies(
    { sources: 50, skipped: 0.8 },
    STUDIES,
  )
  expectCoverage(adjustedMean, strength)
  expect(Math.max(falseP, falseWinner)).toBeLessThanOrEqual(0.06)
})
