import { addScaled, dot } from './vectors'

/** Returns the value at a point, and writes the gradient there. */
export type Objective = (point: Float64Array, gradient: Float64Array) => number

const REMEMBERED = 8
const MAX_STEPS = 100
const MAX_HALVINGS = 20

interface Move {
  step: Float64Array
  /** What the step did to the gradient. */
  change: Float64Array
  curvature: number
}

/**
 * The lowest point of a smooth function, by L-BFGS. `curvatures` guesses its second derivatives, and the
 * search stops when the next step promises to gain less than `tolerance`.
 */
export function minimise(
  objective: Objective,
  start: Float64Array,
  curvatures: Float64Array,
  tolerance: number,
): { point: Float64Array; value: number } {
  const evaluate = (point: Float64Array) => {
    const gradient = new Float64Array(point.length)
    return { point, gradient, value: objective(point, gradient) }
  }
  const moves: Move[] = []
  let here = evaluate(start)
  for (let steps = 0; steps < MAX_STEPS; steps++) {
    const { point, gradient, value } = here
    const uphill = newtonStep(gradient, moves, curvatures)
    const slope = dot(uphill, gradient)
    if (!(slope > 2 * tolerance)) break
    for (let halvings = 0; here.point === point; halvings++) {
      if (halvings === MAX_HALVINGS) return here
      const length = 0.5 ** halvings
      const next = evaluate(point.map((each, at) => each - length * uphill[at]!))
      if (next.value <= value - 1e-4 * length * slope) here = next
    }
    const step = here.point.map((each, at) => each - point[at]!)
    const change = here.gradient.map((each, at) => each - gradient[at]!)
    const curvature = dot(step, change)
    if (curvature > 0 && moves.push({ step, change, curvature }) > REMEMBERED) moves.shift()
  }
  return here
}

/** The gradient times the inverse Hessian, as the moves so far estimate it. */
function newtonStep(gradient: Float64Array, moves: Move[], curvatures: Float64Array): Float64Array {
  const result = gradient.slice()
  const along = moves.toReversed().map(({ step, change, curvature }) => {
    const amount = dot(step, result) / curvature
    addScaled(result, -amount, change)
    return amount
  })
  for (let at = 0; at < result.length; at++) result[at]! /= curvatures[at]!
  for (const { step, change, curvature } of moves)
    addScaled(result, along.pop()! - dot(change, result) / curvature, step)
  return result
}
