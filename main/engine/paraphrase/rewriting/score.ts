import { getOrCreate } from '../../collections'
import { isFromAnswers, type Verdict } from '../judge/verdict'
import type { Traits } from './traits'

/** What each trait adds to the log odds that a rewrite is right. */
export type Weights = ReadonlyMap<string, number>

/** A rewrite that someone has called right or wrong. */
export interface LabelledTraits {
  traits: Traits
  isRight: boolean
}

/** The shipped weights were fitted on forms that the lexicon trusts at least this much. */
const TRUSTED_FORM = 0.75
const SWEEPS = 60

const sigmoid = (logOdds: number) => 1 / (1 + Math.exp(-logOdds))

/** The log odds that the traits add, or those whose names start in one way. */
function weigh(traits: Traits, weights: Weights, prefix = ''): number {
  let logOdds = 0
  for (const [name, value] of traits) if (name.startsWith(prefix)) logOdds += value * (weights.get(name) ?? 0)
  return logOdds
}

export const chanceOf = (traits: Traits, weights: Weights) => sigmoid(weigh(traits, weights))

/** The chance that the rewritten sentence is right, given what the judge says of its form. */
export function scoreOf(traits: Traits, weights: Weights, { score, reason }: Verdict): number {
  // A project that has accepted the phrase knows better than the shipped doubts about it.
  const overruled = isFromAnswers(reason) ? Math.min(0, weigh(traits, weights, 'phrase')) : 0
  return sigmoid(weigh(traits, weights) - overruled) * Math.min(1, score / TRUSTED_FORM)
}

/**
 * Logistic regression by coordinate descent. Each weight has a Gaussian prior around its value in `start`;
 * one of variance 0 stays there.
 */
export function fitWeights(
  examples: readonly LabelledTraits[],
  varianceOf: (name: string) => number,
  start: Weights = new Map(),
): Weights {
  const columns = new Map<string, [row: number, value: number][]>()
  examples.forEach(({ traits }, row) => {
    for (const [name, value] of traits) {
      if (varianceOf(name) > 0) getOrCreate(columns, name, () => []).push([row, value])
    }
  })
  const weights = new Map(start)
  const logOdds = examples.map(({ traits }) => weigh(traits, start))
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    for (const [name, column] of columns) {
      const weight = weights.get(name) ?? 0
      let curvature = 1 / varianceOf(name)
      let slope = curvature * (weight - (start.get(name) ?? 0))
      for (const [row, value] of column) {
        const chance = sigmoid(logOdds[row]!)
        slope += value * (chance - Number(examples[row]!.isRight))
        curvature += value * value * chance * (1 - chance)
      }
      // Far from the answer the curvature is too flat to trust.
      const step = Math.max(-1, Math.min(1, -slope / curvature))
      weights.set(name, weight + step)
      for (const [row, value] of column) logOdds[row]! += step * value
    }
  }
  return weights
}
