import { seededRandom } from '../../random'
import { classTable, scoreRow, spreadRow } from '../algebra/class-table'
import type { Sparse } from '../algebra/sparse'
import { softmax } from '../algebra/vectors'
import { shuffleFirst } from './sweep-order'

/** Rows of length 1, each with a cost and `classCount` shares that add up to 1: its label, hard or soft. */
export interface SoftLabels {
  source: Sparse
  shares: Float64Array
  costs: Float64Array
  classCount: number
}

const MAX_SWEEPS = 300
const MAX_ROW_STEPS = 20

/**
 * Softmax regression without an intercept, by coordinate ascent on the dual: the weights are Σ xᵢaᵢᵀ, and each
 * row in turn solves for its own aᵢ = costᵢ (sharesᵢ − pᵢ). A few sweeps give a usable model at any size,
 * which is what makes many folds affordable.
 */
export class DualSoftmax {
  private readonly table: Float64Array
  private readonly duals: Float64Array
  /** The scores that each row's duals were last worked out from. */
  private readonly logits: Float64Array
  private readonly scores: Float64Array
  private readonly chances: Float64Array
  private readonly step: Float64Array
  private readonly random = seededRandom(0)

  /** Starts from nothing, or from where another model of the same rows stands. */
  constructor(
    private readonly labels: SoftLabels,
    start?: DualSoftmax,
  ) {
    const { source, classCount } = labels
    this.table = start?.table.slice() ?? classTable(source.columns, classCount)
    this.duals = start?.duals.slice() ?? new Float64Array(source.rows * classCount)
    this.logits = start?.logits.slice() ?? new Float64Array(source.rows * classCount)
    this.scores = new Float64Array(classCount)
    this.chances = new Float64Array(classCount)
    this.step = new Float64Array(classCount)
  }

  /** Sweeps over the rows, reordering them, until their scores move by less than `tolerance` (as an RMS). */
  train(rows: Int32Array, tolerance: number): this {
    for (let sweep = 0; sweep < MAX_SWEEPS; sweep++) {
      shuffleFirst(rows, rows.length, this.random)
      let moved = 0
      for (let at = 0; at < rows.length; at++) moved += this.update(rows[at]!)
      if (moved <= rows.length * tolerance ** 2) break
    }
    return this
  }

  /** Takes back what a row has added to the weights. */
  forget(row: number): this {
    const { source, classCount } = this.labels
    for (let k = 0; k < classCount; k++) this.step[k] = -this.duals[row * classCount + k]!
    spreadRow(source, row, this.step, this.table)
    this.duals.fill(0, row * classCount, (row + 1) * classCount)
    return this
  }

  /** Writes the probabilities of a row in the source's columns to the same row of `answers`. */
  predict(matrix: Sparse, row: number, answers: Float64Array): void {
    scoreRow(matrix, row, this.table, this.scores)
    softmax(this.scores)
    answers.set(this.scores, row * this.scores.length)
  }

  /** Returns the square of how far the row's own update moved its scores. */
  private update(row: number): number {
    const { source, shares, costs, classCount } = this.labels
    const { scores, duals, logits, chances, step } = this
    const first = row * classCount
    const cost = costs[row]!
    scoreRow(source, row, this.table, scores)
    // The scores without this row's part, plus the most that its label could add.
    for (let k = 0; k < classCount; k++) scores[k]! += cost * shares[first + k]! - duals[first + k]!
    for (let steps = 0; steps < MAX_ROW_STEPS; steps++) if (this.stepLogits(first, cost) < 0.5) break

    for (let k = 0; k < classCount; k++) chances[k] = logits[first + k]!
    softmax(chances)
    let moved = 0
    for (let k = 0; k < classCount; k++) {
      step[k] = cost * (shares[first + k]! - chances[k]!) - duals[first + k]!
      duals[first + k]! += step[k]!
      moved += step[k]! * step[k]!
    }
    spreadRow(source, row, step, this.table)
    return moved
  }

  /** A Newton step on logits + cost × softmax(logits) = scores. Returns the step's size. */
  private stepLogits(first: number, cost: number): number {
    const { scores, logits, chances, step } = this
    const classCount = scores.length
    for (let k = 0; k < classCount; k++) chances[k] = logits[first + k]!
    softmax(chances)
    // The Jacobian is a diagonal less a rank-one term (Sherman-Morrison).
    let along = 0
    let across = 0
    for (let k = 0; k < classCount; k++) {
      const inverse = 1 / (1 + cost * chances[k]!)
      step[k] = (scores[k]! - logits[first + k]! - cost * chances[k]!) * inverse
      along += chances[k]! * step[k]!
      across += chances[k]! * inverse
    }
    let size = 0
    for (let k = 0; k < classCount; k++) {
      step[k]! += (cost * chances[k]! * along) / ((1 + cost * chances[k]!) * across)
      size = Math.max(size, Math.abs(step[k]!))
    }
    // A long step is shortened, as the softmax may flatten along it and throw Newton's method into a cycle.
    const damping = size > 0.5 ? Math.log1p(2 * size) / (2 * size) : 1
    for (let k = 0; k < classCount; k++) logits[first + k]! += damping * step[k]!
    return size
  }
}

/** Shares that put everything on each row's class. */
export function hardShares(classes: Int32Array, classCount: number): Float64Array {
  const shares = new Float64Array(classes.length * classCount)
  for (const [row, label] of classes.entries()) shares[row * classCount + label] = 1
  return shares
}
