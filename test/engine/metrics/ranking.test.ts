import fc from 'fast-check'
import { expect, test } from 'vitest'
import {
  aucInterval,
  aucVariance,
  averagePrecision,
  curvePoints,
  groupScores,
  rocAuc,
} from '../../../main/engine/metrics/ranking'

const groupsOf = (scores, labels) => groupScores(Float64Array.from(scores), labels)

test('a case worked by hand, with a tie and an unlabelled row', () => {
  const groups = groupsOf([3, 2, 2, 1, 9], [1, 1, 0, 0, -1])
  expect(rocAuc(groups)).toBe(3.5 / 4)
  expect(averagePrecision(groups)).toBeCloseTo((1 + 2 / 3) / 2)
  // Each class has the placements 1 and 0.75, whose sample variance is 1/32.
  expect(aucVariance(groups)).toBeCloseTo(1 / 32 / 2 + 1 / 32 / 2)
  expect(aucInterval(groups).low).toBeCloseTo(0.2277, 3)
  expect(curvePoints(groups)).toEqual([
    { threshold: 3, tp: 1, fp: 0 },
    { threshold: 2, tp: 2, fp: 1 },
    { threshold: 1, tp: 2, fp: 2 },
  ])
})

test('the AUC is the share of pairs in the right order', () => {
  const scores = fc.array(fc.integer({ min: -3, max: 3 }), { minLength: 1 })
  const agrees = fc.property(scores, scores, (positive, negative) => {
    const wins = positive.flatMap((p) => negative.map((n) => (Math.sign(p - n) + 1) / 2))
    const labels = [...positive.map(() => 1), ...negative.map(() => 0)]
    expect(rocAuc(groupsOf([...positive, ...negative], labels))).toBeCloseTo(
      wins.reduce((a, b) => a + b) / wins.length,
    )
  })
  fc.assert(agrees, { seed: 1 })
})

test('one class has no AUC, and a perfect split no interval', () => {
  expect(rocAuc(groupsOf([1, 2], [1, 1]))).toBeNull()
  expect(aucInterval(groupsOf([1, 2, 3, 4], [0, 0, 1, 1]))).toBeNull()
})

test('a long curve is thinned and still ends at every row', () => {
  const scores = Array.from({ length: 10_000 }, (_, row) => row)
  const points = curvePoints(
    groupsOf(
      scores,
      scores.map((row) => row % 2),
    ),
    100,
  )
  expect(points.length).toBeLessThan(110)
  expect(points.at(-1)).toEqual({ threshold: 0, tp: 5000, fp: 5000 })
})
