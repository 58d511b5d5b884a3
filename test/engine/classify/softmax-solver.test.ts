import { expect, test } from 'vitest'
import { rowOf, softmax } from '../../../main/engine/algebra/vectors'
import { withCopiesPooled } from '../../../main/engine/classify/learners/folds'
import { hardShares } from '../../../main/engine/classify/learners/softmax-solver'
import { range, sum } from '../../../main/engine/collections'
import { seededRandom } from '../../../main/engine/random'
import { loadSolver } from '../../../main/features/training/classify/load-problem'
import { denseMatrix, largestGap } from './support'

const [ROWS, COLUMNS, COST] = [90, 7, 3]
const everyRow = () => Int32Array.from(range(ROWS))

/** Rows repeat after `different` of them, and their labels do not. */
function randomLabels(classCount: number, different = ROWS) {
  const random = seededRandom(classCount)
  const originals = range(different).map(() => range(COLUMNS).map(() => random() - 0.5))
  const rows = range(ROWS).map((row) => originals[row % different])
  const classes = Int32Array.from(rows, (_, row) => (row < classCount ? row : random() * classCount))
  const costs = new Float64Array(ROWS).fill(COST)
  return { rows, source: denseMatrix(rows), classCount, shares: hardShares(classes, classCount), costs }
}

// The kernel takes classes by twos, fours and sixteens.
test.each([2, 3, 5, 16, 23, 41])('with %d classes, the gradient of the loss vanishes', (classCount) => {
  const labels = randomLabels(classCount)
  const model = loadSolver().start(labels).train(everyRow(), 1e-6)
  const weights = model.logitsOf(denseMatrix(range(COLUMNS).map((at) => Array(COLUMNS).fill(0).with(at, 1))))
  const chances = model.logitsOf(labels.source)
  for (const row of range(ROWS)) softmax(chances, chances, row * classCount, classCount)
  const errorOf = (row, k) => labels.shares[row * classCount + k] - chances[row * classCount + k]
  for (const column of range(COLUMNS)) {
    const pulls = range(classCount).map((k) =>
      sum(labels.rows.map((values, row) => COST * values[column] * errorOf(row, k))),
    )
    expect(largestGap(rowOf(weights, column, classCount), pulls)).toBeLessThan(1e-4)
  }
})

test('a refit from a solution equals one from nothing, whatever was fitted in between', () => {
  const [solver, labels] = [loadSolver(), { ...randomLabels(3), hasIntercept: true }]
  const solution = solver.start(labels).train(everyRow(), 1e-6).solution()
  const others = everyRow().slice(1)
  const cold = solver.start(labels).train(others, 1e-6).logitsOf(labels.source)
  solver.start(randomLabels(41)).train(everyRow(), 1)
  const warm = solver.start(labels).resume(solution, others).train(others, 1e-6).logitsOf(labels.source)
  for (const logits of [cold, warm]) for (const row of range(ROWS)) softmax(logits, logits, 3 * row, 3)
  expect(largestGap(warm, [...cold])).toBeLessThan(1e-4)
})

test('pooling copies leaves the model as it was', () => {
  const labels = randomLabels(4, 10)
  const pooled = withCopiesPooled(
    labels,
    range(ROWS).map((row) => row % 10),
  )
  const learned = everyRow().filter((row) => pooled.costs[row] > 0)
  expect(learned).toHaveLength(10)
  const [whole, short] = [
    loadSolver().start(labels).train(everyRow(), 1e-6).logitsOf(labels.source),
    loadSolver().start(pooled).train(learned, 1e-6).logitsOf(labels.source),
  ]
  expect(largestGap(short, [...whole])).toBeLessThan(1e-4)
})

test('fault: a problem too large for the memory is refused in words', () => {
  const labels = randomLabels(41)
  expect(() => loadSolver().start({ ...labels, source: { ...labels.source, columns: 30e6 } })).toThrow('4 GB')
})
