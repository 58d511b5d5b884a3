import { kindVersion } from '../log/items'
import type { Project } from '../project'
import { chosenDomains } from './domains'
import { DECISION_KIND, LABEL_KIND } from './keys'
import { filesVersion } from './stored'
import { testKeys } from './test-set'
import { thesaurusVersion } from './thesaurus'

/** Changes with the instances, the thesaurus, the choice of domains or the test set. */
export const basisVersion = (project: Project) =>
  JSON.stringify([
    filesVersion(project),
    thesaurusVersion(project),
    chosenDomains(project),
    testKeys(project).size,
  ])

/** Changes with those, and with every decision or label. A run that recorded another is stale. */
export const dataVersion = (project: Project) =>
  `${basisVersion(project)} ${kindVersion(project, DECISION_KIND)} ${kindVersion(project, LABEL_KIND)}`
