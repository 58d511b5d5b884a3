import { expect, test } from 'vitest'
import { mean, range } from '../../../main/engine/collections'
import { spearman, spearmanOver } from '../../../main/engine/metrics/correlation'
import { checkThreshold, chooseThreshold, cutsOf } from '../../../main/engine/pairs/threshold'
import { seededRandom } from '../../../main/engine/random'

test('the interval covers the true precision of a threshold chosen on the other half, which mostly meets its target', () => {
  const random = seededRandom(1)
  // A pair is good with the chance of its score, so the precision from t up is (1 + t) / 2.
  const half = () =>
    range(100)
      .map(random)
      .map((score) => ({ score, isGood: random() < score }))
  const studies = range(1000).flatMap(() => {
    const threshold = chooseThreshold(cutsOf(half()), 0.75)
    const interval = threshold === undefined ? null : checkThreshold(half(), threshold).precision.interval
    return interval ? { truth: (1 + threshold) / 2, ...interval } : []
  })
  expect(studies.length).toBeGreaterThan(900)
  const covered = mean(studies.map(({ truth, low, high }) => Number(low <= truth && truth <= high)))
  expect(covered).toBeGreaterThan(0.93)
  expect(covered).toBeLessThan(0.97)
  expect(mean(studies.map(({ truth }) => Number(truth >= 0.75)))).toBeGreaterThan(0.75)
})

test('a few good pairs prove no threshold', () => {
  expect(chooseThreshold(cutsOf(range(5).map((score) => ({ score, isGood: true }))), 0.9)).toBeUndefined()
})

test("Spearman's ρ ranks ties at their mean, and a repeated position as a tie", () => {
  expect(spearman([1, 2, 3, 4, 5], [5, 6, 7, 8, 7])).toBeCloseTo(0.8207827, 6)
  expect(spearmanOver([1, 2, 3], [2, 1, 3])([[0, 1], [2], [0]])).toBeCloseTo(
    spearman([1, 2, 3, 1], [2, 1, 3, 2]),
    12,
  )
  expect(spearman([1, 1], [1, 2])).toBeNull()
})
