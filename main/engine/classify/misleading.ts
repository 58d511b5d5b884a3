import { argmax } from '../algebra/vectors'
import { sum } from '../collections'
import { seededRandom, shuffled } from '../random'
import { UserError } from '../user-error'
import { type LabelledRow, rowsOf, type TrainingExample } from './instance'
import type { ClassChances } from './learners/learner'
import { type Classifier, countRight, train } from './predict'
import type { Problem } from './problem'

/** Leaving each one out takes time that grows with the square of their number. */
const MAX_LEFT_OUT = 10_000

export function checkLeaveOneOutSize(examples: number): void {
  if (examples <= MAX_LEFT_OUT) return
  throw new UserError(
    `leaving out each of ${examples} instances of one problem would take hours (the limit is ${MAX_LEFT_OUT}); rank them as suspects instead`,
    `1つの問題の${examples}事例を1つずつ除いて調べるには何時間もかかります（上限は${MAX_LEFT_OUT}事例）。疑わしい事例の順位付けを使ってください`,
  )
}

/**
 * Trains once, and returns what leaving out the example at a position changes: for each target, 1 where a
 * right answer is won, −1 where one is lost. The other examples keep their weights.
 */
export function leaveOneOut(
  problem: Problem,
  examples: readonly TrainingExample[],
  targets: readonly LabelledRow[],
  classifier: Classifier,
): (position: number) => Int8Array {
  checkLeaveOneOutSize(examples.length)
  const { labels, answers, without } = train(problem, examples, rowsOf(targets), classifier)
  const classes = targets.map(({ label }) => labels.indexOf(label))
  const isRight = (given: ClassChances | null, at: number) =>
    Number(given !== null && argmax(given, at * labels.length, labels.length) === classes[at])
  const before = targets.map((_, at) => isRight(answers, at))
  return (position) => {
    const after = without(position)
    const changes = new Int8Array(targets.length)
    if (after !== answers)
      for (let at = 0; at < changes.length; at++) changes[at] = isRight(after, at) - before[at]!
    return changes
  }
}

/** For each example, the target answers won by leaving it out. Above zero, it is misleading. */
export function leaveOneOutGains(
  problem: Problem,
  examples: readonly TrainingExample[],
  targets: readonly LabelledRow[],
  classifier: Classifier = 'default',
): Int32Array {
  const changesWithout = leaveOneOut(problem, examples, targets, classifier)
  return Int32Array.from(examples, (_, position) => sum(changesWithout(position)))
}

/**
 * The SVM's accuracy once its misleading examples are removed. `oracle` is the paper's figure: the same labels
 * select and score. `heldOut` selects on a random half of the targets and scores on the other, both ways round.
 */
export function scoreRemoval(
  problem: Problem,
  examples: readonly TrainingExample[],
  targets: readonly LabelledRow[],
  seed: number,
) {
  const mixed = shuffled(targets, seededRandom(seed))
  const middle = Math.floor(mixed.length / 2)
  const changesWithout = leaveOneOut(problem, examples, mixed, 'svm')
  const gains = examples.map((_, position) => {
    const changes = changesWithout(position)
    return { first: sum(changes.subarray(0, middle)), second: sum(changes.subarray(middle)) }
  })
  const rightWithout = (gainOf: (gain: (typeof gains)[number]) => number, scored: LabelledRow[]) =>
    countRight(
      problem,
      examples.filter((_, at) => gainOf(gains[at]!) <= 0),
      scored,
      'svm',
    )
  const oracle = rightWithout(({ first, second }) => first + second, mixed)
  const heldOut =
    rightWithout(({ first }) => first, mixed.slice(middle)) +
    rightWithout(({ second }) => second, mixed.slice(0, middle))
  return { oracle: oracle / mixed.length, heldOut: heldOut / mixed.length }
}
