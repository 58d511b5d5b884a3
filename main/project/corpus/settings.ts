import { createHash } from 'node:crypto'
import type { ScanSettings } from '../../engine/corpus/scanner'
import { lexiconVersion, projectForms, projectLexicon } from '../paraphrase/lexicon'
import { cached, type Project } from '../project'
import { listSources } from './sources'

export const scanSettings = (project: Project): ScanSettings => ({
  lexicon: projectLexicon(project),
  forms: projectForms(project).map(({ form }) => form),
})

/** Changes with what a scan looks for, and not with what a pattern is taken to mean. */
export const scanVersion = cached((project) => {
  const { lexicon, forms } = scanSettings(project)
  const sought = [[...lexicon.patterns.keys()].sort(), [...lexicon.verbs], forms]
  return createHash('sha256').update(JSON.stringify(sought)).digest('hex').slice(0, 16)
}, lexiconVersion)

/** The sources in which a scan would now find something else. */
export const staleSources = (project: Project) =>
  listSources(project).filter(({ lexicon }) => lexicon !== scanVersion(project))
