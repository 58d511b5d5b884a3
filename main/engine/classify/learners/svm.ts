import { groupBy, range } from '../../collections'
import { addRow, dotRow, type Sparse, squaredLengths } from '../algebra/sparse'
import { refineUntilSure, type Tolerances } from './refine'
import { descend, type PairProblem, type PairSolution } from './svm-pair'
import { stiffnessFor } from './sweeps'
import type { Answers, Fit, Task } from './task'

const TOLERANCES = { first: 1e-2, last: 1e-9, doubt: 3 }
/** For a fit that others start from: it must be plain which rows are off the margin. */
const KEPT_TOLERANCES = { ...TOLERANCES, first: 1e-7 }
/** A decision value this small is a tie, which libsvm gives to the second class. */
const TIE = 1e-7

export interface FittedPair {
  first: number
  second: number
  problem: PairProblem
  solution: PairSolution
  /** For each target row; above zero is a vote for `first`. */
  decisions: Float64Array
}

/** One two-class SVM for each pair of classes, in libsvm's order. A row's cost is its weight. */
export function* fitPairs(task: Task, tolerances = TOLERANCES): Generator<FittedPair> {
  const { source, classes, classCount, weights, target } = task
  const lengths = squaredLengths(source)
  const byClass = groupBy(range(source.rows), (row) => classes[row]!)
  for (let first = 0; first < classCount; first++) {
    const signs = new Int8Array(source.rows).fill(-1)
    for (const row of byClass.get(first)!) signs[row] = 1
    for (let second = first + 1; second < classCount; second++) {
      const members = [...byClass.get(first)!, ...byClass.get(second)!]
      const stiffness = stiffnessFor(members.map((row) => weights[row]!))
      const problem = { source, members: Int32Array.from(members), signs, costs: weights, lengths, stiffness }
      const solution = emptySolution(source)
      yield { first, second, problem, solution, decisions: decide(problem, solution, target, tolerances) }
    }
  }
}

/** The weighted linear C-SVC with C = 1. Its answers are shares of the one-against-one votes. */
export function fitSvm(task: Task): Fit {
  const votes = new Float64Array(task.target.rows * task.classCount)
  // Many classes make many pairs, so they are kept only if some row is to be left out.
  for (const pair of fitPairs(task)) castVotes(votes, task, pair, 1)
  const answers = sharesOf(votes.slice(), task)
  let pairs: FittedPair[] | undefined
  let spare: PairSolution | undefined

  const without = (row: number) => {
    let changed: Float64Array | undefined
    for (const pair of (pairs ??= [...fitPairs(task, KEPT_TOLERANCES)])) {
      if (!holdsUp(pair, row, task.classes[row]!)) continue
      changed ??= votes.slice()
      castVotes(changed, task, pair, -1)
      const decisions = decideWithout(pair, row, task.target, (spare ??= emptySolution(task.source)))
      castVotes(changed, task, { ...pair, decisions }, 1)
    }
    return changed ? sharesOf(changed, task) : answers
  }
  return { answers, without }
}

const emptySolution = ({ rows, columns }: Sparse): PairSolution => ({
  alphas: new Float64Array(rows),
  normal: new Float64Array(columns),
  bias: 0,
  imbalance: 0,
  order: 0,
})

/** A row off the margin holds nothing up, unless no row is on it and the bias has a range to move in. */
function holdsUp(
  { first, second, problem: { members, costs }, solution: { alphas } }: FittedPair,
  row: number,
  label: number,
) {
  if (label !== first && label !== second) return false
  const isFree = (member: number) =>
    alphas[member]! > 1e-3 * costs[member]! && alphas[member]! < 0.999 * costs[member]!
  return alphas[row]! > 0 || !members.some(isFree)
}

/** Goes on from the pair's solution with the row's α set to zero, working in `spare`. */
function decideWithout({ problem, solution }: FittedPair, row: number, target: Sparse, spare: PairSolution) {
  const { source, signs, costs, lengths, stiffness } = problem
  const change = -solution.alphas[row]! * signs[row]!
  spare.alphas.set(solution.alphas)
  spare.alphas[row] = 0
  spare.normal.set(solution.normal)
  addRow(source, row, change, spare.normal)
  spare.bias = solution.bias
  spare.imbalance = solution.imbalance + change
  spare.order = 0
  const members = problem.members.slice()
  members[members.indexOf(row)] = members[0]!
  return decide(
    { source, members: members.subarray(1), signs, costs, lengths, stiffness },
    spare,
    target,
    TOLERANCES,
  )
}

function decide(problem: PairProblem, solution: PairSolution, target: Sparse, tolerances: Tolerances) {
  const decisions = new Float64Array(target.rows)
  refineUntilSure(problem.members.length, tolerances, (tolerance) => {
    descend(problem, solution, tolerance)
    let nearest = Infinity
    for (let row = 0; row < target.rows; row++) {
      decisions[row] = dotRow(target, row, solution.normal) + solution.bias
      nearest = Math.min(nearest, Math.abs(decisions[row]!))
    }
    return nearest
  })
  return decisions
}

function castVotes(
  votes: Float64Array,
  { classCount }: Task,
  { first, second, decisions }: FittedPair,
  amount: number,
) {
  for (let row = 0; row < decisions.length; row++)
    votes[row * classCount + (decisions[row]! > TIE ? first : second)]! += amount
}

function sharesOf(votes: Float64Array, { classCount }: Task): Answers {
  const pairs = (classCount * (classCount - 1)) / 2
  for (let at = 0; at < votes.length; at++) votes[at]! /= pairs
  return votes
}
