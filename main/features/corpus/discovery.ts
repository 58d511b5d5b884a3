import type { Project } from '../../core/project'
import { addRun, listRuns, retireRun } from '../../core/runs'
import { type PatternScore, suggestPatterns } from '../../engine/corpus/discovery'
import { patternKey } from '../../engine/paraphrase/items'
import { projectLexicon } from '../light-verbs/lexicon/lexicon'
import { corpusVersion, readTripleCounts } from './counts'

const KIND = 'pattern-discovery'
const SUGGESTIONS = 200

/** Looks for unlisted light verbs, and keeps the result in place of the last one. */
export async function discoverPatterns(project: Project): Promise<PatternScore[]> {
  const dataVersion = String(corpusVersion(project))
  const result = suggestPatterns(readTripleCounts(project), projectLexicon(project), SUGGESTIONS)
  await addRun(project, { kind: KIND, settings: {}, dataVersion }, (run) => ({
    result,
    onPublish() {
      for (const { id } of listRuns(project, KIND)) if (id !== run) retireRun(project, id)
    },
  }))
  return result
}

/** Null before the first search. */
export function latestSuggestions(project: Project) {
  const [run] = listRuns<unknown, PatternScore[]>(project, KIND, 1)
  if (!run) return null
  const { patterns } = projectLexicon(project)
  return {
    isStale: run.dataVersion !== String(corpusVersion(project)),
    rows: run.result.map((row) => ({ ...row, isListed: patterns.has(patternKey(row)) })),
  }
}
