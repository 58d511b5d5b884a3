// Estimates, without refitting, which examples are likeliest to mislead. Leaving out a row moves the weights by
// about −H⁻¹xᵢaᵢᵀ, where H is the Hessian of the loss: Koh and Liang's influence function.

import { argmax, rowOf } from '../algebra/vectors'
import { getOrCreate, range } from '../collections'
import type { ClassChances, FittedSoftmax } from './learners/learner'
import type { SoftmaxSolver } from './learners/softmax-solver'

/** Only the targets nearest to a change of answer are watched. The very nearest get the whole of H, and the rest its diagonal. */
const MOST_WATCHED = 1000
const MOST_SOLVED = 16
const SOLVING_SWEEPS = 3
/** Small enough for the model to answer it linearly, and large enough to stand clear of rounding. */
const NUDGE = 0.05
/** The diagonal overstates a move, since features that come together share it. */
const DIAGONAL_SHARE = 0.2
/** H holds the row's own curvature, which leaves with it, so a real move is larger by about this much. */
const OWN_PART = 1.8

/** A target with the class that its label has to beat, and the log odds by which it does. */
interface Contest {
  row: number
  own: number
  rival: number
  margin: number
}

function closestContests(answers: ClassChances, truths: readonly number[]): Contest[] {
  const classCount = answers.length / truths.length
  const contests = truths.flatMap((own, row) => {
    if (own < 0) return []
    const chances = rowOf(answers, row, classCount)
    const rival = argmax(chances.with(own, -1))
    return { row, own, rival, margin: Math.log(chances[own]! / chances[rival]!) }
  })
  return contests.sort((a, b) => Math.abs(a.margin) - Math.abs(b.margin)).slice(0, MOST_WATCHED)
}

/** The diagonal of H, for each column and class: the many rows that have a common feature hold its weight in place. */
function diagonalOf({ labels: { source, costs, classCount }, solution }: FittedSoftmax): Float64Array {
  const diagonal = new Float64Array(source.columns * classCount).fill(1)
  for (let row = 0; row < source.rows; row++) {
    const curvatures = rowOf(solution.chances, row, solution.width).map(
      (chance) => costs[row]! * chance * (1 - chance),
    )
    for (let at = source.starts[row]!; at < source.starts[row + 1]!; at++) {
      const first = source.indices[at]! * classCount
      const square = source.values[at]! ** 2
      for (let k = 0; k < classCount; k++) diagonal[first + k]! += square * curvatures[k]!
    }
  }
  return diagonal
}

/**
 * For each contest and source row, how far the margin falls without that row. H is symmetric, so a row moves a
 * target as far as that target would move the row, and one nudge at the target answers for all the rows.
 */
function solvedFalls(
  solver: SoftmaxSolver,
  { labels, solution, target }: FittedSoftmax,
  contests: Contest[],
) {
  const { duals, width } = solution
  const everyRow = Int32Array.from(range(labels.source.rows))
  const none = new Float64Array(labels.classCount)
  const logitsAfter = (row: number, nudge: Float64Array) =>
    solver
      .start(labels)
      .resume(solution, everyRow)
      .pull(target, row, nudge)
      .train(everyRow.slice(), 0, SOLVING_SWEEPS)
      .solution().logits
  // The same sweeps with no nudge, so that what was left of the fit's own error cancels.
  const usual = logitsAfter(0, none)
  return contests.map(({ row, own, rival }) => {
    const nudged = logitsAfter(row, none.with(own, NUDGE).with(rival, -NUDGE))
    const falls = new Float64Array(everyRow.length)
    for (let at = 0; at < duals.length; at++)
      falls[Math.floor(at / width)]! += (duals[at]! * (nudged[at]! - usual[at]!)) / NUDGE
    return falls
  })
}

/** Gives the function that writes how far each contest's margin falls without a source row, by the diagonal alone. */
function roughFalls(fitted: FittedSoftmax, contests: Contest[]) {
  const {
    labels: { source, classCount },
    solution: { duals, width },
    target,
  } = fitted
  const diagonal = diagonalOf(fitted)
  // For each column, three numbers for each contest that has it.
  const byColumn = new Map<number, number[]>()
  for (const [position, { row, own, rival }] of contests.entries()) {
    for (let at = target.starts[row]!; at < target.starts[row + 1]!; at++) {
      const [column, value] = [target.indices[at]!, target.values[at]!]
      const shareIn = (label: number) => value / diagonal[column * classCount + label]!
      getOrCreate(byColumn, column, () => []).push(position, shareIn(own), shareIn(rival))
    }
  }
  const [ofOwn, ofRival] = [new Float64Array(contests.length), new Float64Array(contests.length)]
  return (row: number, falls: Float64Array) => {
    ofOwn.fill(0)
    ofRival.fill(0)
    for (let at = source.starts[row]!; at < source.starts[row + 1]!; at++) {
      const entries = byColumn.get(source.indices[at]!) ?? []
      const value = source.values[at]!
      for (let entry = 0; entry < entries.length; entry += 3) {
        ofOwn[entries[entry]!]! += value * entries[entry + 1]!
        ofRival[entries[entry]!]! += value * entries[entry + 2]!
      }
    }
    const pull = rowOf(duals, row, width)
    for (let at = 0; at < contests.length; at++)
      falls[at] =
        DIAGONAL_SHARE * (pull[contests[at]!.own]! * ofOwn[at]! - pull[contests[at]!.rival]! * ofRival[at]!)
  }
}

/**
 * For each source row, about how many answers leaving it out would win, less those that it would lose. `truths` are
 * the targets' classes, or −1 for one that was never learned.
 */
export function expectedGains(
  solver: SoftmaxSolver,
  fitted: FittedSoftmax,
  answers: ClassChances,
  truths: readonly number[],
): Float64Array {
  const {
    labels: { source },
    scale,
  } = fitted
  const contests = closestContests(answers, truths)
  const solved = solvedFalls(solver, fitted, contests.slice(0, MOST_SOLVED))
  const writeFalls = roughFalls(fitted, contests)
  const falls = new Float64Array(contests.length)
  return Float64Array.from(range(source.rows), (row) => {
    writeFalls(row, falls)
    let gain = 0
    for (let at = 0; at < contests.length; at++) {
      const { margin } = contests[at]!
      const reach = (OWN_PART * scale * (solved[at]?.[row] ?? falls[at]!)) / margin
      // A soft step, as the estimate is rough.
      const square = reach * reach
      if (reach > 0) gain -= Math.sign(margin) * (1 - 1 / (1 + square * square))
    }
    return gain
  })
}
