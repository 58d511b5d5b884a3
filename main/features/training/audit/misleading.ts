// Misleading instances in the paper's sense, chosen on the target's labels outside the test set.

import type { ReportProgress } from '../../../core/operation'
import type { Project } from '../../../core/project'
import { isMisleading, type LeavingOut, refitCount } from '../../../engine/classify/misleading'
import { range, sum } from '../../../engine/collections'
import { UserError } from '../../../engine/user-error'
import { runWords } from '../classify/run-words'
import { keepOutOfTests } from '../data/roles'
import { thesaurusOf } from '../data/thesaurus'
import { projectWords } from '../models/problems'
import { overviewOf } from '../overview'
import {
  type AnswerChange,
  MISLEADING,
  MISLEADING_RUN,
  type MisleadingSearch,
  planOf,
  saveRemarks,
} from './remarks'

/** What has to be done before misleading instances can be sought, if anything has. */
export function searchNeeds(project: Project): keyof typeof NEEDS | null {
  const { source, target, test } = overviewOf(project).roles
  if (target.size === 0 || source.labelled === 0) return 'target'
  if (test.size === 0) return 'test'
  return target.labelled === 0 ? 'labels' : null
}

const NEEDS = {
  target: [
    'misleading instances are chosen on labelled target instances outside the test set, and there are none; add some under a domain of their own, and choose it as the target',
    '誤誘導する事例は、テストセット以外のターゲットのラベルで選びますが、その事例がありません。別のドメインとして追加し、ターゲットに選んでください',
  ],
  test: [
    'lock a test set first, with `mekiki instances lock`: the labels that choose misleading instances cannot also show whether removing them helped',
    '先にテストセットを固定してください。誤誘導する事例を選んだラベルでは、除外の効果を測れません',
  ],
  labels: [
    'no target instance outside the test set has a label; label some, as the test labels must not choose what they will score',
    'テストセット以外のターゲットにラベルがありません。テストセットのラベルは選別に使えないため、ほかの事例にラベルを付けてください',
  ],
} as const

export async function seekMisleading(
  project: Project,
  settings: Pick<LeavingOut, 'classifier' | 'all'>,
  report: ReportProgress,
) {
  const need = searchNeeds(project)
  if (need) throw new UserError(NEEDS[need][0], NEEDS[need][1])
  const plan = planOf(project, MISLEADING_RUN, 0)
  const words = projectWords(project).flatMap(({ instances, keys, split }) => {
    const [examples, targets] = [split.cleaned, split.labelledTarget].map((side) =>
      side.filter(({ weight }) => weight > 0),
    )
    if (!examples?.length || !targets?.length) return []
    return {
      instances,
      keys,
      plan: { examples, targets, ...settings },
      steps: range(refitCount({ examples, ...settings })),
    }
  })
  const refits = await runWords('misleading', words, thesaurusOf(project), report)
  const remarks = words.flatMap(({ keys }, word) =>
    refits[word]!.filter(isMisleading).map(({ row, gain, changes }) => ({
      figure: MISLEADING,
      key: keys[row]!,
      degree: gain,
      changes: JSON.stringify(
        changes.map(({ row: target, ...change }): AnswerChange => ({ key: keys[target]!, ...change })),
      ),
    })),
  )
  const choosers = words.flatMap(({ keys, plan: { targets } }) => targets.map(({ row }) => keys[row]!))
  const result: MisleadingSearch = {
    size: sum(words.map(({ plan: { examples } }) => examples.length)),
    refitted: sum(words.map(({ steps }) => steps.length)),
    scored: choosers.length,
  }
  keepOutOfTests(project, choosers)
  await saveRemarks(
    project,
    plan,
    remarks.sort((a, b) => b.degree - a.degree),
    result,
  )
}
