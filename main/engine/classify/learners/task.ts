import type { Sparse } from '../algebra/sparse'

/** What a learner is given. Classes are numbered from 0, and each has an example; weights are positive. */
export interface Task {
  source: Sparse
  classes: Int32Array
  weights: Float64Array
  classCount: number
  /** The rows to classify, in the source's columns. */
  target: Sparse
}

/** A learner's answers for a task's target: `classCount` probabilities for each row, row after row. */
export type Answers = Float64Array

export interface Fit {
  answers: Answers
  /** The answers had a source row, not the last of its class, been left out. It starts from this fit. */
  without: (row: number) => Answers
}

export type Learner = (task: Task) => Fit
