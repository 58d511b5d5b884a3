// One EM step of PLSI, for the rows that one thread owns. plsi.ts lays out the memory and calls it.
//
// The model is two tables of expected counts, n(v,z) and n(c,z); a cell expects Σz n(v,z) n(c,z) / n(z).
// Classes go in blocks of four. A context's row holds only its live blocks, as the top 16 bits of each float.

/** A block dies when each of its classes has less than this share of the context. EM would not revive it. */
const LIVE_SHARE: f32 = 1e-6
/** Keeps products clear of denormal floats, which are many times slower. */
const FLOOR: f32 = 1e-12

let blocks: u32 = 0
let rowStarts: u32 = 0
let cellVerbs: u32 = 0
let cellCounts: u32 = 0
let liveCounts: u32 = 0
let contextRows: u32 = 0
let verbRows: u32 = 0
let inverseTotals: u32 = 0

/** Takes the number of blocks and the address of each table that the threads share. */
export function useTables(
  blockCount: u32,
  rowStartsAt: u32,
  cellVerbsAt: u32,
  cellCountsAt: u32,
  liveCountsAt: u32,
  contextRowsAt: u32,
  verbRowsAt: u32,
  inverseTotalsAt: u32,
): void {
  blocks = blockCount
  rowStarts = rowStartsAt
  cellVerbs = cellVerbsAt
  cellCounts = cellCountsAt
  liveCounts = liveCountsAt
  contextRows = contextRowsAt
  verbRows = verbRowsAt
  inverseTotals = inverseTotalsAt
}

// A live block while its context is in hand: n(c,z) / n(z), the factor to update it by, and its place in a
// verb's row.
const WEIGHTS = 0
const FACTORS = 16
const PLACE = 32
const OPEN_BYTES: u32 = 48

/** The power 3/4. */
function temper(values: v128): v128 {
  return f32x4.div(values, f32x4.sqrt(f32x4.sqrt(values)))
}

/** A context's row is 8 bytes of values for each block, then 1 byte of block number for each. */
function contextRow(context: u32): u32 {
  return contextRows + context * 9 * blocks
}

function storeBlock(row: u32, slot: u32, block: u32, counts: v128): void {
  const rounded = i32x4.shr_u(i32x4.add(counts, i32x4.splat(0x8000)), 16)
  v128.store64_lane(row + 8 * slot, i16x8.narrow_i32x4_u(rounded, rounded), 0)
  store<u8>(row + 8 * blocks + slot, block)
}

/** Starts each context even over the classes; the verbs' random rows break the tie. */
export function startContexts(from: u32, to: u32): void {
  for (let context = from; context < to; context++) {
    for (let block: u32 = 0; block < blocks; block++) storeBlock(contextRow(context), block, block, f32x4.splat(1))
    store<u8>(liveCounts + context, blocks)
  }
}

/** Unpacks a context's live blocks at `open`, followed by an empty one, and returns where they end. */
function openContext(context: u32, open: u32, isTempered: bool): u32 {
  const row = contextRow(context)
  const live: u32 = load<u8>(liveCounts + context)
  for (let slot: u32 = 0; slot < live; slot++, open += OPEN_BYTES) {
    const place: u32 = 16 * <u32>load<u8>(row + 8 * blocks + slot)
    const counts = i32x4.shl(v128.load16x4_u(row + 8 * slot), 16)
    const weights = f32x4.mul(counts, v128.load(inverseTotals + place))
    v128.store(open, isTempered ? temper(weights) : weights, WEIGHTS)
    v128.store(open, f32x4.splat(0), FACTORS)
    store<u32>(open, place, PLACE)
  }
  v128.store(open, f32x4.splat(0), WEIGHTS)
  return open
}

function closeContext(context: u32, open: u32, end: u32, total: f32): void {
  const row = contextRow(context)
  const least = f32x4.splat(LIVE_SHARE * total)
  let live: u32 = 0
  for (; open < end; open += OPEN_BYTES) {
    const counts = f32x4.mul(v128.load(open, WEIGHTS), v128.load(open, FACTORS))
    inline.always(storeBlock(row, live, load<u32>(open, PLACE) >> 4, f32x4.pmax(counts, f32x4.splat(FLOOR))))
    live += <u32>v128.any_true(f32x4.gt(counts, least))
  }
  store<u8>(liveCounts + context, live)
}

