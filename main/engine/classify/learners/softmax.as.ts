// The inner loops of softmax regression on the dual. softmax-solver.ts lays out the memory and calls them.
//
// The weights are a table of single floats, with the classes of a column side by side, and reading it is most
// of the work. What each row solves for is in doubles, as its cost multiplies any error.

const MAX_ROW_STEPS = 30
/** A row's Newton step of this size, in log odds, leaves little for another. */
const SMALL_STEP: f64 = 0.5
/** A probability this many nats under the largest is 0. That keeps clear of denormal floats, which are slow. */
const NEGLIGIBLE_LOGIT: f64 = -40

/** The size of a column of the table, a multiple of four floats, and of a vector, an even number of doubles. */
let columnBytes: u32 = 0
let vectorBytes: u32 = 0
let table: u32 = 0

// The matrix, and a number for each of its rows.
let starts: u32 = 0
let indices: u32 = 0
let values: u32 = 0
let costs: u32 = 0

// A vector for each row.
let shares: u32 = 0
let duals: u32 = 0
let chances: u32 = 0
let logits: u32 = 0

// One vector each, with room for as many classes as a column has.
let intercepts: u32 = 0
let imbalance: u32 = 0
let scores: u32 = 0
let step: u32 = 0
let inverses: u32 = 0

export function useTable(columnSize: u32, vectorSize: u32, tableAt: u32): void {
  columnBytes = columnSize
  vectorBytes = vectorSize
  table = tableAt
}

export function useMatrix(startsAt: u32, indicesAt: u32, valuesAt: u32, costsAt: u32): void {
  starts = startsAt
  indices = indicesAt
  values = valuesAt
  costs = costsAt
}

export function useRows(sharesAt: u32, dualsAt: u32, chancesAt: u32, logitsAt: u32): void {
  shares = sharesAt
  duals = dualsAt
  chances = chancesAt
  logits = logitsAt
}

export function useVectors(
  interceptsAt: u32,
  imbalanceAt: u32,
  scoresAt: u32,
  stepAt: u32,
  inversesAt: u32,
): void {
  intercepts = interceptsAt
  imbalance = imbalanceAt
  scores = scoresAt
  step = stepAt
  inverses = inversesAt
}

function sumOf(pair: v128): f64 {
  return f64x2.extract_lane(pair, 0) + f64x2.extract_lane(pair, 1)
}

function largestOf(pair: v128): f64 {
  return max(f64x2.extract_lane(pair, 0), f64x2.extract_lane(pair, 1))
}

function storeAsDoubles(at: u32, floats: v128): void {
  v128.store(at, f64x2.promote_low_f32x4(floats))
  v128.store(at, f64x2.promote_low_f32x4(i64x2.shuffle(floats, floats, 1, 1)), 16)
}

/** scores = row × table, a cache line of classes at a time. */
export function score(row: u32): void {
  const first = 4 * load<u32>(starts + 4 * row)
  const end = 4 * load<u32>(starts + 4 * row, 4)
  const size = columnBytes
  const columns = indices
  const amounts = values
  let block: u32 = 0
  for (; block + 64 <= size; block += 64) {
    const base = table + block
    let a = f32x4.splat(0)
    let b = a
    let c = a
    let d = a
    for (let at = first; at < end; at += 4) {
      const value = v128.load32_splat(amounts + at)
      const cell = base + size * load<u32>(columns + at)
      a = f32x4.add(a, f32x4.mul(value, v128.load(cell)))
      b = f32x4.add(b, f32x4.mul(value, v128.load(cell, 16)))
      c = f32x4.add(c, f32x4.mul(value, v128.load(cell, 32)))
      d = f32x4.add(d, f32x4.mul(value, v128.load(cell, 48)))
    }
    storeAsDoubles(scores + 2 * block, a)
    storeAsDoubles(scores + 2 * block + 32, b)
    storeAsDoubles(scores + 2 * block + 64, c)
    storeAsDoubles(scores + 2 * block + 96, d)
  }
  for (; block < size; block += 16) {
    const base = table + block
    let total = f32x4.splat(0)
    for (let at = first; at < end; at += 4) {
      const weights = v128.load(base + size * load<u32>(columns + at))
      total = f32x4.add(total, f32x4.mul(v128.load32_splat(amounts + at), weights))
    }
    storeAsDoubles(scores + 2 * block, total)
  }
}

