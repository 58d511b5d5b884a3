// Labels are taken to be right, except for a share that was changed to any other label alike.
import { sum } from '../../collections'
import type { Answers } from '../learners/task'

const PRIOR_RATE = 0.08
const PRIOR_ROWS = 100
const ROUNDS = 10
/** Past a half, a label would count as evidence against itself. */
const MAX_RATE = 0.4

/** How many times likelier a label is when it is the true one than when another is. */
export const labelOdds = (rate: number, classCount: number) => ((1 - rate) * (classCount - 1)) / rate

/** The chance that a label is wrong, given the chance of its class before the label was seen. */
export const chanceWrong = (chance: number, odds: number) => (1 - chance) / (1 - chance + odds * chance)

/** The share of wrong labels that best explains the given classes, by EM. */
export function noiseRate(answers: Answers, classes: Int32Array, classCount: number): number {
  const own = Float64Array.from(classes, (label, row) => answers[row * classCount + label]!)
  let rate = PRIOR_RATE
  for (let round = 0; round < ROUNDS; round++) {
    const odds = labelOdds(rate, classCount)
    const wrong = sum(own.map((chance) => chanceWrong(chance, odds)))
    rate = Math.min(MAX_RATE, (wrong + PRIOR_RATE * PRIOR_ROWS) / (own.length + PRIOR_ROWS))
  }
  return rate
}

/** Updates the chances of each class, in place, on seeing one more label. */
export function observe(chances: Float64Array, label: number, odds: number): void {
  const total = 1 + (odds - 1) * chances[label]!
  chances[label]! *= odds
  for (let k = 0; k < chances.length; k++) chances[k]! /= total
}
