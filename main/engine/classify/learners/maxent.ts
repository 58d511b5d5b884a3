import { sum } from '../../collections'
import { classTable, scoreRow, spreadRow } from '../algebra/class-table'
import { type Multiply, solveShifted } from '../algebra/conjugate-gradient'
import type { Sparse } from '../algebra/sparse'
import { addScaled, dot, softmax } from '../algebra/vectors'
import type { Fit, Task } from './task'

export interface MaxentSettings {
  hasIntercept?: boolean
  /** The length of the gradient at which to stop, for each unit of weight. */
  tolerance?: number
}

const MAX_NEWTON_STEPS = 100
const MAX_INNER_STEPS = 200

/** Softmax regression: minimises ½|W|² − Σ weightᵢ log P(classᵢ | xᵢ). The intercepts are not penalised. */
export function fitMaxent(task: Task, { hasIntercept = true, tolerance = 1e-5 }: MaxentSettings = {}): Fit {
  const solve = (weights: Float64Array, start: Float64Array) => {
    const objective = new Objective({ ...task, weights }, hasIntercept)
    const table = minimise(objective, start, tolerance * sum(weights))
    return { table, answers: objective.probabilitiesOf(task.target, table) }
  }
  // The intercepts are one more column, the last.
  const { table, answers } = solve(task.weights, classTable(task.source.columns + 1, task.classCount))
  return { answers, without: (row) => solve(task.weights.with(row, 0), table).answers }
}

/** Newton's method, each step found by conjugate gradients and halved until it goes downhill. */
function minimise(objective: Objective, start: Float64Array, tolerance: number): Float64Array {
  let table = start
  const descent = new Float64Array(start.length)
  let value = objective.moveTo(table, descent)
  const firstSlope = Math.sqrt(dot(descent, descent))
  for (let steps = 0; steps < MAX_NEWTON_STEPS; steps++) {
    const slope = Math.sqrt(dot(descent, descent))
    if (slope <= tolerance) break
    const innerTolerance = Math.max(Math.min(0.3, Math.sqrt(slope / firstSlope)), tolerance / slope / 2)
    const [step] = solveShifted(objective.curve, descent, [0], {
      tolerance: innerTolerance,
      maxSteps: MAX_INNER_STEPS,
    })
    const from = { table, value }
    for (let length = 1; length > 1e-9; length /= 2) {
      table = from.table.slice()
      addScaled(table, length, step!)
      value = objective.moveTo(table, descent)
      if (value <= from.value * (1 + 1e-12)) break
    }
  }
  return table
}

class Objective {
  private readonly scores: Float64Array
  /** Of the source rows, at the table last moved to. */
  private readonly probabilities: Float64Array
  private readonly interceptsAt: number

  constructor(
    private readonly task: Task,
    private readonly hasIntercept: boolean,
  ) {
    this.scores = new Float64Array(task.classCount)
    this.probabilities = new Float64Array(task.source.rows * task.classCount)
    this.interceptsAt = task.source.columns * task.classCount
  }

  /** Returns the value at `table`, and writes the negative gradient to `descent`. */
  moveTo(table: Float64Array, descent: Float64Array): number {
    const { source, classes, weights, classCount } = this.task
    const { scores, probabilities } = this
    let value = 0
    descent.fill(0)
    for (let cell = 0; cell < this.interceptsAt; cell++) {
      descent[cell] = -table[cell]!
      value += table[cell]! ** 2 / 2
    }
    for (let row = 0; row < source.rows; row++) {
      this.score(source, row, table)
      const ownScore = scores[classes[row]!]!
      value += weights[row]! * (softmax(scores) - ownScore)
      for (let k = 0; k < classCount; k++) {
        probabilities[row * classCount + k] = scores[k]!
        scores[k] = weights[row]! * (Number(k === classes[row]) - scores[k]!)
      }
      this.spread(row, descent)
    }
    return value
  }

  /** Multiplies by the Hessian at the table last moved to. */
  readonly curve: Multiply = (direction, product) => {
    const { source, weights, classCount } = this.task
    const { scores, probabilities } = this
    product.set(direction)
    product.fill(0, this.interceptsAt)
    for (let row = 0; row < source.rows; row++) {
      this.score(source, row, direction)
      const first = row * classCount
      let mean = 0
      for (let k = 0; k < classCount; k++) mean += probabilities[first + k]! * scores[k]!
      for (let k = 0; k < classCount; k++)
        scores[k] = weights[row]! * probabilities[first + k]! * (scores[k]! - mean)
      this.spread(row, product)
    }
  }

  probabilitiesOf(rows: Sparse, table: Float64Array): Float64Array {
    const answers = new Float64Array(rows.rows * this.task.classCount)
    for (let row = 0; row < rows.rows; row++) {
      this.score(rows, row, table)
      softmax(this.scores)
      answers.set(this.scores, row * this.task.classCount)
    }
    return answers
  }

  private score(rows: Sparse, row: number, table: Float64Array): void {
    const { scores, interceptsAt } = this
    scoreRow(rows, row, table, scores)
    for (let k = 0; k < scores.length; k++) scores[k]! += table[interceptsAt + k]!
  }

  private spread(row: number, table: Float64Array): void {
    const { scores, interceptsAt } = this
    spreadRow(this.task.source, row, scores, table)
    if (this.hasIntercept) for (let k = 0; k < scores.length; k++) table[interceptsAt + k]! += scores[k]!
  }
}