function squaredLength(row: u32): f64 {
  let at = values + 4 * load<u32>(starts + 4 * row)
  const end = values + 4 * load<u32>(starts + 4 * row, 4)
  let fours = f32x4.splat(0)
  for (; at + 16 <= end; at += 16) fours = f32x4.add(fours, f32x4.mul(v128.load(at), v128.load(at)))
  let total = sumOf(f64x2.promote_low_f32x4(f32x4.add(fours, i64x2.shuffle(fours, fours, 1, 1))))
  for (; at < end; at += 4) total += load<f32>(at) * load<f32>(at)
  return total
}

/** table += rowᵀ × step */
export function spread(row: u32): void {
  const first = 4 * load<u32>(starts + 4 * row)
  const end = 4 * load<u32>(starts + 4 * row, 4)
  const size = columnBytes
  const columns = indices
  const amounts = values
  for (let block: u32 = 0; block < size; block += 16) {
    const low = f32x4.demote_f64x2_zero(v128.load(step + 2 * block))
    const four = i64x2.shuffle(low, f32x4.demote_f64x2_zero(v128.load(step + 2 * block, 16)), 0, 2)
    if (!v128.any_true(four)) continue
    const base = table + block
    for (let at = first; at < end; at += 4) {
      const cell = base + size * load<u32>(columns + at)
      v128.store(cell, f32x4.add(v128.load(cell), f32x4.mul(v128.load32_splat(amounts + at), four)))
    }
  }
}

/** a + b × x */
function line(a: f64, b: f64, x: v128): v128 {
  return f64x2.add(f64x2.splat(a), f64x2.mul(f64x2.splat(b), x))
}

/** eˣ for x ≤ 0, to eight digits: a power of two, times Taylor's series for what is left. */
function exp(x: v128): v128 {
  // Adding this rounds to a whole number, and leaves it in the lowest bits.
  const rounder = f64x2.splat(6755399441055744)
  const rounded = f64x2.add(f64x2.mul(x, f64x2.splat(Math.LOG2E)), rounder)
  const rest = f64x2.sub(x, f64x2.mul(f64x2.sub(rounded, rounder), f64x2.splat(Math.LN2)))
  const square = f64x2.mul(rest, rest)
  const low = f64x2.add(line(1, 1, rest), f64x2.mul(square, line(1.0 / 2, 1.0 / 6, rest)))
  const high = f64x2.add(
    line(1.0 / 24, 1.0 / 120, rest),
    f64x2.mul(square, line(1.0 / 720, 1.0 / 5040, rest)),
  )
  const series = f64x2.add(low, f64x2.mul(f64x2.mul(square, square), high))
  return v128.and(i64x2.add(series, i64x2.shl(rounded, 52)), f64x2.gt(x, f64x2.splat(NEGLIGIBLE_LOGIT)))
}

