import { describe, expect, test } from 'vitest'
import { adaptToTarget } from '../../../main/engine/classify/learners/softmax'
import { METHOD_NAMES, predictBy } from '../../../main/engine/classify/methods'
import { leaveEachOut, scoreRemoval } from '../../../main/engine/classify/misleading'
import { countRight, predict } from '../../../main/engine/classify/predict'
import { range } from '../../../main/engine/collections'
import { handInstances, transfer } from './support'

describe.each(METHOD_NAMES.filter((method) => method !== 'MFS'))('%s', (method) => {
  test('learns senses from their verbs', async () => {
    const { problem, examples, targets, targetRows } = await transfer(
      handInstances(200),
      handInstances(50, { seed: 1 }),
    )
    const predictions = predictBy(method, problem, examples, targetRows)
    expect(predictions.filter(({ label }, at) => label === targets[at].label).length).toBeGreaterThanOrEqual(
      48,
    )
    const [best, second] = predictions[0].probabilities.map(({ probability }) => probability)
    expect(best).toBeGreaterThan(second)
    expect(best + second).toBeLessThan(1 + 1e-9)
  })

  test('fault: a single class, or a class with one instance, gives a result', async () => {
    const { problem, examples, targetRows } = await transfer(handInstances(12), handInstances(4, { seed: 1 }))
    const labelsWith = (labelOf) =>
      predictBy(
        method,
        problem,
        examples.map((example) => ({ ...example, label: labelOf(example.row) })),
        targetRows,
      ).map(({ label }) => label)
    expect(labelsWith(() => 'only')).toEqual(['only', 'only', 'only', 'only'])
    expect(labelsWith((row) => (row === 0 ? 'rare' : 'usual'))).toContain('usual')
  })
})

test('fault: with nothing to learn from, the error says so', async () => {
  const { problem, examples, targetRows } = await transfer(handInstances(3), handInstances(1))
  const removed = examples.map((example) => ({ ...example, weight: 0 }))
  expect(() => predict(problem, removed, targetRows)).toThrow('no labelled instance')
})

test.each(['default', 'svm', 'maxent'])('%s classifies whole texts in both languages', async (classifier) => {
  const instancesOf = (rows) => rows.map(([text, label]) => ({ id: text, text, label }))
  const { problem, examples, targets } = await transfer(
    instancesOf([
      ['明日は雨が降る', 'weather'],
      ['Heavy rain is coming', 'weather'],
      ['試合で選手が勝った', 'sport'],
      ['The team won the match', 'sport'],
    ]),
    instancesOf([
      ['雨が降る日', 'weather'],
      ['More heavy rain today', 'weather'],
      ['選手の試合', 'sport'],
      ['A match for our team', 'sport'],
    ]),
  )
  expect(countRight(problem, examples, targets, classifier)).toBe(4)
})

test('a target full of one class tips the close calls its way', () => {
  const answers = Float64Array.from([...range(50).flatMap(() => [0.1, 0.9]), 0.55, 0.45])
  adaptToTarget(answers, Float64Array.of(100, 100))
  expect(answers.at(-1)).toBeGreaterThan(0.5)
})

describe.each(['svm', 'maxent', 'default', 'majority'])('leaving one out of %s', (classifier) => {
  test.each([1, 0.02])('equals refitting from cold, at weights near %d', async (scale) => {
    const source = handInstances(36, { noise: 0.5 })
    source[0].label = 'alone'
    const { problem, examples: plain, targets } = await transfer(source, handInstances(60, { seed: 1 }))
    const examples = plain.map((example, at) => ({
      ...example,
      weight: at === 5 ? 0 : scale * (1 + at / 17),
    }))
    const base = countRight(problem, examples, targets, classifier)
    const cold = examples.map(
      (_, at) => countRight(problem, examples.toSpliced(at, 1), targets, classifier) - base,
    )
    expect(leaveEachOut(problem, { examples, targets, classifier }).map(({ gain }) => gain)).toEqual(cold)
  })
})

test('leaving out the only instance loses what it got right', async () => {
  const { problem, examples, targets } = await transfer(handInstances(1), handInstances(1))
  expect(leaveEachOut(problem, { examples, targets, classifier: 'default' })).toMatchObject([{ gain: -1 }])
})

test('on labels that are pure noise, only the oracle seems to gain from a removal', async () => {
  const { problem, examples, targets } = await transfer(
    handInstances(120, { noise: 1 }),
    handInstances(200, { seed: 1, noise: 1 }),
  )
  const base = countRight(problem, examples, targets, 'svm') / targets.length
  const { oracle, heldOut } = scoreRemoval(problem, examples, targets, 0)
  expect(oracle).toBeGreaterThan(heldOut)
  expect(Math.abs(heldOut - base)).toBeLessThan(0.08)
})
