import { mean, sum } from '../collections'
import { type Interval, type PairedTest, pairedTest } from './resampling'

const Z_95 = 1.959964
const SIGNIFICANCE = 0.05

/** Wilson's interval for a share. Unlike a bootstrap's, it keeps its width when a few answers are all right. */
export function wilsonInterval(right: number, total: number): Interval {
  const centre = right + Z_95 ** 2 / 2
  const reach = Z_95 * Math.sqrt((right * (total - right)) / total + Z_95 ** 2 / 4)
  const bound = (value: number) => Math.min(1, Math.max(0, value / (total + Z_95 ** 2)))
  return { low: bound(centre - reach), high: bound(centre + reach) }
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
  const pairs = right.map((isRight, at) => [baseline[at]!, isRight] as const)
  const test = pairedTest(pairs, mean, { seed })!
  const won = pairs.filter(([before, after]) => after > before).length
  const lost = pairs.filter(([before, after]) => after < before).length
  const verdict = test.p >= SIGNIFICANCE ? 'none' : won > lost ? 'gain' : 'loss'
  return { ...score, change: { ...test, won, lost, verdict } }
}
