export function dot(a: Float64Array, b: Float64Array): number {
  let total = 0
  for (let i = 0; i < a.length; i++) total += a[i]! * b[i]!
  return total
}

/** vector += factor × other */
export function addScaled(vector: Float64Array, factor: number, other: Float64Array): void {
  for (let i = 0; i < vector.length; i++) vector[i]! += factor * other[i]!
}

/** The position of the largest of `count` values, counted from `first`; of equals, the earliest. */
export function argmax(values: Float64Array, first = 0, count = values.length): number {
  let best = 0
  for (let i = 1; i < count; i++) if (values[first + i]! > values[first + best]!) best = i
  return best
}

/** Writes the softmax of `count` scores, from `first`, to the same places in `chances`. */
export function softmax(scores: Float64Array, chances: Float64Array, first: number, count: number): void {
  const end = first + count
  const largest = scores[first + argmax(scores, first, count)]!
  let total = 0
  for (let i = first; i < end; i++)
    total += chances[i] = scores[i] === largest ? 1 : Math.exp(scores[i]! - largest)
  for (let i = first; i < end; i++) chances[i]! /= total
}

export const sigmoid = (logit: number) => 1 / (1 + Math.exp(-logit))

/** One row of a table that is stored row after row. */
export const rowOf = (table: Float64Array, row: number, width: number) =>
  table.subarray(row * width, (row + 1) * width)

/** Writes A × vector to `product`, for a symmetric A with no negative eigenvalue. */
export type Multiply = (vector: Float64Array, product: Float64Array) => void

interface Stopping {
  /** The length of the residual, as a share of the right side's. */
  tolerance: number
  maxSteps: number
}

/**
 * Solves (A + shift × I) x = right for each of the ascending shifts, for the price of one solve: the
 * residuals of shifted systems are multiples of one another, so they share every product with A.
 */
export function solveShifted(
  multiply: Multiply,
  right: Float64Array,
  shifts: readonly number[],
  { tolerance, maxSteps }: Stopping,
): Float64Array[] {
  const systems = shifts.map((shift) => ({
    offset: shift - shifts[0]!,
    solution: new Float64Array(right.length),
    direction: right.slice(),
    scale: 1,
    lastScale: 1,
  }))
  const { direction } = systems[0]!
  const residual = right.slice()
  const product = new Float64Array(right.length)
  let squares = dot(residual, residual)
  const enough = squares * tolerance ** 2
  let lastStep = 1
  let lastTurn = 0

  for (let steps = 0; steps < maxSteps && squares > enough; steps++) {
    multiply(direction, product)
    if (shifts[0] !== 0) addScaled(product, shifts[0]!, direction)
    const step = squares / dot(direction, product)
    addScaled(residual, -step, product)
    const turn = dot(residual, residual) / squares
    for (const system of systems) {
      const { offset, scale, lastScale } = system
      if (squares * scale ** 2 <= enough) continue
      const shrink = 1 / (1 + offset * step + ((step * lastTurn) / lastStep) * (1 - scale / lastScale))
      advance(system, step * shrink, turn * shrink ** 2, scale * shrink, residual)
      system.lastScale = scale
      system.scale = scale * shrink
    }
    squares *= turn
    lastStep = step
    lastTurn = turn
  }
  return systems.map(({ solution }) => solution)
}

function advance(
  { solution, direction }: { solution: Float64Array; direction: Float64Array },
  step: number,
  turn: number,
  scale: number,
  residual: Float64Array,
): void {
  for (let i = 0; i < solution.length; i++) {
    solution[i]! += step * direction[i]!
    direction[i] = scale * residual[i]! + turn * direction[i]!
  }
}
