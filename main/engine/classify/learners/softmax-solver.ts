import type { SparseMatrix } from '../../algebra/sparse'
import { addScaled, dot } from '../../algebra/vectors'
import { UserError } from '../../user-error'
import { shuffleFirst, stiffnessFor } from './learner'

/** Rows, each with a cost and with `classCount` shares that add up to 1: its label, hard or soft. */
export interface SoftLabels {
  source: SparseMatrix
  classCount: number
  shares: Float64Array
  costs: Float64Array
  /** Intercepts are not penalised. */
  hasIntercept?: boolean
}

/** Shares that put everything on each row's class. */
export function hardShares(classes: Int32Array, classCount: number): Float64Array {
  const shares = new Float64Array(classes.length * classCount)
  for (let row = 0; row < classes.length; row++) shares[row * classCount + classes[row]!] = 1
  return shares
}

/** Where a fit stands. All but the intercepts have `width` numbers for each row, of which the last may be spare. */
export interface Solution {
  width: number
  duals: Float64Array
  /** Each row's probabilities, and the scores that they are the softmax of. */
  chances: Float64Array
  logits: Float64Array
  intercepts: Float64Array
}

/** What softmax.as.ts exports. */
type Kernel = Record<
  'useTable' | 'useMatrix' | 'useRows' | 'useVectors' | 'score' | 'spread' | 'update',
  (...values: number[]) => number
>

const PAGE_BYTES = 65_536
const MAX_PAGES = 65_536
const MAX_SWEEPS = 500
/** Of more classes than this most hardly move, and steps under `NEGLIGIBLE` times the tolerance can wait. */
const WIDE = 24
const NEGLIGIBLE = 0.03
/** The kernel takes classes in pairs. An odd number gets one more, whose score is so low that it never counts. */
const SPARE_SCORE = -1000

const roundUp = (count: number, unit: number) => unit * Math.ceil(count / unit)

const tooLarge = ({ source, classCount }: SoftLabels) =>
  new UserError(
    `learning ${classCount} labels from ${source.rows} instances of this length needs more than 4 GB; use a sample of them`,
    `この長さの${source.rows}事例から${classCount}種類のラベルを学習するには 4 GB を超えるメモリが必要です。一部の事例だけを使ってください`,
  )

/** Arrays in the kernel's memory. The matrix has room for one more row, in which any other row is scored. */
function layOut(memory: WebAssembly.Memory, labels: SoftLabels) {
  const { rows, columns, starts } = labels.source
  const [width, tableWidth] = [roundUp(labels.classCount, 2), roundUp(labels.classCount, 4)]
  const entries = starts[rows]! + columns
  // The first page is the module's own.
  let free = PAGE_BYTES
  function take<Numbers>(
    Type: { BYTES_PER_ELEMENT: number; new (buffer: ArrayBuffer, at: number, length: number): Numbers },
    length: number,
  ) {
    const at = free
    free += roundUp(length * Type.BYTES_PER_ELEMENT, 64)
    if (free > MAX_PAGES * PAGE_BYTES) throw tooLarge(labels)
    // The memory is shared, so growing it leaves the earlier arrays as they are.
    const lacking = free - memory.buffer.byteLength
    if (lacking > 0) memory.grow(Math.ceil(lacking / PAGE_BYTES))
    return new Type(memory.buffer, at, length)
  }
  const vector = () => take(Float64Array, tableWidth).fill(0)
  return {
    width,
    tableWidth,
    table: take(Float32Array, columns * tableWidth).fill(0),
    matrix: {
      starts: take(Int32Array, rows + 2),
      indices: take(Int32Array, entries),
      values: take(Float32Array, entries),
      costs: take(Float64Array, rows),
    },
    rows: {
      shares: take(Float64Array, rows * width),
      duals: take(Float64Array, rows * width),
      chances: take(Float64Array, rows * width),
      logits: take(Float64Array, rows * width),
    },
    // `imbalance` is Σ aᵢ, which is zero once the intercepts are right.
    vectors: {
      intercepts: vector(),
      imbalance: vector(),
      scores: vector(),
      step: vector(),
      inverses: vector(),
    },
  }
}

/**
 * Softmax regression by coordinate ascent on the dual: the weights are Σ xᵢaᵢᵀ, and each row in turn solves
 * for its own aᵢ = costᵢ (sharesᵢ − pᵢ). A few sweeps give a usable model at any size, which is what makes
 * many folds affordable. A thread needs one solver, as its fits take turns in the same memory.
 */
export class SoftmaxSolver {
  private readonly memory = new WebAssembly.Memory({ initial: 1, maximum: MAX_PAGES, shared: true })
  private readonly kernel: Kernel

  /** `module` is the compiled softmax.as.ts. */
  constructor(module: WebAssembly.Module) {
    this.kernel = new WebAssembly.Instance(module, { env: { memory: this.memory } }).exports as Kernel
  }

