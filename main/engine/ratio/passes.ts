// The passes over every row. They copy the rows a block at a time into arrays that are constants of this
// module, which V8 reads twice as fast as arrays that are passed in, and which are of one type for any caller.

export type Integers = Int8Array | Uint8Array | Int16Array | Int32Array

/** Gives each row a place in a table: `outer × stride + inner`. */
export interface Places {
  outer: Integers
  stride: number
  inner: Integers
}

const BLOCK_ROWS = 4096
const OUTER = new Int32Array(BLOCK_ROWS)
const INNER = new Int32Array(BLOCK_ROWS)
const WHOLE = new Int32Array(BLOCK_ROWS)
const SUMS = new Float64Array(BLOCK_ROWS)

function forEachBlock({ outer, stride, inner }: Places, visit: (from: number, to: number) => void): void {
  for (let from = 0; from < inner.length; from += BLOCK_ROWS) {
    const to = Math.min(from + BLOCK_ROWS, inner.length)
    if (stride !== 0) OUTER.set(outer.subarray(from, to))
    INNER.set(inner.subarray(from, to))
    visit(from, to)
  }
}

function countBlock(counts: Int32Array, rows: number, stride: number, first: number, size: number): void {
  for (let row = 0; row < rows; row++)
    counts[first + WHOLE[row]! * size + OUTER[row]! * stride + INNER[row]!]!++
}

/** How many rows of each label, from −1 to 1, are at each of `size` places, of which the first is `least`. */
export function countByLabel(places: Places, labels: Int8Array, size: number, least = 0) {
  const counts = new Int32Array(3 * size)
  forEachBlock(places, (from, to) => {
    WHOLE.set(labels.subarray(from, to))
    countBlock(counts, to - from, places.stride, size - least, size)
  })
  return { negative: counts.subarray(size, 2 * size), positive: counts.subarray(2 * size) }
}

function addBlock(table: Float64Array, rows: number, stride: number): void {
  for (let row = 0; row < rows; row++) SUMS[row]! += table[OUTER[row]! * stride + INNER[row]!]!
}

/** Adds to each row's sum the table's value at its place. */
export function addLookedUp(sums: Float64Array, table: Float64Array, places: Places): void {
  forEachBlock(places, (from, to) => {
    SUMS.set(sums.subarray(from, to))
    addBlock(table, to - from, places.stride)
    sums.set(SUMS.subarray(0, to - from), from)
  })
}

function lookUpBlock(table: Int32Array, rows: number, least: number): void {
  for (let row = 0; row < rows; row++) WHOLE[row] = table[INNER[row]! - least]!
}

/** Gives each row the table's value for its code. The table starts at the code `least`. */
export function lookUp(results: Integers, table: Int32Array, codes: Integers, least: number): void {
  forEachBlock(placesOf(codes), (from, to) => {
    lookUpBlock(table, to - from, least)
    results.set(WHOLE.subarray(0, to - from), from)
  })
}

export const placesOf = (inner: Integers): Places => ({ outer: inner, stride: 0, inner })
