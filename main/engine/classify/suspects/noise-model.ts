// How labels come to be wrong. An instance has a true class, whose chances are a model's answers once they are
// calibrated, and that class then turns into the label at a rate of its own.
import { minimise } from '../../algebra/minimise'
import { rowOf, sigmoid, softmax } from '../../algebra/vectors'
import { range, sum } from '../../collections'
import type { ClassChances } from '../learners/learner'

/** The answers of a model that did not see the rows, beside the rows' labels. */
export interface HeldOut {
  /** Log probabilities, up to a constant for each row: `classCount` of them, row after row. */
  logits: Float64Array
  classes: Int32Array
  classCount: number
  /** Where the rows are a sample, the labels of the whole set, which tell the labels' shares better. */
  allClasses?: Int32Array
}

export interface NoiseModel {
  /** The chances of the true classes are softmax(power × logits + offsets). */
  power: number
  offsets: Float64Array
  /** At `label × classCount + truth`, the chance that an instance of that true class is given that label. */
  flips: Float64Array
  /** The share of the labels' entropy that the model explains. At 0 it knows only how common each label is. */
  skill: number
  /** The same gain in nats, over all the rows. A few can come about by luck. */
  gain: number
}

/** What is believed beforehand. The spreads are in log odds, or for the power in its logarithm. */
const USUAL_RATE = 0.07
const USUAL_POWER = 1.5
const SPREAD = { power: 1, offset: 1, rate: 0.5 }
/** With more classes than this each has few rows, and a loose offset would follow their noise. */
const LOOSE_OFFSETS = 16
/** The rates of classes and pairs have Student's t as their prior, since one of them may lie far from the rest. */
const DEGREES_OF_FREEDOM = 2
/** The evidence, in nats, at which separate rates are as likely as a shared one. More classes fit more by luck. */
const evidenceNeeded = (classCount: number) => 1 + 1.5 * classCount
/** Below this skill, what looks like wrong labels is largely the model's own bias. */
const FULL_SKILL = 0.35
/** In nats. */
const TOLERANCE = 0.02
/** A few numbers need no more rows than this. */
const MOST_ROWS = 25_000

/** From 0 to 1: how far the model can tell wrong labels from its own mistakes. */
export const trustIn = ({ skill }: NoiseModel) => Math.min(1, Math.max(0, skill) / FULL_SKILL) ** 2

/** The calibration and the rates of wrong labels that are likeliest, given the labels. */
export function fitNoise(heldOut: HeldOut, { hasOneRate = false } = {}): NoiseModel {
  const likelihood = new Likelihood(sampleOf(heldOut))
  const shared = likelihood.fit('shared')
  if (hasOneRate) return likelihood.modelAt(shared.point)
  const separate = likelihood.fit('separate', shared.point)
  const evidence = trustIn(likelihood.modelAt(shared.point)) * (shared.value - separate.value)
  const weight = sigmoid(evidence - evidenceNeeded(heldOut.classCount))
  return likelihood.modelAt(shared.point.map((each, at) => each + weight * (separate.point[at]! - each)))
}

/** The chances of each row's true class, before its label is seen. */
export function trueChances(logits: Float64Array, { power, offsets }: NoiseModel): ClassChances {
  const classCount = offsets.length
  const chances = new Float64Array(logits.length)
  for (let first = 0; first < logits.length; first += classCount) {
    for (let k = 0; k < classCount; k++) chances[first + k] = power * logits[first + k]! + offsets[k]!
    softmax(chances, chances, first, classCount)
  }
  return chances
}

/** Updates the chances of a row's true class, in place, on seeing a label `times` times. */
export function observe(chances: ClassChances, row: number, label: number, model: NoiseModel, times = 1) {
  const classCount = model.offsets.length
  const first = row * classCount
  let total = 0
  for (let k = 0; k < classCount; k++) {
    const flip = model.flips[label * classCount + k]!
    total += chances[first + k]! *= times === 1 ? flip : flip ** times
  }
  for (let k = 0; k < classCount; k++) chances[first + k]! /= total
}

export function countClasses(classes: Int32Array, classCount: number): Float64Array {
  const counts = new Float64Array(classCount)
  for (let row = 0; row < classes.length; row++) counts[classes[row]!]!++
  return counts
}

export function someRows({ logits, classes, classCount }: HeldOut, rows: readonly number[]): HeldOut {
  const chosen = new Float64Array(rows.length * classCount)
  for (const [at, row] of rows.entries()) chosen.set(rowOf(logits, row, classCount), at * classCount)
  return { logits: chosen, classes: Int32Array.from(rows, (row) => classes[row]!), classCount }
}

/** The first of the rows with each key. A model errs alike on all copies of a text, which is one error and not many. */
export function withoutCopies(heldOut: HeldOut, keys: readonly number[]): HeldOut {
  const seen = new Set<number>()
  const firsts = range(keys.length).filter((row) => !seen.has(keys[row]!) && seen.add(keys[row]!))
  return firsts.length === keys.length
    ? heldOut
    : { ...someRows(heldOut, firsts), allClasses: heldOut.allClasses }
}

/** Rows spread evenly over a large set, by the golden ratio, which falls in step with no order of the rows. */
function sampleOf(heldOut: HeldOut): HeldOut {
  const { length } = heldOut.classes
  if (length <= MOST_ROWS) return heldOut
  return someRows(
    heldOut,
    range(MOST_ROWS).map((at) => Math.floor(((at * 0.618033988749895) % 1) * length)),
  )
}

