// One EM step of PLSI, for the rows that one thread owns. plsi.ts lays out the memory and calls it.
//
// The model is two tables of expected counts, n(v,z) and n(c,z); a cell expects Σz n(v,z) n(c,z) / n(z).
// Classes go eight at a time. The contexts' table is far the larger, so it keeps only the top 16 bits of each
// float: classes 0-3 of an eight in the high halves of a vector, and classes 4-7 in the low halves.

/** Keeps products clear of denormal floats, which are many times slower. */
const FLOOR: f32 = 1e-12
const EIGHT_BYTES: u32 = 32

/** The size of a row of floats, one for each class. */
let rowBytes: u32 = 0
let rowStarts: u32 = 0
let cellVerbs: u32 = 0
let cellCounts: u32 = 0
let contextRows: u32 = 0
let verbRows: u32 = 0
let inverseTotals: u32 = 0

/** Takes the number of classes and the address of each table that the threads share. */
export function useTables(
  classes: u32,
  rowStartsAt: u32,
  cellVerbsAt: u32,
  cellCountsAt: u32,
  contextRowsAt: u32,
  verbRowsAt: u32,
  inverseTotalsAt: u32,
): void {
  rowBytes = 4 * classes
  rowStarts = rowStartsAt
  cellVerbs = cellVerbsAt
  cellCounts = cellCountsAt
  contextRows = contextRowsAt
  verbRows = verbRowsAt
  inverseTotals = inverseTotalsAt
}

/** The power 3/4. */
function temper(values: v128): v128 {
  return f32x4.div(values, f32x4.sqrt(f32x4.sqrt(values)))
}

function productAt(first: u32, second: u32): v128 {
  return f32x4.mul(v128.load(first), v128.load(second))
}

function flooredProductAt(first: u32, second: u32): v128 {
  return f32x4.pmax(f32x4.mul(v128.load(first), v128.load(second)), f32x4.splat(FLOOR))
}

function addScaled(target: u32, source: u32, scale: v128): void {
  v128.store(target, f32x4.add(v128.load(target), f32x4.mul(v128.load(source), scale)))
}

/** Starts each context even over the classes; the verbs' rows break the tie. */
export function startContexts(from: u32, to: u32): void {
  const ones = i16x8.splat(<i16>(reinterpret<u32>(<f32>1) >> 16))
  for (let at = from * (rowBytes >> 1); at < to * (rowBytes >> 1); at += 16)
    v128.store(contextRows + at, ones)
}

/** Unpacks a context's row as `weights`: n(c,z) / n(z). */
function openContext(packed: u32, weights: u32, size: u32, isTempered: bool): void {
  const inverses = inverseTotals
  for (let at: u32 = 0; at < size; at += EIGHT_BYTES, packed += 16) {
    const halves = v128.load(packed)
    const first = f32x4.mul(v128.and(halves, i32x4.splat(0xffff0000)), v128.load(inverses + at))
    const second = f32x4.mul(i32x4.shl(halves, 16), v128.load(inverses + at, 16))
    v128.store(weights + at, isTempered ? temper(first) : first)
    v128.store(weights + at, isTempered ? temper(second) : second, 16)
  }
}

/** Packs `weights` × `factors` as a context's new row, and clears the factors. */
function closeContext(packed: u32, weights: u32, factors: u32, size: u32): void {
  const half = i32x4.splat(0x8000)
  for (let at: u32 = 0; at < size; at += EIGHT_BYTES, packed += 16) {
    const first = i32x4.add(inline.always(flooredProductAt(weights + at, factors + at)), half)
    const second = i32x4.add(inline.always(flooredProductAt(weights + at + 16, factors + at + 16)), half)
    v128.store(packed, v128.or(v128.and(first, i32x4.splat(0xffff0000)), i32x4.shr_u(second, 16)))
    v128.store(factors + at, f32x4.splat(0))
    v128.store(factors + at, f32x4.splat(0), 16)
  }
}

/** Two sums side by side, so that neither waits for the other. */
function expectedCount(verbRow: u32, weights: u32, size: u32): f32 {
  let first = f32x4.splat(0)
  let second = f32x4.splat(0)
  for (let at: u32 = 0; at < size; at += EIGHT_BYTES) {
    first = f32x4.add(first, inline.always(productAt(verbRow + at, weights + at)))
    second = f32x4.add(second, inline.always(productAt(verbRow + at + 16, weights + at + 16)))
  }
  const sums = f32x4.add(first, second)
  const pairs = f32x4.add(sums, f32x4.shuffle(sums, sums, 2, 3, 0, 1))
  return f32x4.extract_lane(pairs, 0) + f32x4.extract_lane(pairs, 1)
}

/** Adds one cell's part to the factors of its context and of its verb. */
function shareOut(ratio: f32, verbRow: u32, verbFactors: u32, weights: u32, factors: u32, size: u32): void {
  const ratios = f32x4.splat(ratio)
  for (let at: u32 = 0; at < size; at += EIGHT_BYTES) {
    inline.always(addScaled(factors + at, verbRow + at, ratios))
    inline.always(addScaled(factors + at + 16, verbRow + at + 16, ratios))
    inline.always(addScaled(verbFactors + at, weights + at, ratios))
    inline.always(addScaled(verbFactors + at + 16, weights + at + 16, ratios))
  }
}

/**
 * Updates these contexts in place, and adds their part of the verbs' update to this thread's `verbFactors`.
 * `weights` is room for two rows. Returns Σ count × log(expected count) before the update.
 */
export function updateContexts(from: u32, to: u32, verbFactors: u32, weights: u32, isTempered: bool): f64 {
  const size = rowBytes
  const factors = weights + size
  let logLikelihood: f64 = 0
  for (let context = from; context < to; context++) {
    const packed = contextRows + context * (size >> 1)
    openContext(packed, weights, size, isTempered)
    const lastCell = load<u32>(rowStarts + 4 * context, 4)
    for (let cell = load<u32>(rowStarts + 4 * context); cell < lastCell; cell++) {
      const verb = size * load<u32>(cellVerbs + 4 * cell)
      const count = load<f32>(cellCounts + 4 * cell)
      const expected = expectedCount(verbRows + verb, weights, size)
      shareOut(count / expected, verbRows + verb, verbFactors + verb, weights, factors, size)
      logLikelihood += count * Mathf.log(expected)
    }
    closeContext(packed, weights, factors, size)
  }
  return logLikelihood
}

/**
 * Multiplies these verbs by the factors of every thread, clears those, and sums the new rows into `totals`.
 * Before a tempered step the rows are left tempered.
 */
export function updateVerbs(
  from: u32,
  to: u32,
  factors: u32,
  threads: u32,
  stride: u32,
  totals: u32,
  willTemper: bool,
): void {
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
