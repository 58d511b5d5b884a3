// Finds and codes the cells of delimited text. plain-chunks.ts fills its memory and calls it.

const LF: u8 = 10
const CR: u8 = 13
const SPACE: u8 = 32
const MINUS: u8 = 45
const POINT: u8 = 46
const ZERO: u8 = 48
/** As in column-builder.ts. */
const EXACT_DIGITS: u32 = 15

/** The most bytes in a chunk. */
export const capacity: u32 = 1 << 21
export const text: u32 = 256
/** Cell `i`, counted across the rows, lies between the separators at the addresses `i` and `i + 1` here. */
const BREAKS: u32 = text + capacity + 64
/** What `codeRows` gives, by row. A row has at least two bytes. */
export const codes: u32 = BREAKS + 4 * (capacity + 16)
export const numbers: u32 = codes + 2 * capacity
export const slotsStart: u32 = numbers + 4 * capacity

// A slot remembers a cell that its column saw lately. Its size is the cell's length plus one, so 0 if empty.
const SIZE = 0
const CODE = 4
const CONTENT = 8
const CONTENT_BYTES: u32 = 72
export const slotBytes: u32 = CONTENT + CONTENT_BYTES

/** 2⁶⁴ over the golden ratio, which spreads the bits of a hash. */
const GOLDEN: u64 = ((<u64>0x9e3779b9) << 32) | 0x7f4a7c15

let width: u32 = 0
let mark: u8 = 0
/** 1 if a space follows each separator. */
let padding: u32 = 0
let slotBits: u32 = 0
let rowCount: u32 = 0
/** 1 if the lines end in CRLF. */
let returns: u32 = 0

export function setShape(columns: u32, separator: u8, spaces: u32, bits: u32): void {
  width = columns
  mark = separator
  padding = spaces
  slotBits = bits
}

function breakAt(cell: u32): u32 {
  return load<u32>(4 * cell, BREAKS)
}

function matches(at: u32, byte: u8): u64 {
  const wanted = i8x16.splat(byte)
  return (
    (<u64>i8x16.bitmask(i8x16.eq(v128.load(at), wanted))) |
    ((<u64>i8x16.bitmask(i8x16.eq(v128.load(at, 16), wanted))) << 16) |
    ((<u64>i8x16.bitmask(i8x16.eq(v128.load(at, 32), wanted))) << 32) |
    ((<u64>i8x16.bitmask(i8x16.eq(v128.load(at, 48), wanted))) << 48)
  )
}

function isRegular(row: u32): bool {
  const last = (row + 1) * width
  for (let cell = last - width + 1; padding && cell < last; cell++) {
    if (load<u8>(breakAt(cell), 1) != SPACE) return false
  }
  return load<u8>(breakAt(last)) == LF && <u32>(load<u8>(breakAt(last) - 1) == CR) == returns
}

/** The number of rows; 0 unless every line has `width` cells and ends as the first does. */
export function findCells(length: u32): u32 {
  memory.fill(text + length, 0, 64)
  store<u32>(BREAKS, text - 1)
  let cells: u32 = 0
  rowCount = 0
  for (let at = text; at < text + length; at += 64) {
    const feeds = inline.always(matches(at, LF))
    rowCount += <u32>popcnt(feeds)
    for (let found = feeds | inline.always(matches(at, mark)); found != 0; found &= found - 1) {
      store<u32>(4 * ++cells, at + <u32>ctz(found), BREAKS)
    }
  }
  if (<u64>rowCount * width != cells) return 0
  returns = <u32>(load<u8>(breakAt(width) - 1) == CR)
  for (let row: u32 = 0; row < rowCount; row++) if (!isRegular(row)) return 0
  return rowCount
}

export function cellStart(row: u32, column: u32): u32 {
  return breakAt(row * width + column) + 1 + (column == 0 ? 0 : padding)
}

export function cellEnd(row: u32, column: u32): u32 {
  return breakAt(row * width + column + 1) - (column == width - 1 ? returns : 0)
}

/** The eight bytes from `at`, with zeros for any from `end` on. */
function wordAt(at: u32, end: u32): u64 {
  return load<u64>(at) & ((<u64>-1) >> (8 * (8 - min<u32>(end - at, 8))))
}

/** The first of the two adjacent slots that a cell can be in. */
function slotsFor(column: u32, start: u32, end: u32): u32 {
  let hash: u64 = 0
  for (let at = start; at < end; at += 8)
    hash = (rotl<u64>(hash, 32) ^ inline.always(wordAt(at, end))) * GOLDEN
  return slotsStart + slotBytes * ((column << slotBits) + ((<u32>(hash >> (64 - slotBits))) & ~1))
}

function holds(slot: u32, start: u32, end: u32): bool {
  if (load<u32>(slot, SIZE) != end - start + 1) return false
  for (let at = start; at < end; at += 8) {
    if (inline.always(wordAt(at, end)) != load<u64>(slot + at - start, CONTENT)) return false
  }
  return true
}

export function remember(row: u32, column: u32, code: i32): void {
  const start = cellStart(row, column)
  const end = cellEnd(row, column)
  if (end - start > CONTENT_BYTES) return
  let slot = slotsFor(column, start, end)
  if (load<u32>(slot, SIZE) != 0) slot += slotBytes
  store<u32>(slot, end - start + 1, SIZE)
  store<i32>(slot, code, CODE)
  for (let at = start; at < end; at += 8) store<u64>(slot + at - start, wordAt(at, end), CONTENT)
}

/** Codes a short plain decimal such as -12.50. Digits over a power of ten round just as `Number` does. */
function codeDecimal(row: u32, start: u32, end: u32): bool {
  if (end - start > EXACT_DIGITS) return false
  const minus = <u32>(load<u8>(start) == MINUS)
  const first = start + minus
  let digits: i64 = 0
  let scale: i64 = 1
  let at = first
  for (; at < end && <u32>load<u8>(at) - ZERO <= 9; at++) digits = 10 * digits + (<u32>load<u8>(at) - ZERO)
  const point = at
  if (point == first || (point > first + 1 && load<u8>(first) == ZERO)) return false
  if (point < end && (load<u8>(at++) != POINT || at == end)) return false
  const decimals = end - at
  for (; at < end; at++, scale *= 10) {
    const digit = <u32>load<u8>(at) - ZERO
    if (digit > 9) return false
    digits = 10 * digits + digit
  }
  store<f64>(8 * row, copysign<f64>(<f64>digits / <f64>scale, <f64>-(<i32>minus)), numbers)
  // As `numberCode` in column.ts.
  store<i32>(4 * row, -1 - decimals, codes)
  return true
}

/** Codes a column from `row` on. Returns the first row whose cell it does not know, or the number of rows. */
export function codeRows(row: u32, column: u32, takesNumbers: bool): u32 {
  for (; row < rowCount; row++) {
    const start = inline.always(cellStart(row, column))
    const end = inline.always(cellEnd(row, column))
    if (takesNumbers && inline.always(codeDecimal(row, start, end))) continue
    let slot = inline.always(slotsFor(column, start, end))
    if (!inline.always(holds(slot, start, end))) {
      slot += slotBytes
      if (!holds(slot, start, end)) break
    }
    store<i32>(4 * row, load<i32>(slot, CODE), codes)
  }
  return row
}
