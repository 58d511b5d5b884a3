import { expect, test } from 'vitest'
import { minimise } from '../../../main/engine/algebra/minimise'
import { sigmoid } from '../../../main/engine/algebra/vectors'
import {
  checkProbabilities,
  looksInSample,
  suspectsFromProbabilities,
} from '../../../main/engine/classify/suspects/given-probabilities'
import { fitNoise } from '../../../main/engine/classify/suspects/noise-model'
import { logOddsOf, Recalibration } from '../../../main/engine/classify/suspects/outlook'
import { examplesOf, rowsOf } from '../../../main/engine/classify/instance'
import { predict } from '../../../main/engine/classify/predict'
import { findSuspects } from '../../../main/engine/classify/suspects/find-suspects'
import { mean, range } from '../../../main/engine/collections'
import { seededRandom, standardNormal } from '../../../main/engine/random'
import { loadProblem } from '../../../main/features/training/classify/load-problem'
import { topicRows } from '../../support/topics'

/** Two classes whose true log odds have this spread, seen through a model that is half as sure as it could be. */
function twoClasses({ count = 4000, spread = 6, rates = [0.05, 0.05] }) {
  const random = seededRandom(1)
  const rows = range(count).map(() => {
    const logOdds = spread * standardNormal(random)
    const truth = Number(random() < sigmoid(logOdds))
    return { chance: sigmoid(logOdds / 2), truth, label: random() < rates[truth] ? 1 - truth : truth }
  })
  const probabilities = Float64Array.from(rows.flatMap(({ chance }) => [1 - chance, chance]))
  return { rows, probabilities, classes: Int32Array.from(rows, ({ label }) => label), classCount: 2 }
}

test('the minimiser finds the floor of Rosenbrock’s valley', () => {
  const valley = ([x, y], gradient) => {
    gradient.set([2 * (x - 1) - 40 * x * (y - x * x), 20 * (y - x * x)])
    return (1 - x) ** 2 + 10 * (y - x * x) ** 2
  }
  const { point } = minimise(valley, Float64Array.of(-1, 1), Float64Array.of(50, 20), 1e-12)
  expect([...point]).toEqual([expect.closeTo(1, 3), expect.closeTo(1, 3)])
})

test.each([[[0.05, 0.05]], [[0.2, 0]], [[0.02, 0.15]]])(
  'the rates %j and the power are recovered',
  (rates) => {
    const given = twoClasses({ rates })
    const { flips, power } = fitNoise({ ...given, logits: given.probabilities.map(Math.log) })
    expect(Math.abs(flips[2] - rates[0]) + Math.abs(flips[1] - rates[1])).toBeLessThan(0.04)
    expect(Math.abs(power - 2)).toBeLessThan(0.4)
  },
)

test('a score is the chance that the label is wrong, under one-sided noise too', () => {
  const given = twoClasses({ rates: [0.2, 0] })
  const { scores } = suspectsFromProbabilities(given)
  for (const [from, to] of [
    [0, 0.2],
    [0.2, 0.7],
    [0.7, 1],
  ]) {
    const band = range(scores.length).filter((at) => scores[at] >= from && scores[at] < to)
    const wrong = mean(band.map((at) => Number(given.rows[at].label !== given.rows[at].truth)))
    expect(Math.abs(wrong - mean(band.map((at) => scores[at])))).toBeLessThan(0.08)
  }
})

test('a model that is sure of itself at random is called weak, and flags nothing', () => {
  const given = twoClasses({})
  const classes = given.classes.map((_, at) => Number(at % 30 === 0))
  const { scores, reliability } = suspectsFromProbabilities({ ...given, classes })
  expect(reliability).toMatchObject({ isWeak: true, majority: expect.closeTo(29 / 30) })
  expect(Math.max(...scores)).toBeLessThan(0.3)
})

