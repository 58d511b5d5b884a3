// Estimates, without refitting, which examples are likeliest to mislead. Leaving out a row moves the weights by
// about −H⁻¹xᵢaᵢᵀ, where H is the Hessian of the loss: Koh and Liang's influence function.

import { argmax, dot, rowOf, solveShifted } from '../algebra/vectors'
import { getOrCreate, range } from '../collections'
import { classTable, scoreRow, spreadRow } from './learners/dual-softmax'
import type { ClassChances, Pulls } from './learners/learner'

/** Only the targets nearest to a change of answer are watched. The very nearest get the whole of H, and the rest its diagonal. */
const MOST_WATCHED = 1000
const MOST_SOLVED = 16
const SOLVING_STEPS = 10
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
function diagonalOf({ source, costs, chances }: Pulls, classCount: number): Float64Array {
  const diagonal = classTable(source.columns, classCount).fill(1)
  const squares = { ...source, values: source.values.map((value) => value * value) }
  for (let row = 0; row < source.rows; row++) {
    const curvatures = rowOf(chances, row, classCount).map((chance) => costs[row]! * chance * (1 - chance))
    spreadRow(squares, row, curvatures, diagonal)
  }
  return diagonal
}

/** For each source row, how far the contest's margin falls without it. H is scaled by `roots` to speed the solve. */
function solvedFalls(pulls: Pulls, roots: Float64Array, { row, own, rival }: Contest): Float64Array {
  const { source, target, costs, chances, duals } = pulls
  const classCount = duals.length / source.rows
  const [scores, table] = [new Float64Array(classCount), new Float64Array(roots.length)]
  function scale(vector: Float64Array, result: Float64Array): Float64Array {
    for (let at = 0; at < roots.length; at++) result[at] = vector[at]! / roots[at]!
    return result
  }
  function multiply(vector: Float64Array, product: Float64Array): void {
    product.set(scale(vector, table))
    for (let other = 0; other < source.rows; other++) {
      const otherChances = rowOf(chances, other, classCount)
      scoreRow(source, other, table, scores)
      const mean = dot(scores, otherChances)
      for (let k = 0; k < classCount; k++) scores[k] = costs[other]! * otherChances[k]! * (scores[k]! - mean)
      spreadRow(source, other, scores, product)
    }
    scale(product, product)
  }
  const right = new Float64Array(roots.length)
  spreadRow(target, row, scores.with(own, 1).with(rival, -1), right)
  const [solution] = solveShifted(multiply, scale(right, right), [0], {
    tolerance: 0.02,
    maxSteps: SOLVING_STEPS,
  })
  scale(solution!, table)
  return Float64Array.from(range(source.rows), (other) => {
    scoreRow(source, other, table, scores)
    return dot(scores, rowOf(duals, other, classCount))
  })
}

/** Gives the function that writes how far each contest's margin falls without a source row, by the diagonal alone. */
function roughFalls({ source, target, duals }: Pulls, diagonal: Float64Array, contests: Contest[]) {
  const classCount = duals.length / source.rows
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
    const pull = rowOf(duals, row, classCount)
    for (let at = 0; at < contests.length; at++)
      falls[at] =
        DIAGONAL_SHARE * (pull[contests[at]!.own]! * ofOwn[at]! - pull[contests[at]!.rival]! * ofRival[at]!)
  }
}

/**
 * For each source row, about how many answers leaving it out would win, less those that it would lose. `truths` are
 * the targets' classes, or −1 for one that was never learned.
 */
export function expectedGains(pulls: Pulls, answers: ClassChances, truths: readonly number[]): Float64Array {
  const { source, duals, scale } = pulls
  const contests = closestContests(answers, truths)
  const diagonal = diagonalOf(pulls, duals.length / source.rows)
  const roots = diagonal.map(Math.sqrt)
  const solved = contests.slice(0, MOST_SOLVED).map((contest) => solvedFalls(pulls, roots, contest))
  const writeFalls = roughFalls(pulls, diagonal, contests)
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
