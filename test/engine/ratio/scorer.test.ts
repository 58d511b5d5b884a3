import { expect, test } from 'vitest'
import { range } from '../../../main/engine/collections'
import { groupScores, rocAuc } from '../../../main/engine/metrics/ranking'
import { seededRandom } from '../../../main/engine/random'
import { rankWithModel, trainOnAll } from '../../../main/engine/ratio/ranking'
import { tableOf, trainingOf } from './tables'

const modelOf = (rows, estimator) => trainOnAll(trainingOf(rows)).modelOf(estimator)
const scoresOf = (model, rows) => [...rankWithModel(model, tableOf(rows)).scores]
const sigmoid = (x) => 1 / (1 + Math.exp(-x))

// a is the class itself, and b is independent of both.
const ROWS = [
  { a: 'p', b: 'u', y: true },
  { a: 'p', b: 'v', y: true },
  ...['u', 'v', 'u', 'v'].map((b) => ({ a: 'q', b, y: false })),
]

test.each([
  ['baseline', 0, [1, 1]],
  ['conservative', 0.01, [1, 1]],
  ['weighted', 0, [sigmoid(2), sigmoid(0)]],
  ['both', 0.01, [sigmoid(2), sigmoid(0)]],
])('%s follows the formula, for seen, unseen and missing values', (estimator, lambda, [wa, wb]) => {
  const ratio = (inClass, outside) => Math.log((inClass + 1) / 4 / ((outside + 1) / 6 + lambda))
  const scores = scoresOf(modelOf(ROWS, estimator), [
    { a: 'p', b: 'u' },
    { a: 'new', b: '?' },
  ])
  expect(scores[0]).toBeCloseTo(wa * ratio(2, 0) + wb * ratio(1, 2), 10)
  expect(scores[1]).toBeCloseTo(wa * ratio(0, 0), 10)
})

function draw(count, seed, rowOf) {
  const random = seededRandom(seed)
  return range(count).map(() => rowOf((chance = 0.5) => random() < chance))
}

function aucOf(estimator, rowOf) {
  const { scores, labels } = rankWithModel(
    modelOf(draw(1000, 1, rowOf), estimator),
    tableOf(draw(2000, 2, rowOf)),
  )
  return rocAuc(groupScores(scores, labels))
}

test('the default is not fooled by copies of a weak attribute', () => {
  const rowOf = (flip) => {
    const y = flip()
    const weak = y !== flip(0.35)
    return {
      ...Object.fromEntries(range(8).map((copy) => [`weak${copy}`, weak])),
      strong: y !== flip(0.1),
      y,
    }
  }
  expect(aucOf('auto', rowOf)).toBeGreaterThan(aucOf('baseline', rowOf) + 0.05)
})

test('the default finds two attributes that tell only together', () => {
  const rowOf = (flip) => {
    const [a, b] = [flip(), flip()]
    return { a, b, noise: flip(), y: a !== b }
  }
  expect(aucOf('baseline', rowOf)).toBeLessThan(0.8)
  expect(aucOf('auto', rowOf)).toBe(1)
})

test('unseen values lift a rare class under the baseline, and never under the default', () => {
  const rows = draw(1000, 1, (flip) => {
    const y = flip(0.05)
    return { a: y !== flip(0.2), b: y !== flip(0.2), y }
  })
  const unseen = [{ a: 'new', b: 'new' }]
  expect(scoresOf(modelOf(rows, 'baseline'), unseen)[0]).toBeGreaterThan(5)
  expect(scoresOf(modelOf(rows, 'auto'), unseen)[0]).toBeLessThan(0)
})

test('hundreds of attributes neither overflow nor tie', () => {
  const rows = draw(60, 1, (flip) => {
    const y = flip()
    return { ...Object.fromEntries(range(600).map((k) => [`a${k}`, y !== flip(0.1)])), y }
  })
  const scores = scoresOf(modelOf(rows, 'both'), rows)
  expect(scores.every(Number.isFinite)).toBe(true)
  expect(new Set(scores).size).toBe(60)
})