test('probabilities of exactly 0 and 1 give scores', () => {
  const given = twoClasses({ count: 500 })
  const { scores } = suspectsFromProbabilities({
    ...given,
    probabilities: given.probabilities.map(Math.round),
  })
  expect(scores.every((score) => score > 0 && score < 1)).toBe(true)
})

test('swapped columns are refused, and in-sample ones are noticed', () => {
  const given = twoClasses({})
  const swapped = { ...given, probabilities: given.probabilities.map((chance) => 1 - chance) }
  expect(() => checkProbabilities(given, ['a', 'b'])).not.toThrow()
  expect(() => checkProbabilities(swapped, ['a', 'b'])).toThrow(
    'that of "a" is highest where the label is "b"',
  )
  const seen = given.probabilities.map(
    (chance, at) => 0.6 * chance + 0.4 * Number(given.classes[at >> 1] === at % 2),
  )
  expect([given, { ...given, probabilities: seen }].map(looksInSample)).toEqual([false, true])
})

test('answers correct the count of the errors that are left, and narrow it', () => {
  // The model says 10% of each group, but 40% of the first are wrong and 2% of the second.
  const doubts = range(1200).map((at) => ({
    logOdds: logOddsOf(0.1),
    group: at % 2,
    isWrong: at % 2 === 0 ? at % 10 < 4 : at % 100 === 1,
  }))
  const [checked, left] = [doubts.slice(0, 200), doubts.slice(200)]
  const [before, after] = [[], checked].map((answers) => new Recalibration(answers, 2).outlookOn(left))
  expect(before.errors).toBeCloseTo(100)
  expect([after.low < 210, after.high > 210, after.worthChecking]).toEqual([true, true, 500])
  expect(after.high / after.low).toBeLessThan(before.high / before.low / 2)
})

test('the seed hardly changes which texts are flagged', async () => {
  const rows = topicRows({ count: 240, domain: 'chat', wrong: 0.1 })
  const problem = await loadProblem(rows)
  const wrong = range(rows.length).filter((at) => rows[at].label !== rows[at].truth)
  const flagged = [0, 1, 2].map((seed) =>
    rowsOf(
      findSuspects(problem, examplesOf(rows), { seed }).suspects.filter(({ isMislabelled }) => isMislabelled),
    ),
  )
  const always = flagged[0].filter((row) => flagged.every((others) => others.includes(row)))
  expect(new Set(flagged.flat()).size - always.length).toBeLessThanOrEqual(2)
  expect(always.filter((row) => wrong.includes(row)).length).toBeGreaterThan(0.7 * wrong.length)
  expect(flagged.flat().filter((row) => !wrong.includes(row))).toEqual([])
})

test('where texts say nothing of their labels, predict answers with the commonest', async () => {
  const random = seededRandom(0)
  const rows = topicRows({ count: 600, domain: 'chat' }).map((row) => ({
    ...row,
    label: random() < 0.65 ? 'a' : 'b',
  }))
  const predictions = predict(await loadProblem(rows), examplesOf(rows).slice(0, 400), range(600).slice(400))
  expect(predictions.filter(({ label }) => label === 'b').length).toBeLessThan(4)
  expect(
    Math.abs(mean(predictions.map(({ probabilities }) => probabilities[0].probability)) - 0.65),
  ).toBeLessThan(0.07)
})

test('among many copies of each text, just the stray labels are flagged', async () => {
  // One text in five has a label that its words do not suggest, on all of its copies.
  const originals = topicRows({ count: 45, domain: 'chat', wrong: 0.2 })
  const isStray = (at: number) => at % 46 === 0
  const rows = range(1800).map((at) => ({
    ...originals[at % 45],
    ...(isStray(at) && { label: originals[at % 45].label === 'food' ? 'money' : 'food' }),
  }))
  const { suspects } = findSuspects(await loadProblem(rows), examplesOf(rows))
  const disputed = suspects.filter(({ conflicts }) => conflicts.length > 0)
  expect(rowsOf(disputed.filter(({ score }) => score > 0.5))).toEqual(range(1800).filter(isStray))
})
