import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { range } from '../../../main/engine/collections'
import { agreementByPair, agreementOf } from '../../../main/engine/metrics/agreement'
import { seededRandom } from '../../../main/engine/random'
import { hasSharedData, sharedFile } from '../../support/shared-data'

/** From ratings[rater][item], with null or - for missing. */
const itemsOf = (ratings) =>
  Array.from(ratings[0], (_, item) => ({
    unit: String(item),
    ratings: ratings.flatMap((own, rater) =>
      own[item] === null || own[item] === '-' ? [] : { rater: 'ABCDEF'[rater], category: String(own[item]) },
    ),
  }))

const fromCounts = (counts) =>
  counts.map((row, item) => ({
    unit: String(item),
    ratings: row
      .flatMap((count, category) => Array(count).fill(String(category)))
      .map((category, rater) => ({ rater: String(rater), category })),
  }))

test.skipIf(!hasSharedData).for(['cohen', 'fleiss', 'krippendorff'])('%s matches the oracles', (name) => {
  const cases = JSON.parse(readFileSync(sharedFile('oracles/agreement.json'), 'utf8'))[name]
  expect(cases.length).toBeGreaterThan(1)
  for (const { ratings, counts, value } of cases) {
    expect(agreementOf(ratings ? itemsOf(ratings) : fromCounts(counts))[name]).toBeCloseTo(value, 9)
  }
})

test('two raters, worked by hand', () => {
  // 8 of 10 agree. A says yes 6 times and B 8 times, so the pooled share of yes is 0.7.
  const agreement = agreementOf(itemsOf(['yyyyyynnnn', 'yyyyyyyynn']))
  expect(agreement.observed).toBeCloseTo(0.8)
  expect(agreement.cohen).toBeCloseTo((0.8 - 0.56) / 0.44, 12)
  expect(agreement.fleiss).toBeCloseTo((0.8 - 0.58) / 0.42, 12)
  expect(agreement.krippendorff).toBeCloseTo(1 - (19 * 4) / (2 * 14 * 6), 12)
  expect(agreement.gwet).toBeCloseTo((0.8 - 0.42) / 0.58, 12)
})

test('AC1 of three raters and three categories, with a gap, worked by hand', () => {
  // Items aaa, aab, bc: agreement (1 + 1/3 + 0) / 3. Shares 5/9, 5/18, 1/6, whose squares add up to 134/324.
  const agreement = agreementOf(itemsOf(['aaba', 'aac-', 'ab--']))
  const chance = (1 - 134 / 324) / 2
  expect(agreement).toMatchObject({ items: 3, ratings: 8, raters: 3, cohen: null })
  expect(agreement.gwet).toBeCloseTo((4 / 9 - chance) / (1 - chance), 12)
})

test('fault: two annotators with no item in common have undefined agreement, with the reason', () => {
  const [pair] = agreementByPair(itemsOf(['yn--', '--yn']), ['B', 'A'])
  expect(pair).toMatchObject({ first: 'A', second: 'B', items: 0, observed: null, cohen: null, gwet: null })
  expect(pair.reasons.cohen.en).toMatch(/no item has answers from two/)
})

test('fault: 98 joint "no" and two opposite splits show 98% beside κ ≈ −0.01 and AC1', () => {
  const agreement = agreementOf(itemsOf([`${'n'.repeat(98)}yn`, `${'n'.repeat(98)}ny`]))
  expect(agreement.observed).toBeCloseTo(0.98)
  expect(agreement.cohen).toBeCloseTo(-0.0101, 4)
  expect(agreement.gwet).toBeCloseTo(0.9796, 4)
})

test('fault: a single category leaves κ and α undefined, and says why', () => {
  const agreement = agreementOf(itemsOf(['nnn', 'nnn']))
  expect(agreement).toMatchObject({ observed: 1, cohen: null, fleiss: null, krippendorff: null, gwet: 1 })
  expect(agreement.reasons.fleiss.en).toMatch(/every answer is the same/)
  expect(agreement.intervals.observed).toBeNull()
})

/** Each rater is right 85% of the time on even classes, so κ is 0.7². */
function simulate(size, random) {
  const truth = range(size).map(() => random() < 0.5)
  return itemsOf(range(2).map(() => truth.map((value) => value === random() < 0.85)))
}

test('the interval covers the true κ about 95 times in 100', () => {
  const random = seededRandom(1)
  const covered = range(400).filter(() => {
    const { low, high } = agreementOf(simulate(60, random)).intervals.cohen
    return low <= 0.49 && 0.49 <= high
  })
  expect(covered.length / 400).toBeGreaterThan(0.92)
  expect(covered.length / 400).toBeLessThan(0.98)
})

test('copies of an item within its unit do not narrow the interval', () => {
  const items = simulate(80, seededRandom(2))
  const [once, fourTimes] = [items, range(4).flatMap(() => items)].map(
    (each) => agreementOf(each).intervals.cohen,
  )
  expect(fourTimes.low).toBeCloseTo(once.low, 9)
})

const scale = (length: number) => ({ level: 'ordinal' as const, points: range(length).map((at) => at + 1) })

test("a scale gives the three figures of Krippendorff's worked example, with four raters and gaps", () => {
  const agreement = agreementOf(
    itemsOf(['123321412---', '1233224125-3', '-3332342251-', '12332441251-']),
    scale(5),
  )
  expect(agreement.krippendorffNominal).toBeCloseTo(0.743, 3)
  expect(agreement.krippendorff).toBeCloseTo(0.815, 3)
  expect(agreement.krippendorffInterval).toBeCloseTo(0.849, 3)
  expect(agreement.intervals.krippendorff.low).toBeLessThan(0.815)
})

test("weighted κ is scikit-learn's with quadratic weights, and AC2 is worked by hand", () => {
  const agreement = agreementOf(itemsOf(['12344213', '13342224']), scale(4))
  expect(agreement.weightedKappa).toBeCloseTo(0.611111, 6)
  // Squared distances add up to 7. The 16 weights add up to 16 − 40/9, and the points are used 3, 5, 4 and 4 times.
  const chance = ((16 - 40 / 9) / 12) * (1 - 66 / 256)
  expect(agreement.gwetWeighted).toBeCloseTo((1 - 7 / 8 / 9 - chance) / (1 - chance), 12)
  expect(agreementOf(itemsOf(['33', '33']), scale(4))).toMatchObject({
    krippendorff: null,
    weightedKappa: null,
    gwetWeighted: 1,
  })
})

test('per option, α pools the disagreement on each option, worked by hand', () => {
  const items = itemsOf([
    ['xy', 'x', 'n', 'y'],
    ['x', 'x', 'n', 'y'],
  ])
  const measurement = {
    level: 'per-option' as const,
    options: ['x', 'y'],
    optionsIn: (category) => [...category],
  }
  // One split on y. Of 8 ratings, 4 choose x and 3 choose y.
  expect(agreementOf(items, measurement).krippendorff).toBeCloseTo(1 - (7 * 1) / (4 * 4 + 3 * 5), 12)
})
