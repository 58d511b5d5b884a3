import { describe, expect, test } from 'vitest'
import { compactRows } from '../../../main/engine/algebra/sparse'
import { weigh } from '../../../main/engine/classify/density/ratios'
import {
  fitAlphas,
  gaussianValues,
  linearBasis,
  lossOf,
  squaredDistances,
  storedBasis,
} from '../../../main/engine/classify/density/ulsif'
import { fitSoftmax } from '../../../main/engine/classify/learners/softmax'
import { fitPairs } from '../../../main/engine/classify/learners/svm'
import { leaveEachOut } from '../../../main/engine/classify/misleading'
import { countRight, labelsOf, predict, taskOf } from '../../../main/engine/classify/predict'
import { range } from '../../../main/engine/collections'
import { loadSolver } from '../../../main/features/training/classify/load-problem'
import { hasSharedData } from '../../support/shared-data'
import { binaryMatrix, denseMatrix, largestGap, oracle } from './support'

const EXACTLY = { first: 1e-10, last: 1e-10, doubt: 1 }

/** An oracle's data as a problem, with each weight multiplied by the cost. */
function setUp(data, weights?: number[], cost = 1) {
  const paperFeatures = binaryMatrix([...data.source, ...data.target])
  const examples = data.source_labels.map((label, row) => ({
    row,
    label: String(label),
    weight: cost * (weights?.[row] ?? 1),
  }))
  const targets = data.target_labels.map((label, at) => ({
    row: data.source.length + at,
    label: String(label),
  }))
  const targetRows = targets.map(({ row }) => row)
  const task = { ...taskOf(paperFeatures, examples, labelsOf(examples), targetRows), solver: loadSolver() }
  return { problem: { paperFeatures }, examples, targets, targetRows, task }
}

describe.skipIf(!hasSharedData)('against scikit-learn and numpy', () => {
  test.each([
    ['sparse', binaryMatrix],
    ['dense', denseMatrix],
  ])('uLSIF on %s rows', (name, matrixOf) => {
    const { source, target, cases } = oracle('ulsif')[name]
    const rows = range(source.length + target.length)
    const matrix = compactRows(matrixOf([...source, ...target]), rows)
    const samples = {
      source: rows.slice(0, source.length),
      target: rows.slice(source.length),
      targetShare: 0,
    }
    for (const expected of cases) {
      const centres = expected.centres.map((at) => source.length + at)
      const basis =
        expected.kernel === 'linear'
          ? linearBasis(matrix, centres)
          : storedBasis(gaussianValues(squaredDistances(matrix, centres), expected.sigma), centres.length)
      const alphas = fitAlphas(basis, samples, expected.lambda)
      const ratios = basis.evaluate(alphas, samples.source)
      expect(largestGap(alphas, expected.alpha)).toBeLessThan(1e-8)
      expect(largestGap(ratios, expected.weights)).toBeLessThan(1e-8)
      expect(lossOf(basis, samples, alphas)).toBeCloseTo(expected.J, 8)
      expect([...weigh(ratios, 'three-level')]).toEqual(expected.three_level)
    }
  })

  test('the weighted SVM', () => {
    const data = oracle('svm')
    for (const expected of data.cases) {
      const { problem, examples, targetRows, task } = setUp(data, data.weights[expected.weights], expected.C)
      const pairs = [...fitPairs(task, EXACTLY)]
      const decisions = range(targetRows.length).flatMap((at) => pairs.map((pair) => pair.decisions[at]))
      expect(largestGap(decisions, expected.decision_values.flat())).toBeLessThan(1e-5)
      expect(predict(problem, examples, targetRows, 'svm').map(({ label }) => Number(label))).toEqual(
        expected.predictions,
      )
    }
  })

  test('weighted maximum entropy', () => {
    const data = oracle('maxent')
    for (const expected of data.cases) {
      const { task } = setUp(data, data.weights[expected.weights])
      const { answers } = fitSoftmax(task, {
        cost: expected.C,
        hasIntercept: expected.fit_intercept,
        tolerances: EXACTLY,
      })
      expect(largestGap(answers, expected.probabilities.flat())).toBeLessThan(1e-6)
    }
  })

  test('leave-one-out, the fragile instances included', () => {
    const data = oracle('misleading')
    const { problem, examples, targets } = setUp(data)
    const gains = leaveEachOut(problem, { examples, targets, classifier: 'svm' }).map(({ gain }) => gain)
    expect(Array.from(gains, (gain) => data.base_correct + gain)).toEqual(data.correct_without)
    const kept = examples.filter((_, at) => gains[at] <= 0)
    expect(countRight(problem, kept, targets, 'svm')).toBe(data.correct_after_removing_all)
  })
})
