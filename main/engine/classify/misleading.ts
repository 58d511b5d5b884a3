import { range, sum } from '../collections'
import { seededRandom, shuffled } from '../random'
import { UserError } from '../user-error'
import { twinsAmong } from './doubts/content-keys'
import { type LabelledRow, rowsOf, type TrainingExample } from './instance'
import { type Classifier, countRight, labelAt, train } from './predict'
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

/** A target row that is answered otherwise without an example. Null is no answer, as nothing is left to learn from. */
export interface ChangedAnswer {
  row: number
  with: string
  without: string | null
  /** Whether it becomes right. Otherwise it was right. */
  isWon: boolean
}

/** What leaving out one example does. `changes` are the right answers won and lost, and `gain` is their balance. */
export interface LeftOut {
  row: number
  gain: number
  changes: ChangedAnswer[]
  /** The target row that it is a copy or near copy of. */
  twin?: number
}

/** A copy of a target text decides that text's answer by being remembered, which says nothing about other texts. */
export const isMisleading = ({ gain, twin }: LeftOut) => gain > 0 && twin === undefined

export interface LeavingOut {
  examples: readonly TrainingExample[]
  targets: readonly LabelledRow[]
  classifier: Classifier
}

export const refitCount = (examples: readonly TrainingExample[], _classifier: Classifier) => examples.length

/** Trains once, and returns what leaves out each example in turn. The other examples keep their weights. */
function refitter(
  problem: Problem,
  { examples, targets, classifier }: LeavingOut,
): (turn: number) => LeftOut {
  checkLeaveOneOutSize(examples.length)
  const { labels, answers, without } = train(problem, examples, rowsOf(targets), classifier)
  const before = targets.map((_, at) => labelAt(answers, at, labels))
  return (position) => {
    const after = without(position)
    const leftOut: LeftOut = { row: examples[position]!.row, gain: 0, changes: [] }
    for (const [at, { row, label }] of after === answers ? [] : targets.entries()) {
      const answer = after && labelAt(after, at, labels)
      const gain = Number(answer === label) - Number(before[at] === label)
      leftOut.gain += gain
      if (gain !== 0) leftOut.changes.push({ row, with: before[at]!, without: answer, isWon: gain > 0 })
    }
    return leftOut
  }
}

/** The same, and tells which examples are copies of targets. There are `refitCount` turns. */
export function leaveOneOut(problem: Problem, plan: LeavingOut): (turn: number) => LeftOut {
  const { examples, targets } = plan
  const twins = twinsAmong(problem, rowsOf(examples), rowsOf(targets))
  const twinRows = new Map(
    examples.flatMap(({ row }, at) => (twins[at] ? [[row, targets[twins[at].at]!.row]] : [])),
  )
  const refit = refitter(problem, plan)
  return (turn) => {
    const leftOut = refit(turn)
    return { ...leftOut, twin: twinRows.get(leftOut.row) }
  }
}

/** The examples less those that mislead on the targets. */
export function withoutMisleading(problem: Problem, plan: LeavingOut): TrainingExample[] {
  const leftOut = range(refitCount(plan.examples, plan.classifier)).map(leaveOneOut(problem, plan))
  const misleading = new Set(rowsOf(leftOut.filter(isMisleading)))
  return plan.examples.filter(({ row }) => !misleading.has(row))
}

/** What leaving out each example does, copies of targets included. */
export const leaveEachOut = (problem: Problem, plan: LeavingOut) =>
  range(refitCount(plan.examples, plan.classifier)).map(refitter(problem, plan))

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
  const [first, second] = [mixed.slice(0, middle), mixed.slice(middle)]
  const leftOut = leaveEachOut(problem, { examples, targets: mixed, classifier: 'svm' })
  function rightWithout(choosing: LabelledRow[], scored: LabelledRow[]): number {
    const rows = new Set(rowsOf(choosing))
    const gainOf = ({ row, isWon }: ChangedAnswer) => (rows.has(row) ? (isWon ? 1 : -1) : 0)
    const misleading = new Set(rowsOf(leftOut.filter(({ changes }) => sum(changes.map(gainOf)) > 0)))
    return countRight(
      problem,
      examples.filter(({ row }) => !misleading.has(row)),
      scored,
      'svm',
    )
  }
  const heldOut = rightWithout(first, second) + rightWithout(second, first)
  return { oracle: rightWithout(mixed, mixed) / mixed.length, heldOut: heldOut / mixed.length }
}
