import type { ReportProgress } from '../../../core/operation'
import type { Project } from '../../../core/project'
import type { Example } from '../../../engine/classify/instance'
import { type Classifier, predict } from '../../../engine/classify/predict'
import type { Problem } from '../../../engine/classify/problem'
import { sum } from '../../../engine/collections'
import { type Localized, UserError } from '../../../engine/user-error'
import { loadProblem } from '../classify/load-problem'
import { toInstance } from '../data/instances'
import { thesaurusOf } from '../data/thesaurus'
import { canLearnFrom, instancesByWord, type PlacedInstance, type Split, splitOf, statesIn } from '../state'

/** One word of a project, ready to learn from. */
export interface WordTask {
  word: string
  instances: PlacedInstance[]
  problem: Problem
  split: Split
  /** Tells how much of this word is done, from 0 to 1. */
  advance: (fraction: number) => void
}

export const problemOf = (project: Project, instances: readonly PlacedInstance[]) =>
  loadProblem(instances.map(toInstance), thesaurusOf(project))

/** The project's words one at a time, with the decisions as they stood when the first was asked for. */
export async function* wordTasks(
  project: Project,
  stage: Localized,
  report: ReportProgress,
): AsyncGenerator<WordTask> {
  const stateOf = statesIn(project)
  const words = Array.from(instancesByWord(project), ([word, instances]) => ({
    word,
    instances,
    split: splitOf(instances, stateOf),
  }))
  if (words.length === 0)
    throw new UserError('the project has no instances yet', '事例がまだ追加されていません')
  const total = sum(words.map(({ instances }) => instances.length))
  let done = 0
  for (const task of words) {
    const advance = (fraction: number) =>
      report({ stage, fraction: (done + fraction * task.instances.length) / total })
    advance(0)
    yield { ...task, advance, problem: await problemOf(project, task.instances) }
    done += task.instances.length
  }
}

/** All that may be learned from: the cleaned source, and the target's labels outside the test set. */
export const everyExample = ({ cleaned, taught }: Split) => [...cleaned, ...taught]

/** The prediction for each of the rows, by row; none if there is nothing to learn from. */
export function predictRows(
  problem: Problem,
  examples: readonly Example[],
  rows: readonly number[],
  classifier?: Classifier,
) {
  const predictions =
    rows.length > 0 && canLearnFrom(examples) ? predict(problem, examples, rows, classifier) : []
  return new Map(predictions.map(({ row, probabilities }) => [row, probabilities[0]!]))
}
