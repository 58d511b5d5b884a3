import { addRow, dotRow, type SparseMatrix, squaredLengths } from '../../algebra/sparse'
import { groupBy, range } from '../../collections'
import {
  type ClassChances,
  type Fit,
  type LearningTask,
  refineUntilSure,
  shuffleFirst,
  stiffnessFor,
  type Tolerances,
} from './learner'

/** The dual of a two-class SVM: minimise ½|Σ αᵢyᵢxᵢ|² − Σ αᵢ, with 0 ≤ αᵢ ≤ costᵢ and Σ αᵢyᵢ = 0. */
interface PairProblem {
  source: SparseMatrix
  /** The rows of the two classes. The other arrays are indexed by source row. */
  members: Int32Array
  signs: Int8Array
  costs: Float64Array
  lengths: Float64Array
  stiffness: number
}

interface PairSolution {
  alphas: Float64Array
  normal: Float64Array
  bias: number
  /** Σ αᵢyᵢ */
  imbalance: number
  /** The state of the shuffle. */
  order: number
}

/** Only huge costs on classes that overlap come near these. They keep such a fit from running for hours. */
const MAX_SWEEPS = 20_000
const MAX_VISITS = 40_000_000

/**
 * Coordinate descent from any solution, until no margin is off by more than `tolerance`. It needs no kernel
 * matrix. The bias is the multiplier of Σ αᵢyᵢ = 0 in an augmented Lagrangian, so it is not penalised.
 */
function descend(problem: PairProblem, solution: PairSolution, tolerance: number): void {
  const { source, members, signs, costs, lengths, stiffness } = problem
  const { alphas, normal } = solution
  let { bias, imbalance } = solution
  const active = members.slice()
  let activeCount = active.length
  let lastWorst = Infinity

  for (let sweep = 0, visits = 0; sweep < MAX_SWEEPS && visits < MAX_VISITS; sweep++) {
    visits += activeCount
    const isFullSweep = activeCount === active.length
    solution.order = shuffleFirst(active, activeCount, solution.order)
    let worst = 0
    for (let at = 0; at < activeCount; at++) {
      const row = active[at]!
      const sign = signs[row]!
      const alpha = alphas[row]!
      const gradient = sign * (dotRow(source, row, normal) + bias) - 1
      if (gradient >= 0 ? alpha === 0 : alpha === costs[row]) {
        // Pressed firmly against a bound: set aside until the next full sweep.
        if (Math.abs(gradient) > lastWorst) {
          active[at--] = active[--activeCount]!
          active[activeCount] = row
        }
        continue
      }
      if (Math.abs(gradient) < tolerance / 4) continue
      if (Math.abs(gradient) > worst) worst = Math.abs(gradient)
      alphas[row] = Math.min(Math.max(alpha - gradient / (lengths[row]! + stiffness), 0), costs[row]!)
      const change = sign * (alphas[row] - alpha)
      addRow(source, row, change, normal)
      imbalance += change
      bias += stiffness * change
    }
    bias += stiffness * imbalance
    lastWorst = Math.max(worst, Math.abs(stiffness * imbalance))
    if (lastWorst > tolerance) continue
    if (isFullSweep) break
    activeCount = active.length
  }
  solution.imbalance = imbalance
  solution.bias = settledBias(problem, solution, tolerance / stiffness) ?? bias
}

/** With every α at a bound a range of biases is optimal, and libsvm takes its middle. Otherwise undefined. */
function settledBias({ source, members, signs, costs }: PairProblem, solution: PairSolution, slack: number) {
  let low = -Infinity
  let high = Infinity
  for (let at = 0; at < members.length; at++) {
    const row = members[at]!
    const alpha = solution.alphas[row]!
    const cost = costs[row]!
    if (Math.min(alpha, cost - alpha) > Math.min(slack, cost / 100)) return undefined
    const onMargin = signs[row]! - dotRow(source, row, solution.normal)
    if (alpha < cost / 2 === signs[row]! > 0) low = Math.max(low, onMargin)
    else high = Math.min(high, onMargin)
  }
  return Number.isFinite(low + high) ? (low + high) / 2 : undefined
}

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
export function* fitPairs(task: LearningTask, tolerances = TOLERANCES): Generator<FittedPair> {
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
export function fitSvm(task: LearningTask): Fit {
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

const emptySolution = ({ rows, columns }: SparseMatrix): PairSolution => ({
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
function decideWithout(
  { problem, solution }: FittedPair,
  row: number,
  target: SparseMatrix,
  spare: PairSolution,
) {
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

function decide(problem: PairProblem, solution: PairSolution, target: SparseMatrix, tolerances: Tolerances) {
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
  { classCount }: LearningTask,
  { first, second, decisions }: FittedPair,
  amount: number,
) {
  for (let row = 0; row < decisions.length; row++)
    votes[row * classCount + (decisions[row]! > TIE ? first : second)]! += amount
}

function sharesOf(votes: Float64Array, { classCount }: LearningTask): ClassChances {
  const pairs = (classCount * (classCount - 1)) / 2
  for (let at = 0; at < votes.length; at++) votes[at]! /= pairs
  return votes
}
