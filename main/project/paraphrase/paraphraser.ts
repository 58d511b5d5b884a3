import { Paraphraser } from '../../engine/paraphrase/rewriting/paraphraser'
import { rewritingResources } from '../../formats/paraphraser'
import type { Project } from '../project'
import { projectLexicon } from './lexicon'
import { projectJudge } from './model'

/** Uses the project's lexicon edits and its judgments as they stand now. */
export const projectParaphraser = (project: Project) =>
  new Paraphraser(rewritingResources(projectLexicon(project)), projectJudge(project))
