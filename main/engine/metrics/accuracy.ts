import { mean, sum } from '../collections'
import { bootstrapInterval, type Interval, type PairedTest } from './resampling'

const Z_95 = 1.959964
const SIGNIFICANCE = 0.05

/** Wilson's interval for a share. Unlike a bootstrap's, it keeps its width when a few answers are all right. */
export function wilsonInterval(right: number, total: number): Interval {
  const centre = right + Z_95 ** 2 / 2
  const reach = Z_95 * Math.sqrt((right * (total - right)) / total + Z_95 ** 2 / 4)
  const bound = (value: number) => Math.min(1, Math.max(0, value / (total + Z_95 ** 2)))
  return { low: bound(centre - reach), high: bound(centre + reach) }
}

/** McNemar's exact test, two-sided: the chance of so uneven a split if winning and losing were equally likely. */
export function signTest(won: number, lost: number): number {
  const total = won + lost
  // In logarithms, since 2 to the power of a large total overflows.
  let logChance = -total * Math.LN2
  let tail = 0
  for (let count = 0; count <= Math.min(won, lost); count++) {
    tail += Math.exp(logChance)
    logChance += Math.log((total - count) / (count + 1))
  }
  return Math.min(1, 2 * tail)
}

export interface SystemScore {
  accuracy: number
  interval: Interval
  /** Null for the baseline itself. */
  change: (PairedTest & { won: number; lost: number; verdict: 'gain' | 'loss' | 'none' }) | null
}

/** Scores a system from 1 for each right answer and 0 for each wrong one, against a baseline on the same items. */
export function scoreSystem(right: number[], baseline: number[] | null, seed: number): SystemScore {
  const score = { accuracy: mean(right), interval: wilsonInterval(sum(right), right.length) }
  if (!baseline) return { ...score, change: null }
  const changes = right.map((isRight, at) => isRight - baseline[at]!)
  const won = changes.filter((change) => change > 0).length
  const lost = changes.filter((change) => change < 0).length
  const p = signTest(won, lost)
  const interval = bootstrapInterval(changes, mean, { seed })
  const verdict = p >= SIGNIFICANCE ? 'none' : won > lost ? 'gain' : 'loss'
  return { ...score, change: { difference: mean(changes), interval, p, won, lost, verdict } }
}
