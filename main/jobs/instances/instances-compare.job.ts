import { COMPARED_NAMES, type ComparedName } from '../../engine/classify/comparison'
import { PAPER_METHODS } from '../../engine/classify/methods'
import { standingsIn } from '../../project/instances/current'
import { COMPARISON_RUN } from '../../project/instances/evaluations'
import { allInstances, toInstance } from '../../project/instances/stored'
import { testKeys } from '../../project/instances/test-set'
import { thesaurusOf } from '../../project/instances/thesaurus'
import { dataVersion } from '../../project/instances/versions'
import { withProject } from '../../project/open'
import type { Project } from '../../project/project'
import { addRun } from '../../project/runs'
import { compareMethods } from '../classify/compare-methods'
import { defineJob } from '../job'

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
