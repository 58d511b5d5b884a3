import type { Sparse } from '../algebra/sparse'
import type { AddFeature } from './context'
import { FeatureNumbers } from './feature-numbers'

/** Collects named features, a row at a time. */
export class MatrixBuilder {
  private readonly numbers = new FeatureNumbers()
  /** One past where each column was last written, which tells whether the open row has it. */
  private lastWritten = new Int32Array(1024)
  private readonly starts = [0]
  private rowStart = 0
  private size = 0
  private indices = new Int32Array(1024)
  private values = new Float64Array(1024)

  readonly add: AddFeature = (template, name, value = 1, side) => {
    const column = this.numbers.numberOf(template, name, side ?? 0)
    if (column === this.lastWritten.length) this.lastWritten = doubled(this.lastWritten)
    const at = this.lastWritten[column]! - 1
    if (at >= this.rowStart) {
      this.values[at] = Math.max(this.values[at]!, value)
      return
    }
    if (this.size === this.indices.length) {
      this.indices = doubled(this.indices)
      this.values = doubled(this.values)
    }
    this.indices[this.size] = column
    this.values[this.size++] = value
    this.lastWritten[column] = this.size
  }

  endRow(): void {
    this.starts.push((this.rowStart = this.size))
  }

  finish(): Sparse {
    return {
      rows: this.starts.length - 1,
      columns: this.numbers.count,
      starts: Int32Array.from(this.starts),
      indices: this.indices.subarray(0, this.size),
      values: this.values.subarray(0, this.size),
    }
  }
}

function doubled<Numbers extends Int32Array | Float64Array>(numbers: Numbers): Numbers {
  const larger = new (numbers.constructor as new (length: number) => Numbers)(2 * numbers.length)
  larger.set(numbers)
  return larger
}
