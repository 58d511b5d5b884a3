import { groupBy, range } from '../../collections'
import { seededRandom } from '../../random'
import { addRow, dotRow, type Sparse, squaredLengths } from '../algebra/sparse'
import { descend, type PairProblem, type PairSolution } from './svm-pair'
import type { Answers, Fit, Task } from './task'

/** Each is tried in turn, until no decision value is near enough to zero for its sign to be in doubt. */
const TOLERANCES = [1e-3, 1e-4, 1e-5, 1e-7, 1e-9]
const DOUBT = 5
/** Past this many rows a pair stops where liblinear does: the last digits would take hours. */
const EXACT_ROWS = 20_000
const LARGE_TOLERANCE = 0.1

export interface FittedPair {
  first: number
  second: number
  problem: PairProblem
  solution: PairSolution
  /** For each target row; above zero is a vote for `first`. */
  decisions: Float64Array
}

/** One two-class SVM for each pair of classes, in libsvm's order. A row's cost is its weight. */
export function fitPairs(task: Task, tolerances = TOLERANCES): FittedPair[] {
  const { source, classes, classCount, weights, target } = task
  const lengths = squaredLengths(source)
  const byClass = groupBy(range(source.rows), (row) => classes[row]!)
  return range(classCount).flatMap((first) => {
    const signs = Int8Array.from(classes, (label) => (label === first ? 1 : -1))
    return range(classCount)
      .slice(first + 1)
      .map((second) => {
        const members = Int32Array.from([...byClass.get(first)!, ...byClass.get(second)!])
        const problem = { source, members, signs, costs: weights, lengths }
        const solution = emptySolution(source)
        const decisions = decide(problem, solution, target, tolerances)
        return { first, second, problem, solution, decisions }
      })
  })
}

/** The weighted linear C-SVC with C = 1. Its answers are shares of the one-against-one votes. */
export function fitSvm(task: Task): Fit {
  const { source, classes, target } = task
  const pairs = fitPairs(task)
  const answers = countVotes(task, pairs)
  const spare = emptySolution(source)

  const pairWithout = (pair: FittedPair, row: number): FittedPair => {
    const alpha = pair.solution.alphas[row]!
    // A row off the margin holds nothing up, unless it is what bounds the bias.
    if (alpha === 0 && (!pair.problem.members.includes(row) || hasFreeVector(pair))) return pair
    const change = -alpha * pair.problem.signs[row]!
    spare.alphas.set(pair.solution.alphas)
    spare.normal.set(pair.solution.normal)
    spare.alphas[row] = 0
    addRow(source, row, change, spare.normal)
    const start = { ...spare, bias: pair.solution.bias, imbalance: pair.solution.imbalance + change }
    const members = pair.problem.members.filter((member) => member !== row)
    return { ...pair, decisions: decide({ ...pair.problem, members }, start, target, TOLERANCES) }
  }

  const without = (row: number) => {
    const label = classes[row]!
    const isAlone = classes.indexOf(label) === classes.lastIndexOf(label)
    const others = pairs.filter(({ first, second }) => first !== label && second !== label)
    const own = isAlone ? [] : pairs.filter((pair) => !others.includes(pair))
    return countVotes(task, [...others, ...own.map((pair) => pairWithout(pair, row))])
  }
  return { answers, without }
}

const emptySolution = ({ rows, columns }: Sparse): PairSolution => ({
  alphas: new Float64Array(rows),
  normal: new Float64Array(columns),
  bias: 0,
  imbalance: 0,
})

const hasFreeVector = ({ problem: { members, costs }, solution: { alphas } }: FittedPair) =>
  members.some((row) => alphas[row]! > 1e-3 * costs[row]! && alphas[row]! < 0.999 * costs[row]!)

function decide(problem: PairProblem, solution: PairSolution, target: Sparse, tolerances: number[]) {
  const decisions = new Float64Array(target.rows)
  const random = seededRandom(0)
  for (const tolerance of problem.members.length > EXACT_ROWS ? [LARGE_TOLERANCE] : tolerances) {
    descend(problem, solution, tolerance, random)
    let nearest = Infinity
    for (let row = 0; row < target.rows; row++) {
      decisions[row] = dotRow(target, row, solution.normal) + solution.bias
      nearest = Math.min(nearest, Math.abs(decisions[row]!))
    }
    if (nearest > DOUBT * tolerance) break
  }
  return decisions
}

function countVotes({ classCount, target }: Task, pairs: FittedPair[]): Answers {
  const votes = new Float64Array(target.rows * classCount)
  for (const { first, second, decisions } of pairs) {
    for (let row = 0; row < target.rows; row++)
      votes[row * classCount + (decisions[row]! > 0 ? first : second)]!++
  }
  for (let at = 0; at < votes.length; at++) votes[at]! /= pairs.length
  return votes
}
