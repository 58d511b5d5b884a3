import { compactRows, sliceRows, type SparseMatrix } from '../algebra/sparse'
import { argmax, rowOf } from '../algebra/vectors'
import { compareText } from '../collections'
import { UserError } from '../user-error'
import { foldKeys } from './content-keys'
import {
  canLearnFrom,
  type LabelledRow,
  MAX_LABELS,
  type RowPrediction,
  rowsOf,
  tooManyLabels,
  type TrainingExample,
} from './instance'
import { type ClassChances, type Fit, fitMajority, type Learner, type LearningTask } from './learners/learner'
import { fitDefault, fitMaxent } from './learners/softmax'
import { fitSvm } from './learners/svm'
import { fitTexts } from './learners/texts'
import type { Problem } from './problem'

const CLASSIFIERS = {
  default: { learn: fitDefault, features: 'richFeatures' },
  svm: { learn: fitSvm, features: 'paperFeatures' },
  maxent: { learn: fitMaxent, features: 'paperFeatures' },
  majority: { learn: fitMajority, features: 'paperFeatures' },
} satisfies Record<string, { learn: Learner; features: keyof Problem }>

export type Classifier = keyof typeof CLASSIFIERS

/** A classifier's answers for some target rows. */
export interface Trained {
  /** In the order of the answers' columns. */
  labels: string[]
  answers: ClassChances
  /** The answers without the example at this position; null if no other is left to learn from. */
  without: (position: number) => ClassChances | null
  /** Its source rows are the examples that have any weight. */
  fitted: Fit['fitted']
}

export function train(
  problem: Problem,
  examples: readonly TrainingExample[],
  targetRows: readonly number[],
  classifier: Classifier = 'default',
  { isClose = false } = {},
): Trained {
  const kept = examples.filter(({ weight }) => weight > 0)
  if (kept.length === 0) {
    throw new UserError(
      'there is no labelled instance to learn from',
      '学習に使えるラベル付きの事例がありません',
    )
  }
  const { learn: usual, features } = CLASSIFIERS[classifier]
  const isText = classifier === 'default' && !problem.hasSpans
  const learn: Learner = isText ? (task) => fitTexts(task, foldKeys(problem, rowsOf(kept))) : usual
  const labels = labelsOf(kept)
  const task = { ...taskOf(problem[features], kept, labels, targetRows), solver: problem.solver, isClose }
  const { answers, without, fitted } = labels.length > 1 ? learn(task) : fitMajority(task)
  let next = 0
  const taskRows = examples.map(({ weight }) => (weight > 0 ? next++ : undefined))
  return {
    labels,
    answers,
    fitted,
    without(position) {
      const row = taskRows[position]
      if (row === undefined) return answers
      const { label } = kept[row]!
      if (kept.some((other, at) => at !== row && other.label === label)) return without(row)
      // Its class goes with it, which makes this another problem.
      return kept.length > 1
        ? widened(train(problem, kept.toSpliced(row, 1), targetRows, classifier, { isClose }), labels)
        : null
    },
  }
}

/** The same answers in the columns of more labels. */
function widened({ labels, answers }: Trained, allLabels: string[]): ClassChances {
  const wide = new Float64Array((answers.length / labels.length) * allLabels.length)
  const columns = labels.map((label) => allLabels.indexOf(label))
  for (const [at, answer] of answers.entries()) {
    wide[Math.floor(at / labels.length) * allLabels.length + columns[at % labels.length]!] = answer
  }
  return wide
}

export function predict(
  problem: Problem,
  examples: readonly TrainingExample[],
  targetRows: readonly number[],
  classifier: Classifier = 'default',
): RowPrediction[] {
  const { labels, answers } = train(problem, examples, targetRows, classifier)
  return targetRows.map((row, position) => {
    const chances = rowOf(answers, position, labels.length)
    const best = argmax(chances)
    const likeliest = labels.length > 1 ? [best, argmax(chances.with(best, -1))] : [best]
    const probabilities = likeliest.map((k) => ({ label: labels[k]!, probability: chances[k]! }))
    return { row, label: probabilities[0]!.label, probabilities }
  })
}

/** The label that the answers give to the target at a position. A tie goes to the first label. */
export const labelAt = (answers: ClassChances, position: number, labels: string[]) =>
  labels[argmax(answers, position * labels.length, labels.length)]!

/** The different labels, in order. */
export function labelsOf(examples: readonly LabelledRow[]): string[] {
  const labels = [...new Set(examples.map(({ label }) => label))]
  if (labels.length > MAX_LABELS) {
    throw tooManyLabels(labels.length)
  }
  return labels.sort(compareText)
}

export function taskOf(
  features: SparseMatrix,
  examples: readonly TrainingExample[],
  labels: string[],
  targetRows: readonly number[],
): Omit<LearningTask, 'solver'> {
  const matrix = compactRows(features, [...rowsOf(examples), ...targetRows])
  return {
    source: sliceRows(matrix, 0, examples.length),
    target: sliceRows(matrix, examples.length),
    classes: Int32Array.from(examples, ({ label }) => labels.indexOf(label)),
    weights: Float64Array.from(examples, ({ weight }) => weight),
    classCount: labels.length,
  }
}

/** How many of the labelled targets a classifier gets right; none if it has nothing to learn from. */
export function countRight(
  problem: Problem,
  examples: readonly TrainingExample[],
  targets: readonly LabelledRow[],
  classifier: Classifier,
): number {
  if (!canLearnFrom(examples)) return 0
  const { labels, answers } = train(problem, examples, rowsOf(targets), classifier)
  return targets.filter(({ label }, at) => label === labelAt(answers, at, labels)).length
}