/** A Newton step on logits + reach × softmax(logits) = scores, for the row at `offset`. Returns its size. */
function stepChances(offset: u32, reach: f64): f64 {
  const size = vectorBytes
  const ownLogits = logits + offset
  const ownChances = chances + offset
  const one = f64x2.splat(1)
  // The Jacobian is a diagonal less a rank-one term (Sherman-Morrison).
  let along = f64x2.splat(0)
  let across = along
  for (let at: u32 = 0; at < size; at += 16) {
    const chance = v128.load(ownChances + at)
    const pull = f64x2.mul(f64x2.splat(reach), chance)
    const inverse = f64x2.div(one, f64x2.add(one, pull))
    const residual = f64x2.sub(f64x2.sub(v128.load(scores + at), v128.load(ownLogits + at)), pull)
    const move = f64x2.mul(residual, inverse)
    v128.store(step + at, move)
    v128.store(inverses + at, inverse)
    along = f64x2.add(along, f64x2.mul(chance, move))
    across = f64x2.add(across, f64x2.mul(chance, inverse))
  }
  // A shift of every logit alike changes nothing, so the step is taken about its weighted mean.
  const shift = f64x2.splat(sumOf(along) / sumOf(across))
  let longest = f64x2.splat(0)
  for (let at: u32 = 0; at < size; at += 16) {
    const move = f64x2.sub(v128.load(step + at), f64x2.mul(shift, v128.load(inverses + at)))
    v128.store(step + at, move)
    longest = f64x2.pmax(longest, f64x2.abs(move))
  }
  // A long step is shortened, as the softmax may flatten along it and throw Newton's method into a cycle.
  const length = largestOf(longest)
  const damping = f64x2.splat(length > SMALL_STEP ? Math.log1p(2 * length) / (2 * length) : 1)
  let highest = f64x2.splat(-Infinity)
  for (let at: u32 = 0; at < size; at += 16) {
    const move = f64x2.add(shift, f64x2.mul(damping, v128.load(step + at)))
    const logit = f64x2.add(v128.load(ownLogits + at), move)
    v128.store(ownLogits + at, logit)
    highest = f64x2.pmax(highest, logit)
  }
  highest = f64x2.splat(largestOf(highest))
  let total = f64x2.splat(0)
  for (let at: u32 = 0; at < size; at += 16) {
    const odds = exp(f64x2.sub(v128.load(ownLogits + at), highest))
    v128.store(ownChances + at, odds)
    total = f64x2.add(total, odds)
  }
  const scale = f64x2.splat(1 / sumOf(total))
  for (let at: u32 = 0; at < size; at += 16)
    v128.store(ownChances + at, f64x2.mul(scale, v128.load(ownChances + at)))
  return length
}

function addTo(at: u32, amount: v128): void {
  v128.store(at, f64x2.add(v128.load(at), amount))
}

/**
 * Solves for one row's duals, with the others as they are, and returns the square of how far that moved its
 * scores. A class whose step is under `negligible` waits for a later sweep.
 */
export function update(row: u32, stiffness: f64, negligible: f64): f64 {
  const size = vectorBytes
  const offset = row * size
  const length = squaredLength(row) + stiffness
  score(row)
  const cost = v128.load64_splat(costs + 8 * row)
  // The scores without this row's part, plus the most that its label could add.
  for (let at: u32 = 0; at < size; at += 16) {
    const room = f64x2.sub(f64x2.mul(cost, v128.load(shares + offset + at)), v128.load(duals + offset + at))
    addTo(scores + at, f64x2.add(v128.load(intercepts + at), f64x2.mul(f64x2.splat(length), room)))
  }
  const reach = length * f64x2.extract_lane(cost, 0)
  for (let steps = 0; steps < MAX_ROW_STEPS; steps++) if (stepChances(offset, reach) < SMALL_STEP) break

  let squares = f64x2.splat(0)
  for (let at: u32 = 0; at < size; at += 16) {
    const error = f64x2.sub(v128.load(shares + offset + at), v128.load(chances + offset + at))
    const wanted = f64x2.sub(f64x2.mul(cost, error), v128.load(duals + offset + at))
    const move = v128.and(wanted, f64x2.ge(f64x2.abs(wanted), f64x2.splat(negligible)))
    v128.store(step + at, move)
    addTo(duals + offset + at, move)
    addTo(imbalance + at, move)
    addTo(intercepts + at, f64x2.mul(f64x2.splat(stiffness), move))
    squares = f64x2.add(squares, f64x2.mul(move, move))
  }
  spread(row)
  return length * length * sumOf(squares)
}
