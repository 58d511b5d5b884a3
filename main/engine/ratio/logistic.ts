import { addScaled, dot } from '../algebra/vectors'
import type { Labels } from './column'

const NEWTON_STEPS = 25
const SWEEPS = 12
/** Of the loss of one row. */
const TOLERANCE = 1e-5

/** A column of inputs, whose weight is drawn towards `centre` with the loss stiffness/2 · (weight − centre)². */
export interface Input {
  values: Float64Array
  centre: number
  stiffness: number
}

export interface LogisticFit {
  weights: number[]
  intercept: number
  /** Negative log-likelihood, with the pull on the weights. */
  loss: number
  /** For each row, label − probability, and probability · (1 − probability). */
  residuals: Float64Array
  curvatures: Float64Array
}

function evaluate(inputs: Input[], labels: Labels, weights: number[], intercept: number): LogisticFit {
  const logits = new Float64Array(labels.length).fill(intercept)
  let loss = 0
  inputs.forEach(({ values, centre, stiffness }, k) => {
    const weight = weights[k]!
    loss += (stiffness / 2) * (weight - centre) ** 2
    if (weight !== 0) addScaled(logits, weight, values)
  })
  const [residuals, curvatures] = [new Float64Array(labels.length), new Float64Array(labels.length)]
  for (let row = 0; row < logits.length; row++) {
    const logit = logits[row]!
    const small = Math.exp(-Math.abs(logit))
    const probability = (logit > 0 ? 1 : small) / (1 + small)
    loss += Math.log1p(small) + Math.max(logit, 0) - labels[row]! * logit
    residuals[row] = labels[row]! - probability
    curvatures[row] = Math.max(probability * (1 - probability), 1e-9)
  }
  return { weights, intercept, loss, residuals, curvatures }
}

function spreadOf(values: Float64Array, average: number, curvatures: Float64Array): number {
  let spread = 0
  for (let row = 0; row < values.length; row++) {
    const deviation = values[row]! - average
    spread += curvatures[row]! * (deviation * deviation)
  }
  return spread
}

function takeStep(
  residuals: Float64Array,
  step: number,
  values: Float64Array,
  average: number,
  curvatures: Float64Array,
): void {
  for (let row = 0; row < values.length; row++)
    residuals[row]! -= step * curvatures[row]! * (values[row]! - average)
}

/** The least point, with no weight below zero, of the loss's quadratic model: by coordinate descent. */
function newtonTarget(inputs: Input[], fit: LogisticFit) {
  const { curvatures } = fit
  const residuals = fit.residuals.slice()
  const weights = [...fit.weights]
  const ones = new Float64Array(residuals.length).fill(1)
  const mass = dot(curvatures, ones)
  let intercept = fit.intercept + dot(residuals, ones) / mass
  addScaled(residuals, fit.intercept - intercept, curvatures)

  // Each input is centred, so that moving its weight leaves the intercept at its best.
  const moments = inputs.map(({ values }) => {
    const average = dot(curvatures, values) / mass
    return { average, spread: spreadOf(values, average, curvatures) }
  })
  for (let sweep = 0, gain = Infinity; sweep < SWEEPS && gain > TOLERANCE * ones.length; sweep++) {
    gain = 0
    inputs.forEach(({ values, centre, stiffness }, k) => {
      const { average, spread } = moments[k]!
      const slope = dot(residuals, values) - stiffness * (weights[k]! - centre)
      const step = Math.max(slope / (spread + stiffness), -weights[k]!)
      if (step === 0) return
      weights[k]! += step
      intercept -= step * average
      gain += step * slope
      takeStep(residuals, step, values, average, curvatures)
    })
  }
  return { weights, intercept }
}

/** Logistic regression with weights of zero or more. `start` may lack the weights of the last inputs. */
export function fitLogistic(
  inputs: Input[],
  labels: Labels,
  start: { weights: number[]; intercept: number } = { weights: [], intercept: 0 },
): LogisticFit {
  let fit = evaluate(
    inputs,
    labels,
    inputs.map((_, k) => start.weights[k] ?? 0),
    start.intercept,
  )
  for (let step = 0; step < NEWTON_STEPS; step++) {
    const from = fit
    const target = newtonTarget(inputs, from)
    for (let share = 1; fit === from && share > 1e-3; share /= 2) {
      const weights = from.weights.map((weight, k) => weight + share * (target.weights[k]! - weight))
      const tried = evaluate(
        inputs,
        labels,
        weights,
        from.intercept + share * (target.intercept - from.intercept),
      )
      if (tried.loss <= from.loss) fit = tried
    }
    if (from.loss - fit.loss < TOLERANCE * labels.length) break
  }
  return fit
}
