// What a thread can be asked to do with one word's instances. Where there is a target, it follows the source.
import { type CellPlan, scoreCells } from '../../../engine/classify/comparison'
import { examplesOf } from '../../../engine/classify/examples'
import { type MethodName, METHODS, predictBy, weigherOf } from '../../../engine/classify/methods'
import { leaveOneOut } from '../../../engine/classify/misleading'
import type { Problem } from '../../../engine/classify/problem'
import { findSuspects } from '../../../engine/classify/suspects'
import { range, sum } from '../../../engine/collections'

interface Plan {
  sourceCount: number
  seed: number
}

function sidesOf({ instances }: Problem, sourceCount: number) {
  const labelled = examplesOf(instances)
  return {
    examples: labelled.filter(({ row }) => row < sourceCount),
    targets: labelled.filter(({ row }) => row >= sourceCount),
    targetRows: range(instances.length).slice(sourceCount),
  }
}

const work = {
  predict(problem: Problem, { sourceCount, seed, method }: Plan & { method: MethodName }) {
    const { examples, targetRows } = sidesOf(problem, sourceCount)
    return predictBy(method, problem, examples, targetRows, seed).map(
      ({ probabilities }) => probabilities[0]!,
    )
  },

  suspects(problem: Problem, { sourceCount, seed }: Plan, onProgress?: (fraction: number) => void) {
    const { examples, targetRows } = sidesOf(problem, sourceCount)
    return findSuspects(problem, examples, { targetRows, seed, onProgress })
  },

  /** Only of some positions, so that one word can be shared among threads. */
  gains(
    problem: Problem,
    { sourceCount, seed, method, positions }: Plan & { method: MethodName; positions: number[] },
  ) {
    const { examples, targets, targetRows } = sidesOf(problem, sourceCount)
    const weighted = weigherOf(problem, examples, targetRows, seed)(method)
    const changesWithout = leaveOneOut(problem, weighted, targets, METHODS[method].classifier)
    return positions.map((position) => sum(changesWithout(position)))
  },

  compare: (problem: Problem, plan: CellPlan) => scoreCells(problem, plan),
}

export type WorkName = keyof typeof work
export type PlanOf<Name extends WorkName> = Parameters<(typeof work)[Name]>[1]
export type ResultOf<Name extends WorkName> = ReturnType<(typeof work)[Name]>

export const WORD_WORK: {
  [Name in WorkName]: (
    problem: Problem,
    plan: PlanOf<Name>,
    onProgress?: (fraction: number) => void,
  ) => ResultOf<Name>
} = work
