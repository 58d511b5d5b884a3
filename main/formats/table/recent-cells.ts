import { type ColumnBuilder, EXACT_DIGITS } from '../../engine/ratio/column-builder'
import { unguardFormula } from './formula-guard'

const [MINUS, POINT, ZERO] = [45, 46, 48]
const POWERS_OF_TEN = Float64Array.from({ length: EXACT_DIGITS + 1 }, (_, power) => 10 ** power)
/** A cell with no quotation mark, or with just the two around it. */
const SIMPLE_CELL = /^(?:[^"]*|"([^"]*)")$/
const SLOT_BYTES = 64
const GOLDEN_RATIO = 0x9e3779b1 | 0
/** Up to this many bytes, `hashed` gives the bytes themselves, so equal hashes mean equal cells. */
const EXACT_BYTES = 4

export const hashed = (hash: number, byte: number) =>
  ((hash << 8) + byte + Math.imul(hash >>> 24, GOLDEN_RATIO)) | 0

/** Stores a short plain decimal such as -12.50. Digits over a power of ten round just as `Number` does. */
function setDecimal(builder: ColumnBuilder, row: number, bytes: Buffer, start: number, end: number): boolean {
  const first = bytes[start] === MINUS ? start + 1 : start
  let digits = 0
  let point = end
  for (let at = first; at < end; at++) {
    const digit = bytes[at]! - ZERO
    if (digit >= 0 && digit <= 9) digits = digits * 10 + digit
    else if (bytes[at] === POINT && point === end) point = at
    else return false
  }
  const hasLeadingZero = bytes[first] === ZERO && point > first + 1
  if (end - start > EXACT_DIGITS || point === first || point === end - 1 || hasLeadingZero) return false
  const decimals = Math.max(0, end - point - 1)
  builder.setNumber(row, (first > start ? -digits : digits) / POWERS_OF_TEN[decimals]!, decimals)
  return true
}

/** Remembers the codes of the cells that a column saw lately, so that most cells never become strings. */
export class RecentCells {
  /** For each slot: the hash, the length plus one, and the code. */
  private readonly slots: Int32Array
  private readonly contents: Uint8Array
  private readonly shift: number

  constructor(
    readonly builder: ColumnBuilder,
    slotBits: number,
  ) {
    this.shift = 32 - slotBits
    this.slots = new Int32Array(3 << slotBits)
    this.contents = new Uint8Array(SLOT_BYTES << slotBits)
  }

  /** False if the cell needs the full parser. */
  set(row: number, bytes: Buffer, start: number, end: number, hash: number): boolean {
    const { builder } = this
    if (builder.keepsNumbersInRows && setDecimal(builder, row, bytes, start, end)) return true
    let slot = Math.imul(hash, GOLDEN_RATIO) >>> this.shift
    if (!this.holds(slot, bytes, start, end, hash) && !this.holds((slot ^= 1), bytes, start, end, hash)) {
      return this.setNew(row, bytes, start, end, hash, this.slots[3 * (slot ^ 1) + 1] === 0 ? slot ^ 1 : slot)
    }
    builder.codes[row] = this.slots[3 * slot + 2]!
    return true
  }

  private holds(slot: number, bytes: Buffer, start: number, end: number, hash: number): boolean {
    if (this.slots[3 * slot] !== hash || this.slots[3 * slot + 1] !== end - start + 1) return false
    if (end - start <= EXACT_BYTES) return true
    const offset = slot * SLOT_BYTES - start
    for (let at = start; at < end; at++) if (bytes[at] !== this.contents[offset + at]) return false
    return true
  }

  private setNew(
    row: number,
    bytes: Buffer,
    start: number,
    end: number,
    hash: number,
    slot: number,
  ): boolean {
    const simple = SIMPLE_CELL.exec(bytes.toString('utf8', start, end))
    if (!simple) return false
    this.builder.set(row, unguardFormula(simple[1] ?? simple[0]))
    const code = this.builder.codes[row]!
    if (code < 0 || end - start > SLOT_BYTES) return true
    this.slots.set([hash, end - start + 1, code], 3 * slot)
    bytes.copy(this.contents, slot * SLOT_BYTES, start, end)
    return true
  }
}
