import { describe, expect, test } from 'vitest'
import { solveShifted } from '../../../main/engine/algebra/vectors'
import {
  bandsOf,
  densityRatios,
  effectiveSampleSize,
  ESTIMATORS,
  leastSquaresRatios,
  weigh,
  WEIGHTINGS,
} from '../../../main/engine/classify/density/ratios'
import { mean, range } from '../../../main/engine/collections'
import { seededRandom, standardNormal } from '../../../main/engine/random'
import { denseMatrix, handInstances, largestGap, transfer } from './support'

test('one solve gives the solution of every shifted system', () => {
  const diagonal = [1, 3, 10, 200]
  const shifts = [0.001, 1, 100]
  const multiply = (vector, product) => product.set(vector.map((value, at) => value * diagonal[at]))
  const solutions = solveShifted(multiply, Float64Array.of(1, 2, 3, 4), shifts, {
    tolerance: 1e-12,
    maxSteps: 20,
  })
  for (const [at, shift] of shifts.entries()) {
    expect(
      largestGap(
        solutions[at],
        diagonal.map((value, i) => (i + 1) / (value + shift)),
      ),
    ).toBeLessThan(1e-9)
  }
})

test('RuLSIF recovers the relative ratio of two Gaussians', () => {
  const random = seededRandom(1)
  const source = range(1000).map(() => standardNormal(random))
  const target = range(1000).map(() => 1 + standardNormal(random))
  const estimates = leastSquaresRatios(
    denseMatrix([...source, ...target].map((x) => [x])),
    1000,
    'relative',
    0,
  )
  // N(1, 1) over N(0, 1) is exp(x − ½), and the relative ratio is r / (½r + ½).
  const truth = source.map((x) => 2 / (1 + Math.exp(0.5 - x)))
  expect(mean(truth.map((ratio, at) => Math.abs(ratio - estimates[at])))).toBeLessThan(0.08)
})

describe.each(ESTIMATORS)('the %s estimator', (estimator) => {
  test('favours the instances that are like the target, and repeats exactly', async () => {
    const source = handInstances(150)
    const target = handInstances(300, { seed: 1 }).filter(({ label }) => label === 'help')
    const { problem, sourceRows, targetRows } = await transfer(source, target)
    const ratios = densityRatios(problem, sourceRows, targetRows, { estimator })
    const meanOf = (isHelp) => mean(ratios.filter((_, at) => (source[at].label === 'help') === isHelp))
    expect(meanOf(true)).toBeGreaterThan(meanOf(false))
    expect(densityRatios(problem, sourceRows, targetRows, { estimator })).toEqual(ratios)
  })

  test.each([0, 1, 2])('gives usable weights with %i target instances', async (count) => {
    const { problem, sourceRows, targetRows } = await transfer(
      handInstances(3),
      handInstances(count, { seed: 1 }),
    )
    const ratios = densityRatios(problem, sourceRows, targetRows, { estimator })
    for (const weighting of WEIGHTINGS) {
      const weights = weigh(ratios, weighting)
      expect(weights.every(Number.isFinite) && weights.some((weight) => weight > 0)).toBe(true)
    }
  })
})

describe('weights from the ratios 0, 1, 4 and 11, whose mean is 4 and deviation 4.3', () => {
  const ratios = Float64Array.of(0, 1, 4, 11)

  test.each([
    ['raw', [0, 1, 4, 11]],
    ['raw-100', [0, 100, 400, 1100]],
    ['mean', [0, 0.25, 1, 2.75]],
    ['minimum', [0, 1, 4, 11]],
    ['median', [0, 0.25, 1, 2.75]],
    ['flattened', [0, 1, 2, Math.sqrt(11)]],
    ['three-level', [0.1, 1.1, 1.1, 2.1]],
    ['small-only', [0.1, 1.1, 1.1, 1.1]],
    ['large-only', [1.1, 1.1, 1.1, 2.1]],
    ['drop-small', [0, 1.1, 1.1, 2.1]],
  ])('%s', (weighting, expected) => expect([...weigh(ratios, weighting)]).toEqual(expected))

  test('the bands meet 0.84 deviations from the mean', () => {
    expect(bandsOf(ratios).high).toBeCloseTo(4 + 0.84 * Math.sqrt(18.5))
  })

  test('the effective sample size', () => expect(effectiveSampleSize(ratios)).toBeCloseTo(256 / 138))
})

test('equal ratios are all in the middle band', () => {
  expect(new Set(bandsOf(new Float64Array(7).fill(0.1)).bands)).toEqual(new Set(['middle']))
})
