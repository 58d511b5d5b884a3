import { columnUses, type SparseMatrix } from '../../algebra/sparse'
import { range } from '../../collections'
import type { AddFeature } from './context'

/** Two halves of a hash, and the feature's number plus one. */
const SLOT = 3

/**
 * Numbers features as they first appear. It keeps a 64-bit hash of each instead of its name, which is
 * several times faster and smaller than a Map of strings, and has no limit of 16 million entries.
 */
export class FeatureNumbers {
  count = 0
  private readonly templates = new Map<string, number>()
  private slots = new Int32Array(SLOT * 4096)
  private mask = 4095

  /** `variant` is −1, 0 or 1. */
  numberOf(template: string, name: string, variant: number): number {
    let seed = this.templates.get(template)
    if (seed === undefined) this.templates.set(template, (seed = this.templates.size + 1))
    let low = Math.imul(4 * seed + variant, 0x9e3779b1)
    let high = Math.imul(4 * seed + variant, 0x7feb352d)
    for (let at = 0; at < name.length; at++) {
      const unit = name.charCodeAt(at)
      low = Math.imul(low ^ unit, 0x85ebca6b)
      low ^= low >>> 15
      high = Math.imul(high + unit, 0xc2b2ae35)
      high ^= high >>> 13
    }
    const slot = this.slotOf(low, high)
    if (this.slots[slot + 2] !== 0) return this.slots[slot + 2]! - 1
    this.fill(slot, low, high, ++this.count)
    if (2 * this.count > this.mask) this.grow()
    return this.count - 1
  }

  private slotOf(low: number, high: number): number {
    const { slots, mask } = this
    for (let at = low & mask; ; at = (at + 1) & mask) {
      const slot = SLOT * at
      if (slots[slot + 2] === 0 || (slots[slot] === low && slots[slot + 1] === high)) return slot
    }
  }

  private fill(slot: number, low: number, high: number, entry: number): void {
    this.slots[slot] = low
    this.slots[slot + 1] = high
    this.slots[slot + 2] = entry
  }

  private grow(): void {
    const old = this.slots
    this.slots = new Int32Array(2 * old.length)
    this.mask = 2 * this.mask + 1
    for (let slot = 0; slot < old.length; slot += SLOT) {
      if (old[slot + 2] === 0) continue
      this.fill(this.slotOf(old[slot]!, old[slot + 1]!), old[slot]!, old[slot + 1]!, old[slot + 2]!)
    }
  }
}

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
  /** How many more times the open row was given each of its features. */
  private repeats = new Int32Array(1024)

  /** With `countsRepeats`, a feature that a row is given n times is multiplied by 1 + ln n. */
  constructor(private readonly options = { countsRepeats: false }) {}

  readonly add: AddFeature = (template, name, value = 1, side) => {
    const column = this.numbers.numberOf(template, name, side ?? 0)
    if (column === this.lastWritten.length) this.lastWritten = doubled(this.lastWritten)
    const at = this.lastWritten[column]! - 1
    if (at >= this.rowStart) {
      this.values[at] = Math.max(this.values[at]!, value)
      this.repeats[at - this.rowStart]!++
      return
    }
    if (this.size === this.indices.length) {
      this.indices = doubled(this.indices)
      this.values = doubled(this.values)
    }
    if (this.size - this.rowStart === this.repeats.length) this.repeats = doubled(this.repeats)
    this.repeats[this.size - this.rowStart] = 0
    this.indices[this.size] = column
    this.values[this.size++] = value
    this.lastWritten[column] = this.size
  }

  endRow(): void {
    const { values, repeats, rowStart, size } = this
    if (this.options.countsRepeats)
      for (let at = rowStart; at < size; at++)
        if (repeats[at - rowStart]! > 0) values[at]! *= 1 + Math.log1p(repeats[at - rowStart]!)
    this.starts.push((this.rowStart = this.size))
  }

  finish(): SparseMatrix {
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

/** Scales each feature, in place, by its inverse document frequency. In a whole text, common words say least. */
export function weighByRarity(matrix: SparseMatrix): SparseMatrix {
  const { rows, indices, values } = matrix
  const factors = Float64Array.from(
    columnUses(matrix, range(rows)),
    (uses) => 1 + Math.log((1 + rows) / (1 + uses)),
  )
  for (let at = 0; at < values.length; at++) values[at]! *= factors[indices[at]!]!
  return matrix
}
