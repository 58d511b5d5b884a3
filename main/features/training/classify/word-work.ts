// What a thread can be asked to do with one word's instances. The work comes in steps, which threads can share;
// work that cannot be divided has the one step `undefined`.
import { type ExaminationPlan, examine } from '../../../engine/audit/examine'
import { scorePair } from '../../../engine/classify/comparison'
import { examplesOf, type Instance, type Thesaurus } from '../../../engine/classify/instance'
import { type MethodName, METHODS, predictBy, weigherOf } from '../../../engine/classify/methods'
import { leaveOneOut } from '../../../engine/classify/misleading'
import type { Problem } from '../../../engine/classify/problem'
import { findSuspects } from '../../../engine/classify/suspects/find-suspects'
import { range } from '../../../engine/collections'
import { answerTests, scoreCurvePoint } from '../models/systems'
import { analyseWord, checkWord, predictTarget } from '../models/word-steps'
import { loadProblem } from './load-problem'

/** For files, where the target follows the source. */
interface Plan {
  sourceCount: number
  seed: number
  method: MethodName
}

/** Tells how much of a step is done, from 0 to 1. */
export type Advance = (fraction: number) => void

function sidesOf({ instances }: Problem, sourceCount: number) {
  const labelled = examplesOf(instances)
  return {
    examples: labelled.filter(({ row }) => row < sourceCount),
    targets: labelled.filter(({ row }) => row >= sourceCount),
    targetRows: range(instances.length).slice(sourceCount),
  }
}

/** Each prepares what its steps have in common, and gives the function that takes one step. */
const work = {
  predict:
    (problem: Problem, { sourceCount, seed, method }: Plan) =>
    () => {
      const { examples, targetRows } = sidesOf(problem, sourceCount)
      return predictBy(method, problem, examples, targetRows, seed).map(
        ({ probabilities }) => probabilities[0]!,
      )
    },

  suspects:
    (problem: Problem, { sourceCount, seed, jobSize }: Plan & { jobSize: number }) =>
    (_: undefined, onProgress: Advance) => {
      const { examples, targetRows } = sidesOf(problem, sourceCount)
      const { suspects, reliability } = findSuspects(problem, examples, {
        targetRows,
        seed,
        jobSize,
        onProgress,
      })
      const idsOf = (rows: number[]) => rows.map((row) => problem.instances[row]!.id)
      return {
        suspects: suspects.map((suspect) => ({ ...suspect, conflicts: idsOf(suspect.conflicts) })),
        reliability,
      }
    },

  gains(problem: Problem, { sourceCount, seed, method, all }: Plan & { all?: boolean }) {
    const { examples, targets, targetRows } = sidesOf(problem, sourceCount)
    const weighted = weigherOf(problem, examples, targetRows, seed)(method)
    return leaveOneOut(problem, { examples: weighted, targets, classifier: METHODS[method].classifier, all })
  },

  misleading: leaveOneOut,
  audit: (problem: Problem, plan: ExaminationPlan) => () => examine(problem, plan),

  compare: scorePair,
  analyse: analyseWord,
  check: checkWord,
  evaluate: answerTests,
  curve: scoreCurvePoint,
  predictTarget,
}

export type WorkName = keyof typeof work
type PlanOf<Name extends WorkName> = Parameters<(typeof work)[Name]>[1]
type StepOf<Name extends WorkName> = Parameters<ReturnType<(typeof work)[Name]>>[0]
export type ResultOf<Name extends WorkName> = ReturnType<ReturnType<(typeof work)[Name]>>

const WORD_WORK: {
  [Name in WorkName]: (
    problem: Problem,
    plan: PlanOf<Name>,
  ) => (step: StepOf<Name>, advance: Advance) => ResultOf<Name>
} = work

export interface WordWork<Name extends WorkName> {
  instances: readonly Instance[]
  plan: PlanOf<Name>
  /** They are begun in this order, so the longest should come first. */
  steps: readonly StepOf<Name>[]
}

/** One thread's turn at a word. Both arrays are shared with every other thread. */
export interface Shift<Name extends WorkName> extends WordWork<Name> {
  name: Name
  /** Its one number is how many of the word's steps have been begun. */
  begun: Int32Array
  /** Its one number is how many steps this shift has done, with the fraction of the one in hand. */
  done: Float64Array
}

/** Takes steps until the word has none left, and gives their results by position. */
export async function takeSteps<Name extends WorkName>(
  { name, instances, plan, steps, begun, done }: Shift<Name>,
  thesaurus: Thesaurus | undefined,
  onAdvance?: () => void,
): Promise<Map<number, ResultOf<Name>>> {
  const problem = await loadProblem(instances, thesaurus)
  const results = new Map<number, ResultOf<Name>>()
  const advance = (fraction: number) => {
    done[0] = results.size + fraction
    onAdvance?.()
  }
  let take: ReturnType<(typeof WORD_WORK)[Name]> | undefined
  for (let at = Atomics.add(begun, 0, 1); at < steps.length; at = Atomics.add(begun, 0, 1)) {
    take ??= WORD_WORK[name](problem, plan) as NonNullable<typeof take>
    results.set(at, take(steps[at]!, advance))
    advance(0)
  }
  return results
}
