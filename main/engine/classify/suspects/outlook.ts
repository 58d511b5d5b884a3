// What a reviewer's answers say of the labels that are left, and what is still to be had by going on.
import { minimise } from '../../algebra/minimise'
import { dot, sigmoid, solveShifted } from '../../algebra/vectors'

/** Checking pays while at least this share of the labels checked is wrong. */
export const WORTHWHILE = 0.1

export interface Outlook {
  /** How many of the labels are expected to be wrong. */
  errors: number
  /** How many labels are worth checking, and how many of those are expected to be wrong. */
  worthChecking: number
  errorsAmongThem: number
}

export function outlookOf(chances: Float64Array): Outlook {
  const outlook = { errors: 0, worthChecking: 0, errorsAmongThem: 0 }
  for (let at = 0; at < chances.length; at++) {
    outlook.errors += chances[at]!
    if (chances[at]! < WORTHWHILE) continue
    outlook.worthChecking++
    outlook.errorsAmongThem += chances[at]!
  }
  return outlook
}

/** A label as a model scored it. Labels of one group, such as a class, may all be wrong more often than it thinks. */
export interface Doubt {
  /** Of its score, by `logOddsOf`. */
  logOdds: number
  /** Counted from 0. */
  group: number
}

export const logOddsOf = (score: number) => Math.log((score + 1e-12) / (1 - score + 1e-12))

/** Prior standard deviations: of the shift in log odds, of the log of their slope, and of a group's own shift. */
const SPREAD = { shift: 0.8, slope: 0.4, group: 0.6 }
/** The slope turns about this, so that mistakes at the head of the queue say little of its tail. */
const PIVOT = -2.5
/** The share of wrong labels that a reviewer lets pass. Without it, one slip would halve the estimate. */
const SLIP = 0.04
/** The normal quantile of a 90% interval. */
const Z = 1.645

/**
 * Corrects a model's chances by a Bayesian logistic regression on the labels that were checked. Those were chosen
 * by their scores, which biases no regression on those same scores. Order within a group never changes.
 */
export class Recalibration {
  /** The shift, the log of the slope, and each group's shift. */
  private readonly point: Float64Array
  private readonly precisions: Float64Array
  private slope = 1

  constructor(
    private readonly checked: readonly (Doubt & { isWrong: boolean })[],
    groupCount: number,
  ) {
    const spreads = new Float64Array(2 + groupCount).fill(SPREAD.group)
    spreads.set([SPREAD.shift, SPREAD.slope])
    this.precisions = spreads.map((spread) => spread ** -2)
    this.point = new Float64Array(spreads.length)
    const curvatures = this.precisions.slice()
    for (const doubt of checked) this.addSlopes(curvatures, { ...doubt, logOdds: PIVOT + 4 }, 0.1)
    const objective = (point: Float64Array, gradient: Float64Array) => {
      this.moveTo(point)
      gradient.set(point.map((each, at) => each * this.precisions[at]!))
      let loss = dot(point, gradient) / 2
      for (const doubt of checked) {
        const chance = this.chanceOf(doubt)
        const answered = doubt.isWrong ? (1 - SLIP) * chance : 1 - (1 - SLIP) * chance
        loss -= Math.log(Math.max(1e-300, answered))
        this.addSlopes(gradient, doubt, (1 - chance) * (doubt.isWrong ? -1 : (1 - answered) / answered))
      }
      return loss
    }
    this.moveTo(minimise(objective, this.point.slice(), curvatures, 1e-4).point)
  }

  chanceOf({ logOdds, group }: Doubt): number {
    return sigmoid(PIVOT + this.slope * (logOdds - PIVOT) + this.point[0]! + this.point[2 + group]!)
  }

  /** The outlook for the labels that are left, with a 90% interval for the number of errors among them. */
  outlookOn(left: readonly Doubt[]): Outlook & { low: number; high: number } {
    const chances = Float64Array.from(left, (doubt) => this.chanceOf(doubt))
    const outlook = outlookOf(chances)
    if (outlook.errors === 0) return { ...outlook, low: 0, high: 0 }
    // The count varies by luck and with the correction, whose own uncertainty comes from Laplace's approximation.
    const slopes = new Float64Array(this.point.length)
    let variance = 0
    for (const [at, doubt] of left.entries()) {
      const own = chances[at]! * (1 - chances[at]!)
      variance += own
      this.addSlopes(slopes, doubt, own)
    }
    const curvature = (vector: Float64Array, product: Float64Array) => this.multiply(vector, product)
    const [solved] = solveShifted(curvature, slopes, [0], { tolerance: 0.01, maxSteps: 20 })
    variance += dot(slopes, solved!)
    // Counts are skewed, so the interval is even on the scale of log(1 + count).
    const centre = 1 + outlook.errors
    const factor = Math.exp((Z * Math.sqrt(variance)) / centre)
    return {
      ...outlook,
      low: Math.max(0, centre / factor - 1),
      high: Math.min(left.length, centre * factor - 1),
    }
  }

  private moveTo(point: Float64Array): void {
    this.point.set(point)
    this.slope = Math.exp(point[1]!)
  }

  /** Adds `factor` times the gradient of a label's corrected log odds. */
  private addSlopes(vector: Float64Array, { logOdds, group }: Doubt, factor: number): void {
    vector[0]! += factor
    vector[1]! += factor * this.slope * (logOdds - PIVOT)
    vector[2 + group]! += factor
  }

  /** By the posterior's precision matrix. */
  private multiply(vector: Float64Array, product: Float64Array): void {
    product.set(vector.map((each, at) => each * this.precisions[at]!))
    for (const doubt of this.checked) {
      const chance = this.chanceOf(doubt)
      const along = vector[0]! + vector[1]! * this.slope * (doubt.logOdds - PIVOT) + vector[2 + doubt.group]!
      this.addSlopes(product, doubt, chance * (1 - chance) * along)
    }
  }
}