/**
 * A point holds the log of the power, the shared rate, an offset for each class, a rate for each class and a
 * rate for each pair, in that order. Rates are log odds that add up, and all are 0 where the prior is highest.
 */
class Likelihood {
  private readonly counts: Float64Array
  /** The log of each label's share. */
  private readonly shares: Float64Array
  private readonly classRates: number
  private readonly pairRates: number

  constructor(private readonly heldOut: HeldOut) {
    const { classes, classCount, allClasses = classes } = heldOut
    this.counts = countClasses(classes, classCount)
    this.shares = countClasses(allClasses, classCount).map((count) =>
      Math.log((count + 0.5) / (allClasses.length + classCount / 2)),
    )
    this.classRates = 2 + classCount
    this.pairRates = 2 + 2 * classCount
  }

  fit(
    rates: 'shared' | 'separate',
    start: Float64Array = new Float64Array(this.pairRates + this.counts.length ** 2),
  ) {
    const { counts, classRates, pairRates } = this
    const spreads = start.map(() => (rates === 'separate' ? SPREAD.rate : 1e-4))
    const offset = SPREAD.offset * Math.min(1, LOOSE_OFFSETS / counts.length) ** 2
    spreads.fill(offset, 2, classRates).set([SPREAD.power, SPREAD.rate])
    // Every row of a class tells of its calibration, but only the few wrong ones tell of its rates.
    const curvatures = spreads.map((spread, at) => {
      const rows = at < 2 ? this.heldOut.classes.length : counts[(at - 2) % counts.length]!
      const wrong = (0.02 * rows) / (at < pairRates ? 1 : counts.length)
      return spread ** -2 + (at !== 1 && at < classRates ? rows / 4 : wrong)
    })
    const objective = (point: Float64Array, gradient: Float64Array) => {
      let loss = this.lossAt(point, gradient)
      const nu = DEGREES_OF_FREEDOM
      for (let at = 0; at < point.length; at++) {
        const z = point[at]! / spreads[at]!
        loss += at < classRates ? (z * z) / 2 : ((nu + 1) / 2) * Math.log1p((z * z) / nu)
        gradient[at]! += (at < classRates ? z : ((nu + 1) * z) / (nu + z * z)) / spreads[at]!
      }
      return loss
    }
    return minimise(objective, start, curvatures, TOLERANCE)
  }

  modelAt(point: Float64Array): NoiseModel {
    const entropy = -sum(this.counts.map((count, k) => count * this.shares[k]!))
    const gain = entropy - this.lossAt(point, new Float64Array(point.length))
    return { ...this.parametersAt(point), skill: gain / entropy, gain }
  }

  /** The power sharpens only what the model adds to the labels' shares, so at 0 those shares are left. */
  private parametersAt(point: Float64Array) {
    const { shares, classRates, pairRates } = this
    const classCount = shares.length
    const power = USUAL_POWER * Math.exp(point[0]!)
    const usual = Math.log(USUAL_RATE / (1 - USUAL_RATE) / (classCount - 1)) + point[1]!
    const flips = new Float64Array(classCount ** 2)
    for (let truth = 0; truth < classCount; truth++) {
      let total = 0
      for (let at = truth; at < flips.length; at += classCount) {
        const isKept = at === truth * classCount + truth
        total += flips[at] = isKept
          ? 1
          : Math.exp(usual + point[classRates + truth]! + point[pairRates + at]!)
      }
      for (let at = truth; at < flips.length; at += classCount) flips[at]! /= total
    }
    return { power, offsets: shares.map((share, k) => (1 - power) * share + point[2 + k]!), flips }
  }

  /** The negative log likelihood of the labels. Its gradient is added to `gradient`. */
  private lossAt(point: Float64Array, gradient: Float64Array): number {
    const { shares, classRates, pairRates } = this
    const { logits, classes, classCount } = this.heldOut
    const { power, offsets, flips } = this.parametersAt(point)
    const chances = new Float64Array(classCount)
    // How many rows are expected to have each label and true class.
    const expected = new Float64Array(flips.length)
    let loss = 0
    for (let row = 0; row < classes.length; row++) {
      const first = row * classCount
      const label = classes[row]! * classCount
      for (let k = 0; k < classCount; k++) chances[k] = power * logits[first + k]! + offsets[k]!
      softmax(chances, chances, 0, classCount)
      let total = 0
      for (let k = 0; k < classCount; k++) total += chances[k]! * flips[label + k]!
      loss -= Math.log(total)
      for (let k = 0; k < classCount; k++) {
        const after = (chances[k]! * flips[label + k]!) / total
        expected[label + k]! += after
        gradient[2 + k]! += chances[k]! - after
        gradient[0]! += power * (chances[k]! - after) * (logits[first + k]! - shares[k]!)
      }
    }
    for (let truth = 0; truth < classCount; truth++) {
      let total = 0
      for (let at = truth; at < flips.length; at += classCount) total += expected[at]!
      for (let at = truth; at < flips.length; at += classCount) {
        const slope = at === truth * classCount + truth ? 0 : total * flips[at]! - expected[at]!
        gradient[1]! += slope
        gradient[classRates + truth]! += slope
        gradient[pairRates + at]! += slope
      }
    }
    return loss
  }
}
