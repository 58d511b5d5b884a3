// A table has a number for each column and class, the classes of a column side by side. Its two loops take
// four classes at a time, which halves their cost, so a table ends in a few spare zeros.
import { type SparseMatrix, squaredLengths } from '../../algebra/sparse'
import { addScaled, dot, rowOf, softmax } from '../../algebra/vectors'
import { type Pulls, shuffleFirst, stiffnessFor } from './learner'

const SPARE = 3
/** A table of more classes than this is wide. */
const WIDE = 24

export const classTable = (columns: number, classCount: number) =>
  new Float64Array(columns * classCount + SPARE)

/** scores = row × table */
export function scoreRow(matrix: SparseMatrix, row: number, table: Float64Array, scores: Float64Array) {
  const classCount = scores.length
  if (classCount > WIDE) return scoreWideRow(matrix, row, table, scores)
  const { starts, indices, values } = matrix
  const end = starts[row + 1]!
  for (let first = 0; first < classCount; first += 4) {
    let a = 0
    let b = 0
    let c = 0
    let d = 0
    for (let at = starts[row]!; at < end; at++) {
      const value = values[at]!
      const cell = indices[at]! * classCount + first
      a += value * table[cell]!
      b += value * table[cell + 1]!
      c += value * table[cell + 2]!
      d += value * table[cell + 3]!
    }
    scores[first] = a
    if (first + 1 < classCount) scores[first + 1] = b
    if (first + 2 < classCount) scores[first + 2] = c
    if (first + 3 < classCount) scores[first + 3] = d
  }
}

/** `scoreRow` for a table too wide for the cache: it reads four columns' classes straight through, once. */
function scoreWideRow(
  { starts, indices, values }: SparseMatrix,
  row: number,
  table: Float64Array,
  scores: Float64Array,
) {
  const classCount = scores.length
  const last = starts[row + 1]! - 1
  scores.fill(0)
  for (let at = starts[row]!; at <= last; at += 4) {
    const a = values[at]!
    const b = at + 1 <= last ? values[at + 1]! : 0
    const c = at + 2 <= last ? values[at + 2]! : 0
    const d = at + 3 <= last ? values[at + 3]! : 0
    const first = indices[at]! * classCount
    const second = indices[Math.min(at + 1, last)]! * classCount
    const third = indices[Math.min(at + 2, last)]! * classCount
    const fourth = indices[Math.min(at + 3, last)]! * classCount
    for (let k = 0; k < classCount; k++)
      scores[k]! +=
        a * table[first + k]! + b * table[second + k]! + c * table[third + k]! + d * table[fourth + k]!
  }
}

/** table += rowᵀ × amounts */
export function spreadRow(
  { starts, indices, values }: SparseMatrix,
  row: number,
  amounts: Float64Array,
  table: Float64Array,
) {
  const classCount = amounts.length
  const end = starts[row + 1]!
  for (let first = 0; first < classCount; first += 4) {
    const a = amounts[first]!
    const b = first + 1 < classCount ? amounts[first + 1]! : 0
    const c = first + 2 < classCount ? amounts[first + 2]! : 0
    const d = first + 3 < classCount ? amounts[first + 3]! : 0
    if (a === 0 && b === 0 && c === 0 && d === 0) continue
    for (let at = starts[row]!; at < end; at++) {
      const value = values[at]!
      const cell = indices[at]! * classCount + first
      table[cell]! += value * a
      table[cell + 1]! += value * b
      table[cell + 2]! += value * c
      table[cell + 3]! += value * d
    }
  }
}

/** Rows, each with a cost and as many shares as there are classes, adding up to 1: its label, hard or soft. */
export const softLabels = (
  source: SparseMatrix,
  shares: Float64Array,
  costs: Float64Array,
  hasIntercept = false,
) => ({
  source,
  shares,
  costs,
  hasIntercept,
  classCount: Math.round(shares.length / source.rows),
  lengths: squaredLengths(source),
})

