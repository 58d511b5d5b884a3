import type { Project } from '../project'
import type { QueueSource } from '../review/contract'
import { chosenDomains, sideOf } from './domains'
import { currentAnalysis } from './findings'
import { LABEL_KIND } from './keys'
import { orderedQueue } from './ordered-queue'
import { findInstance } from './stored'
import { testKeys } from './test-set'

function unlabelledTestKeys(project: Project): string[] {
  const domains = chosenDomains(project)
  return [...testKeys(project)].filter((key) => {
    const instance = findInstance(project, key)
    return instance?.given === null && sideOf(instance, domains) === 'target'
  })
}

const mostUsefulKeys = (project: Project) =>
  project
    .all<{ key: string }>(
      'SELECT key FROM instance_findings WHERE run = ? AND usefulness NOTNULL ORDER BY usefulness DESC, key',
      currentAnalysis(project)?.id,
    )
    .map(({ key }) => key)

/**
 * Target instances that came without a label. `labelling:test` is the test set, blind and in random order;
 * `labelling:useful` is the rest, the most useful first. Either may end in `:WORD`.
 */
export default {
  name: 'labelling',
  open: (project, argument) => ({
    ...orderedQueue(project, LABEL_KIND, argument, (part) =>
      (part === 'test' ? unlabelledTestKeys : mostUsefulKeys)(project),
    ),
    blind: argument.split(':')[0] === 'test',
  }),
} satisfies QueueSource