function product(verbRow: u32, open: u32): v128 {
  return f32x4.mul(v128.load(open, WEIGHTS), v128.load(verbRow + load<u32>(open, PLACE)))
}

/** Two sums side by side, so that neither waits for the other. */
function expectedCount(verbRow: u32, open: u32, end: u32): f32 {
  let even = f32x4.splat(0)
  let odd = f32x4.splat(0)
  for (; open < end; open += 2 * OPEN_BYTES) {
    even = f32x4.add(even, inline.always(product(verbRow, open)))
    odd = f32x4.add(odd, inline.always(product(verbRow, open + OPEN_BYTES)))
  }
  const sums = f32x4.add(even, odd)
  return (
    f32x4.extract_lane(sums, 0) + f32x4.extract_lane(sums, 1) + f32x4.extract_lane(sums, 2) + f32x4.extract_lane(sums, 3)
  )
}

function shareOut(ratio: f32, verbRow: u32, verbFactors: u32, open: u32, end: u32): void {
  const ratios = f32x4.splat(ratio)
  for (; open < end; open += OPEN_BYTES) {
    const place = load<u32>(open, PLACE)
    const toContext = f32x4.mul(ratios, v128.load(verbRow + place))
    const toVerb = f32x4.mul(ratios, v128.load(open, WEIGHTS))
    v128.store(open, f32x4.add(v128.load(open, FACTORS), toContext), FACTORS)
    v128.store(verbFactors + place, f32x4.add(v128.load(verbFactors + place), toVerb))
  }
}

/**
 * Updates these contexts in place, and adds their part of the verbs' update to this thread's `verbFactors`.
 * Returns Σ count × log(expected count) before the update.
 */
export function updateContexts(from: u32, to: u32, verbFactors: u32, open: u32, isTempered: bool): f64 {
  let logLikelihood: f64 = 0
  for (let context = from; context < to; context++) {
    const end = inline.always(openContext(context, open, isTempered))
    let total: f32 = 0
    for (let cell = load<u32>(rowStarts + 4 * context); cell < load<u32>(rowStarts + 4 * context, 4); cell++) {
      const verb: u32 = 16 * blocks * load<u32>(cellVerbs + 4 * cell)
      const count = load<f32>(cellCounts + 4 * cell)
      const expected = inline.always(expectedCount(verbRows + verb, open, end))
      inline.always(shareOut(count / expected, verbRows + verb, verbFactors + verb, open, end))
      logLikelihood += count * Mathf.log(expected)
      total += count
    }
    inline.always(closeContext(context, open, end, total))
  }
  return logLikelihood
}

/**
 * Multiplies these verbs by the factors of every thread, clears those, and sums the new rows into `totals`.
 * Before a tempered step the rows are left tempered.
 */
export function updateVerbs(from: u32, to: u32, factors: u32, threads: u32, stride: u32, totals: u32, willTemper: bool): void {
  const rowBytes: u32 = 16 * blocks
  memory.fill(totals, 0, rowBytes)
  for (let row = from * rowBytes; row < to * rowBytes; row += rowBytes) {
    for (let place: u32 = 0; place < rowBytes; place += 16) {
      let factor = f32x4.splat(0)
      for (let thread: u32 = 0, at = factors + row + place; thread < threads; thread++, at += stride) {
        factor = f32x4.add(factor, v128.load(at))
        v128.store(at, f32x4.splat(0))
      }
      const counts = f32x4.pmax(f32x4.mul(factor, v128.load(verbRows + row + place)), f32x4.splat(FLOOR))
      v128.store(verbRows + row + place, willTemper ? temper(counts) : counts)
      v128.store(totals + place, f32x4.add(v128.load(totals + place), counts))
    }
  }
}
