import type { Project } from '../../../core/project'
import { UserError } from '../../../engine/user-error'
import { loadProblem } from '../classify/load-problem'
import { thesaurusOf } from '../data/thesaurus'
import { withOutputs } from '../own-models/store'
import { instancesByWord, type PlacedInstance, splitOf, statesIn } from '../state'

export const problemOf = (project: Project, instances: readonly PlacedInstance[]) =>
  loadProblem(withOutputs(project, instances), thesaurusOf(project))

/** The project's words as `runWords` takes them, with the decisions as they stand now. */
export function projectWords(project: Project) {
  const stateOf = statesIn(project)
  const words = Array.from(instancesByWord(project), ([word, placed]) => ({
    word,
    keys: placed.map(({ key }) => key),
    instances: withOutputs(project, placed),
    split: splitOf(placed, stateOf),
  }))
  if (words.length === 0)
    throw new UserError('the project has no instances yet', '事例がまだ追加されていません')
  return words
}