export type SoftLabels = ReturnType<typeof softLabels>

const MAX_SWEEPS = 500
const MAX_ROW_STEPS = 30
/** A row's Newton step of this size, in log odds, leaves little for another. */
const SMALL_STEP = 0.5
/** As a share of the tolerance. */
const NEGLIGIBLE = 0.03

/**
 * Softmax regression by coordinate ascent on the dual: the weights are Σ xᵢaᵢᵀ, and each row in turn solves
 * for its own aᵢ = costᵢ (sharesᵢ − pᵢ). A few sweeps give a usable model at any size, which is what makes
 * many folds affordable.
 */
export class DualSoftmax {
  private readonly table: Float64Array
  private readonly intercepts: Float64Array
  /** Σ aᵢ, which is zero once the intercepts are right. */
  private readonly imbalance: Float64Array
  private readonly duals: Float64Array
  /** Each row's pᵢ, and the scores that it is the softmax of. */
  private readonly chances: Float64Array
  private readonly logits: Float64Array
  private readonly stiffness: number
  private readonly scores: Float64Array
  private readonly step: Float64Array
  private order = 0

  /** Starts from nothing, or from where another model of the same rows stands. */
  constructor(
    private readonly labels: SoftLabels,
    start?: DualSoftmax,
  ) {
    const { source, classCount, shares, costs, hasIntercept } = labels
    this.table = start?.table.slice() ?? classTable(source.columns, classCount)
    this.intercepts = start?.intercepts.slice() ?? new Float64Array(classCount)
    this.imbalance = start?.imbalance.slice() ?? new Float64Array(classCount)
    this.duals = start?.duals.slice() ?? new Float64Array(shares.length)
    this.chances = start?.chances.slice() ?? new Float64Array(shares.length).fill(1 / classCount)
    this.logits = start?.logits.slice() ?? new Float64Array(shares.length)
    this.stiffness = hasIntercept ? stiffnessFor(costs) : 0
    this.scores = new Float64Array(classCount)
    this.step = new Float64Array(classCount)
  }

  /** Sweeps over the rows, reordering them, until their scores move by less than `tolerance` (as an RMS). */
  train(rows: Int32Array, tolerance: number): this {
    const { intercepts, imbalance, stiffness } = this
    // Of many classes most hardly move, and their steps can wait. With an intercept the steps must sum to zero.
    const negligible = intercepts.length > WIDE && stiffness === 0 ? NEGLIGIBLE * tolerance : 0
    for (let sweep = 0; sweep < MAX_SWEEPS; sweep++) {
      this.order = shuffleFirst(rows, rows.length, this.order)
      let moved = 0
      for (let at = 0; at < rows.length; at++) moved += this.update(rows[at]!, negligible)
      addScaled(intercepts, stiffness, imbalance)
      if (
        moved <= rows.length * tolerance ** 2 &&
        stiffness ** 2 * dot(imbalance, imbalance) <= tolerance ** 2
      )
        break
    }
    return this
  }

  /** In a new model: starts these rows from where they stand in a model whose features differ a little. */
  resume(start: DualSoftmax, rows: Int32Array): this {
    this.chances.set(start.chances)
    this.logits.set(start.logits)
    for (const row of rows) {
      this.step.set(rowOf(start.duals, row, this.step.length))
      this.moveDuals(row)
    }
    return this
  }

  /** For a target in the source's columns, whose log odds are `scale` times the model's scores. */
  pullsOn(target: SparseMatrix, scale = 1): Pulls {
    const {
      labels: { source, costs },
      duals,
      chances,
    } = this
    return { source, target, costs, duals, chances, scale }
  }

  /** Takes back what a row has added to the weights. */
  forget(row: number): this {
    const { classCount } = this.labels
    for (let k = 0; k < classCount; k++) this.step[k] = -this.duals[row * classCount + k]!
    this.moveDuals(row)
    return this
  }

