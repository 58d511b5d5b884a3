import { columnUses, type SparseMatrix } from '../../algebra/sparse'
import { range } from '../../collections'
import type { AddFeature } from './context'

/** Two halves of a feature's hash, its column plus one, and one past the entry where it was last written. */
const SLOT = 4

/**
 * Collects named features, a row at a time, and numbers them as they first appear. It keeps a 64-bit hash of
 * each instead of its name, which is several times faster and smaller than a Map of strings, and has no limit
 * of 16 million entries.
 */
export class MatrixBuilder {
  private readonly templates = new Map<string, number>()
  private slots = new Int32Array(SLOT * 4096)
  private mask = 4095
  private columns = 0

  /** What the open row has been given: two halves of a hash and a value for each. */
  private given = 0
  private hashes = new Int32Array(2048)
  private amounts = new Float64Array(1024)
  /** For each entry of the open row, how many more times it was given. */
  private repeats = new Int32Array(1024)

  private readonly starts = [0]
  private indices = new Int32Array(1024)
  private values = new Float64Array(1024)

  /** With `countsRepeats`, a feature that a row is given n times is multiplied by 1 + ln n. */
  constructor(private readonly options = { countsRepeats: false }) {}

  readonly add: AddFeature = (template, name, value = 1, side) => {
    let seed = this.templates.get(template)
    if (seed === undefined) this.templates.set(template, (seed = this.templates.size + 1))
    let low = Math.imul(4 * seed + (side ?? 0), 0x9e3779b1)
    let high = Math.imul(4 * seed + (side ?? 0), 0x7feb352d)
    const length = typeof name === 'number' ? 1 : name.length
    for (let at = 0; at < length; at++) {
      const unit = typeof name === 'number' ? name : name.charCodeAt(at)
      low = Math.imul(low ^ unit, 0x85ebca6b)
      low ^= low >>> 15
      high = Math.imul(high + unit, 0xc2b2ae35)
      high ^= high >>> 13
    }
    if (this.given === this.amounts.length) {
      this.hashes = doubled(this.hashes)
      this.amounts = doubled(this.amounts)
      this.repeats = doubled(this.repeats)
    }
    this.hashes[2 * this.given] = low
    this.hashes[2 * this.given + 1] = high
    this.amounts[this.given++] = value
  }

  endRow(): void {
    const start = this.starts.at(-1)!
    this.makeRoom(start + this.given)
    const { slots, mask, hashes, amounts, repeats, indices, values, given } = this
    // These reads are soon overwritten. Made together, they wait for memory once instead of once each.
    for (let at = 0; at < given; at++) repeats[at] = slots[SLOT * (hashes[2 * at]! & mask) + 2]!
    let end = start
    for (let at = 0; at < given; at++) {
      const slot = this.slotOf(hashes[2 * at]!, hashes[2 * at + 1]!)
      if (slots[slot + 2] === 0) slots[slot + 2] = ++this.columns
      const entry = slots[slot + 3]! - 1
      if (entry >= start) {
        values[entry] = Math.max(values[entry]!, amounts[at]!)
        repeats[entry - start]!++
      } else {
        repeats[end - start] = 0
        indices[end] = slots[slot + 2]! - 1
        values[end] = amounts[at]!
        slots[slot + 3] = ++end
      }
    }
    if (this.options.countsRepeats)
      for (let at = start; at < end; at++)
        if (repeats[at - start]! > 0) values[at]! *= 1 + Math.log1p(repeats[at - start]!)
    this.starts.push(end)
    this.given = 0
  }

  finish(): SparseMatrix {
    const size = this.starts.at(-1)
    return {
      rows: this.starts.length - 1,
      columns: this.columns,
      starts: Int32Array.from(this.starts),
      indices: this.indices.subarray(0, size),
      values: this.values.subarray(0, size),
    }
  }

  /** The slot of a hash, which is given a free one if it has none. */
  private slotOf(low: number, high: number): number {
    const { slots, mask } = this
    for (let at = low & mask; ; at = (at + 1) & mask) {
      const slot = SLOT * at
      if (slots[slot + 2] === 0) {
        slots[slot] = low
        slots[slot + 1] = high
      }
      if (slots[slot] === low && slots[slot + 1] === high) return slot
    }
  }

  private makeRoom(entries: number): void {
    while (entries > this.indices.length) {
      this.indices = doubled(this.indices)
      this.values = doubled(this.values)
    }
    while (this.columns + this.given > 0.6 * this.mask) {
      const old = this.slots
      this.slots = new Int32Array(2 * old.length)
      this.mask = 2 * this.mask + 1
      for (let slot = 0; slot < old.length; slot += SLOT)
        if (old[slot + 2] !== 0) this.slots[this.slotOf(old[slot]!, old[slot + 1]!) + 2] = old[slot + 2]!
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
  const uses = columnUses(matrix, range(rows))
  const byUses = Float64Array.from(range(rows + 1), (count) => 1 + Math.log((1 + rows) / (1 + count)))
  for (let at = 0; at < values.length; at++) values[at]! *= byUses[uses[indices[at]!]!]!
  return matrix
}
