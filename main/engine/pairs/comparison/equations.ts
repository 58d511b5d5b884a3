import { dot, rowOf, solveShifted } from '../../algebra/vectors'
import { range } from '../../collections'

/** The symmetric matrix of a least-squares problem, built up a term at a time. */
export class Equations {
  private readonly cells: Float64Array

  constructor(readonly size: number) {
    this.cells = new Float64Array(size * size)
  }

  add(row: number, column: number, value: number): void {
    this.cells[row * this.size + column]! += value
  }

  /** Scaled to a diagonal of ones, so that unknowns with few answers and with many converge alike. */
  solve(right: Float64Array): Float64Array {
    const { cells, size } = this
    const scales = right.map((_, at) => 1 / Math.sqrt(cells[at * size + at]! || 1))
    const scaled = (vector: Float64Array) => vector.map((value, at) => value * scales[at]!)
    function multiply(vector: Float64Array, product: Float64Array) {
      const given = scaled(vector)
      for (let row = 0; row < size; row++) product[row] = scales[row]! * dot(rowOf(cells, row, size), given)
    }
    return scaled(
      solveShifted(multiply, scaled(right), [0], { tolerance: 1e-10, maxSteps: 20 + 4 * size })[0]!,
    )
  }

  /** For each unknown, the first one that a chain of terms joins it to. */
  groups(): number[] {
    const groups = range(this.size).fill(-1)
    for (const first of groups.keys()) {
      if (groups[first]! >= 0) continue
      groups[first] = first
      const reached = [first]
      for (const row of reached)
        for (const [other, cell] of rowOf(this.cells, row, this.size).entries())
          if (cell !== 0 && groups[other]! < 0) {
            groups[other] = first
            reached.push(other)
          }
    }
    return groups
  }
}