  /** Writes the probabilities of a row in the source's columns to the same row of `answers`. */
  predict(matrix: SparseMatrix, row: number, answers: Float64Array): void {
    const { scores, intercepts } = this
    const first = row * scores.length
    scoreRow(matrix, row, this.table, scores)
    for (let k = 0; k < scores.length; k++) answers[first + k] = scores[k]! + intercepts[k]!
    softmax(answers, answers, first, scores.length)
  }

  /** Adds `weight` times the logits of a row in the source's columns to the same row of `logits`. */
  addLogits(matrix: SparseMatrix, row: number, weight: number, logits: Float64Array): void {
    const { scores, intercepts } = this
    scoreRow(matrix, row, this.table, scores)
    for (let k = 0; k < scores.length; k++)
      logits[row * scores.length + k]! += weight * (scores[k]! + intercepts[k]!)
  }

  /** Returns the square of how far the row's own update moved its scores. */
  private update(row: number, negligible: number): number {
    const { source, lengths, shares, costs, classCount } = this.labels
    const { scores, intercepts, duals, chances, step } = this
    const first = row * classCount
    const cost = costs[row]!
    const length = lengths[row]! + this.stiffness
    scoreRow(source, row, this.table, scores)
    // The scores without this row's part, plus the most that its label could add.
    for (let k = 0; k < classCount; k++)
      scores[k]! += intercepts[k]! + length * (cost * shares[first + k]! - duals[first + k]!)
    for (let steps = 0; steps < MAX_ROW_STEPS; steps++)
      if (this.stepChances(first, length * cost) < SMALL_STEP) break

    for (let k = 0; k < classCount; k++) {
      const wanted = cost * (shares[first + k]! - chances[first + k]!) - duals[first + k]!
      step[k] = Math.abs(wanted) < negligible ? 0 : wanted
    }
    this.moveDuals(row)
    return length * length * dot(step, step)
  }

  private moveDuals(row: number): void {
    const { step, duals, imbalance, intercepts, stiffness } = this
    for (let k = 0; k < step.length; k++) {
      duals[row * step.length + k]! += step[k]!
      imbalance[k]! += step[k]!
      intercepts[k]! += stiffness * step[k]!
    }
    spreadRow(this.labels.source, row, step, this.table)
  }

  /** A Newton step on logits + reach × softmax(logits) = scores. Returns the step's size. */
  private stepChances(first: number, reach: number): number {
    const { scores, logits, chances, step } = this
    const classCount = scores.length
    // The Jacobian is a diagonal less a rank-one term (Sherman-Morrison).
    let along = 0
    let across = 0
    for (let k = 0; k < classCount; k++) {
      const chance = chances[first + k]!
      const inverse = 1 / (1 + reach * chance)
      step[k] = (scores[k]! - logits[first + k]! - reach * chance) * inverse
      along += chance * step[k]!
      across += chance * inverse
    }
    // A shift of every logit alike changes nothing, so the step is taken about its weighted mean.
    const shift = along / across
    let size = 0
    for (let k = 0; k < classCount; k++) {
      step[k]! -= shift / (1 + reach * chances[first + k]!)
      size = Math.max(size, Math.abs(step[k]!))
    }
    // A long step is shortened, as the softmax may flatten along it and throw Newton's method into a cycle.
    const damping = size > SMALL_STEP ? Math.log1p(2 * size) / (2 * size) : 1
    for (let k = 0; k < classCount; k++) logits[first + k]! += shift + damping * step[k]!
    softmax(logits, chances, first, classCount)
    return size
  }
}

/** Shares that put everything on each row's class. */
export function hardShares(classes: Int32Array, classCount: number): Float64Array {
  const shares = new Float64Array(classes.length * classCount)
  for (let row = 0; row < classes.length; row++) shares[row * classCount + classes[row]!] = 1
  return shares
}