  /** A model that has learned nothing yet. It is good until the next is started. */
  start(labels: SoftLabels): SoftmaxModel {
    const arrays = layOut(this.memory, labels)
    const addressesOf = (group: Record<string, ArrayBufferView>) =>
      Object.values(group).map(({ byteOffset }) => byteOffset)
    this.kernel.useTable(4 * arrays.tableWidth, 8 * arrays.width, arrays.table.byteOffset)
    this.kernel.useMatrix(...addressesOf(arrays.matrix))
    this.kernel.useRows(...addressesOf(arrays.rows))
    this.kernel.useVectors(...addressesOf(arrays.vectors))
    return new SoftmaxModel(this.kernel, arrays, labels)
  }
}

export class SoftmaxModel {
  private readonly stiffness: number
  private order = 0

  constructor(
    private readonly kernel: Kernel,
    private readonly arrays: ReturnType<typeof layOut>,
    private readonly labels: SoftLabels,
  ) {
    const { source, classCount, shares, costs, hasIntercept } = labels
    const { width, matrix, rows, vectors } = arrays
    this.stiffness = hasIntercept ? stiffnessFor(costs) : 0
    const end = source.starts[source.rows]
    matrix.starts.set(source.starts)
    matrix.indices.set(source.indices.subarray(0, end))
    matrix.values.set(source.values.subarray(0, end))
    matrix.costs.set(costs)
    rows.duals.fill(0)
    rows.chances.fill(1 / classCount)
    rows.logits.fill(0)
    if (width === classCount) {
      rows.shares.set(shares)
      return
    }
    vectors.intercepts[classCount] = SPARE_SCORE
    for (let row = 0; row < source.rows; row++) {
      for (let k = 0; k < classCount; k++) rows.shares[row * width + k] = shares[row * classCount + k]!
      const spare = row * width + classCount
      rows.shares[spare] = rows.chances[spare] = 0
      rows.logits[spare] = SPARE_SCORE
    }
  }

  /** Before any training: starts these rows from a solution for the same rows, whose features may differ a little. */
  resume({ duals, chances, logits, intercepts }: Solution, learned: Int32Array): this {
    const { width, rows, vectors } = this.arrays
    rows.chances.set(chances)
    rows.logits.set(logits)
    vectors.intercepts.set(intercepts)
    for (const row of learned) {
      for (let k = 0; k < width; k++)
        vectors.imbalance[k]! += vectors.step[k] = rows.duals[row * width + k] = duals[row * width + k]!
      this.kernel.spread(row)
    }
    return this
  }

  /** Adds to the weights what a row in the source's columns would, if its duals were fixed at `amounts`. */
  pull(matrix: SparseMatrix, row: number, amounts: Float64Array): this {
    const { step, imbalance } = this.arrays.vectors
    step.fill(0).set(amounts)
    addScaled(imbalance, 1, step)
    this.kernel.spread(this.borrow(matrix, row))
    return this
  }

  /** Sweeps over the rows, reordering them, until their scores move by less than `tolerance` (as an RMS). */
  train(learned: Int32Array, tolerance: number, maxSweeps = MAX_SWEEPS): this {
    const { stiffness, kernel } = this
    const { intercepts, imbalance } = this.arrays.vectors
    // With an intercept the steps must sum to zero, so none can wait.
    const negligible = this.labels.classCount > WIDE && stiffness === 0 ? NEGLIGIBLE * tolerance : 0
    for (let sweep = 0; sweep < maxSweeps; sweep++) {
      this.order = shuffleFirst(learned, learned.length, this.order)
      let moved = 0
      for (let at = 0; at < learned.length; at++) moved += kernel.update(learned[at]!, stiffness, negligible)
      addScaled(intercepts, stiffness, imbalance)
      const isBalanced = stiffness ** 2 * dot(imbalance, imbalance) <= tolerance ** 2
      if (isBalanced && moved <= learned.length * tolerance ** 2) break
    }
    return this
  }

  /** Adds `weight` times the logits of a row in the source's columns to the same row of `logits`. */
  addLogits(matrix: SparseMatrix, row: number, weight: number, logits: Float64Array): void {
    const { classCount } = this.labels
    const { scores, intercepts } = this.arrays.vectors
    this.kernel.score(this.borrow(matrix, row))
    for (let k = 0; k < classCount; k++)
      logits[row * classCount + k]! += weight * (scores[k]! + intercepts[k]!)
  }

  /** For every row of a matrix in the source's columns. */
  logitsOf(matrix: SparseMatrix): Float64Array {
    const logits = new Float64Array(matrix.rows * this.labels.classCount)
    for (let row = 0; row < matrix.rows; row++) this.addLogits(matrix, row, 1, logits)
    return logits
  }

  /** A copy, which outlives the model. */
  solution(): Solution {
    const { width, rows, vectors } = this.arrays
    return {
      width,
      duals: rows.duals.slice(),
      chances: rows.chances.slice(),
      logits: rows.logits.slice(),
      intercepts: vectors.intercepts.slice(),
    }
  }

  /** Copies a row of any matrix to the spare row after the source's, and returns the number of that one. */
  private borrow({ starts, indices, values }: SparseMatrix, row: number): number {
    const { matrix } = this.arrays
    const spare = this.labels.source.rows
    let next = matrix.starts[spare]!
    for (let at = starts[row]!; at < starts[row + 1]!; at++) {
      matrix.indices[next] = indices[at]!
      matrix.values[next++] = values[at]!
    }
    matrix.starts[spare + 1] = next
    return spare
  }
}
