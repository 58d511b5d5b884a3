import { expect, test } from 'vitest'
import { scoreAccuracy, signTest, wilsonInterval } from '../../../main/engine/metrics/systems'

const answers = (right, wrong) => [...Array(right).fill(1), ...Array(wrong).fill(0)]

test("Wilson's interval keeps its width when every answer is right", () => {
  expect(wilsonInterval(8, 10).low).toBeCloseTo(0.4902, 4)
  expect(wilsonInterval(8, 10).high).toBeCloseTo(0.9433, 4)
  expect(wilsonInterval(3, 3).low).toBeCloseTo(0.4385, 4)
})

test('the sign test is the binomial tail, doubled', () => {
  expect(signTest(6, 0)).toBeCloseTo(2 / 64)
  expect(signTest(1, 9)).toBeCloseTo((2 * 11) / 1024)
  expect(signTest(0, 0)).toBe(1)
  expect(signTest(5100, 4900)).toBeCloseTo(0.0466, 3)
})

test.each([
  [answers(15, 5), 'none'],
  [answers(16, 4), 'gain'],
  [answers(4, 16), 'loss'],
])('a change is called a gain or a loss only when chance is unlikely', (right, verdict) => {
  expect(scoreAccuracy(right, answers(10, 10), 0).change.verdict).toBe(verdict)
})

test.each([
  [5, 'none'],
  [6, 'gain'],
])('with %i answers won and none lost, the interval agrees with the verdict', (won, verdict) => {
  const baseline = Array.from({ length: 100 }, (_, index) => Number(index >= won))
  const { change } = scoreAccuracy(Array(100).fill(1), baseline, 0)
  expect([change.verdict, change.interval.low > 0]).toEqual([verdict, verdict === 'gain'])
})
