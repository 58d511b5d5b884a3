import type { Project } from '../../core/project'
import { addRun, listRuns, retireEarlierRuns } from '../../core/runs'
import { type PatternScore, suggestPatterns } from '../../engine/corpus/discovery'
import { patternKey } from '../../engine/paraphrase/items'
import { projectLexicon } from '../light-verbs/lexicon/lexicon'
import { corpusRevision, readTripleCounts } from './counts'

const KIND = 'pattern-discovery'
const SUGGESTIONS = 200

/** Looks for unlisted light verbs, and keeps the result in place of the last one. */
export async function discoverPatterns(project: Project): Promise<PatternScore[]> {
  const dataVersion = String(corpusRevision(project))
  const result = suggestPatterns(readTripleCounts(project), projectLexicon(project), SUGGESTIONS)
  await addRun(project, { kind: KIND, settings: {}, dataVersion }, (run) => ({
    result,
    onPublish: () => retireEarlierRuns(project, KIND, run),
  }))
  return result
}

/** Null before the first search. */
export function latestSuggestions(project: Project) {
  const [run] = listRuns<unknown, PatternScore[]>(project, KIND, 1)
  if (!run) return null
  const { patterns } = projectLexicon(project)
  return {
    isStale: run.dataVersion !== String(corpusRevision(project)),
    rows: run.result.map((row) => ({ ...row, isListed: patterns.has(patternKey(row)) })),
  }
}
