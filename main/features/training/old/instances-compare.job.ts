import { defineJob } from '../../../core/job'
import { withProject } from '../../../core/open'
import type { Project } from '../../../core/project'
import { addRun } from '../../../core/runs'
import { COMPARED_NAMES, type ComparedName } from '../../../engine/classify/comparison'
import { PAPER_METHODS } from '../../../engine/classify/methods'
import { compareMethods } from '../classify/compare-methods'
import { allInstances, toInstance } from '../data/instances'
import { testKeys } from '../data/roles'
import { thesaurusOf } from '../data/thesaurus'
import { COMPARISON_RUN } from '../models/evaluations'
import { dataVersion, standingsIn } from '../state'

/** Every domain takes its turn as the source, so the test set is left out altogether. */
function comparedInstances(project: Project) {
  const locked = testKeys(project)
  const standingOf = standingsIn(project)
  return allInstances(project).flatMap((instance) => {
    const { label, weight } = standingOf(instance)
    return label === null || weight === 0 || locked.has(instance.key)
      ? []
      : { ...toInstance(instance), label }
  })
}

/** The paper's table over the project's words and pairs of domains, with the labels as they stand. */
export default defineJob({
  name: 'instances-compare',
  title: { en: 'Compare the methods', ja: '手法の比較' },
  run: ({ project: path, variants, seed }: { project: string; variants: boolean; seed: number }, report) =>
    withProject(path, async (project) => {
      const methods: ComparedName[] = variants ? COMPARED_NAMES : [...PAPER_METHODS, 'default']
      const plan = { kind: COMPARISON_RUN, settings: { methods }, seed, dataVersion: dataVersion(project) }
      const settings = { methods, seed, thesaurus: thesaurusOf(project) }
      const result = await compareMethods(comparedInstances(project), settings, report)
      await addRun(project, plan, () => ({ result }))
      return result
    }),
})
