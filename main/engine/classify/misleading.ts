import { range, sum } from '../collections'
import { seededRandom, shuffled } from '../random'
import { UserError } from '../user-error'
import { twinsAmong } from './content-keys'
import { expectedGains } from './influence'
import { type LabelledRow, rowsOf, type TrainingExample } from './instance'
import { type Classifier, countRight, labelAt, labelsOf, train, type Trained } from './predict'
import type { Problem } from './problem'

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
  /** Refit for every example, where only the likeliest would be. */
  all?: boolean
}

/** A refit takes time in proportion to the examples times the classes. Up to this many, every example gets one. */
const EXHAUSTIVE_CELLS = 30_000
/** Beyond that, the likeliest get as many refits as add up to this, and at least `LEAST_REFITS`. */
const SCREENED_CELLS = 10_000_000
const LEAST_REFITS = 100
const MOST_CELLS = 5_000_000
/** For leaving out every example, however long it takes. */
const MOST_EXHAUSTIVE = { examples: 10_000, cells: 300_000 }

/** How many of the examples are left out and refitted. It refuses what would take hours. */
export function refitCount({ examples, classifier, all }: Omit<LeavingOut, 'targets'>): number {
  const [size, classes] = [examples.length, labelsOf(examples).length]
  // The SVM refits only the pairs of classes that an example holds up, but gives no estimate to screen by.
  const isSoftmax = classifier === 'default' || classifier === 'maxent'
  const cells = isSoftmax ? size * classes : size
  const isScreened = isSoftmax && !all && (cells > EXHAUSTIVE_CELLS || size > MOST_EXHAUSTIVE.examples)
  if (isScreened && cells <= MOST_CELLS) return Math.max(LEAST_REFITS, Math.floor(SCREENED_CELLS / cells))
  if (size <= MOST_EXHAUSTIVE.examples && cells <= MOST_EXHAUSTIVE.cells) return size
  const most = isScreened
    ? Math.floor(MOST_CELLS / classes)
    : Math.min(MOST_EXHAUSTIVE.examples, Math.floor((MOST_EXHAUSTIVE.cells * size) / cells))
  const [en, ja] = isScreened
    ? ['rank them as suspects instead', '疑わしい事例の順位付けを使ってください']
    : [
        'the default classifier can try only the likeliest',
        '既定の分類器なら、可能性の高い事例だけを調べられます',
      ]
  throw new UserError(
    `leaving out each of ${size} instances of one problem would take hours (with ${classes} classes the limit is ${most}); ${en}`,
    `1つの問題の${size}事例を1つずつ除いて調べるには何時間もかかります（${classes}クラスでの上限は${most}事例）。${ja}`,
  )
}

/** The examples' positions, those likeliest to mislead first. */
function likeliestFirst(
  { solver }: Problem,
  { labels, answers, fitted }: Trained,
  { examples, targets }: LeavingOut,
): number[] {
  if (!fitted) return range(examples.length)
  const promise = expectedGains(
    solver,
    fitted(),
    answers,
    targets.map(({ label }) => labels.indexOf(label)),
  )
  let next = 0
  const scores = examples.map(({ weight }) => (weight > 0 ? promise[next++]! : -1))
  return range(examples.length).sort((a, b) => scores[b]! - scores[a]!)
}

/** Trains once, and returns what leaves out each example in turn. The other examples keep their weights. */
function refitter(problem: Problem, plan: LeavingOut): (turn: number) => LeftOut {
  const { examples, targets, classifier } = plan
  const isScreened = refitCount(plan) < examples.length
  const trained = train(problem, examples, rowsOf(targets), classifier, { isClose: true })
  const { labels, answers, without } = trained
  const order = isScreened ? likeliestFirst(problem, trained, plan) : range(examples.length)
  const before = targets.map((_, at) => labelAt(answers, at, labels))
  return (turn) => {
    const position = order[turn]!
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
  const leftOut = range(refitCount(plan)).map(leaveOneOut(problem, plan))
  const misleading = new Set(rowsOf(leftOut.filter(isMisleading)))
  return plan.examples.filter(({ row }) => !misleading.has(row))
}

/** What leaving out each example does, copies of targets included. */
export const leaveEachOut = (problem: Problem, plan: LeavingOut) =>
  range(refitCount(plan)).map(refitter(problem, plan))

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
