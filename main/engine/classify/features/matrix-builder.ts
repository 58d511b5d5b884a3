import { getOrCreate } from '../../collections'
import type { Sparse } from '../algebra/sparse'
import type { AddFeature } from './context'

/** Collects named features, a row at a time, and numbers them as they first appear. */
export class MatrixBuilder {
  private readonly templates = new Map<string, Map<string, number>>()
  /** Where each column was last written, which tells whether the open row has it. */
  private readonly lastWrittenAt: number[] = []
  private readonly starts = [0]
  private rowStart = 0
  private size = 0
  private indices = new Int32Array(1024)
  private values = new Float64Array(1024)

  readonly add: AddFeature = (template, name, value = 1) => {
    const columns = getOrCreate(this.templates, template, newColumns)
    let column = columns.get(name)
    if (column === undefined) columns.set(name, (column = this.lastWrittenAt.push(-1) - 1))
    const at = this.lastWrittenAt[column]!
    if (at >= this.rowStart) {
      this.values[at] = Math.max(this.values[at]!, value)
      return
    }
    if (this.size === this.indices.length) this.grow()
    this.lastWrittenAt[column] = this.size
    this.indices[this.size] = column
    this.values[this.size++] = value
  }

  endRow(): void {
    this.starts.push((this.rowStart = this.size))
  }

  finish(): Sparse {
    return {
      rows: this.starts.length - 1,
      columns: this.lastWrittenAt.length,
      starts: Int32Array.from(this.starts),
      indices: this.indices.subarray(0, this.size),
      values: this.values.subarray(0, this.size),
    }
  }

  private grow(): void {
    const { indices, values } = this
    this.indices = new Int32Array(2 * this.size)
    this.values = new Float64Array(2 * this.size)
    this.indices.set(indices)
    this.values.set(values)
  }
}

const newColumns = () => new Map<string, number>()
