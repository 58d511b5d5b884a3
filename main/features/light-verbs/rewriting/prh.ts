import type { Project } from '../../../core/project'
import { WorkerPool } from '../../../core/threads'
import { groupBy } from '../../../engine/collections'
import { type Candidate, patternKey } from '../../../engine/paraphrase/items'
import { type SurfaceRule, surfaceRules } from '../../../engine/paraphrase/rewriting/surface-rules'
import { loadDictionary } from '../../../formats/dictionary'
import { projectJudge } from '../model'
import { taughtResources } from './paraphraser'

/** Fewer candidates are done before a thread would have started. */
const WORTH_THREADS = 3000

/** Uses the shipped corpus counts alone, as counting every verb's uses in the project would take far longer than this. */
export function rulesWriter(project: Project) {
  const [resources, judge] = [taughtResources(project), projectJudge(project)]
  return (candidates: readonly Candidate[]) => surfaceRules(resources, judge, candidates)
}

/** A pattern at a time, because a thread then reads only the answers on its own patterns. */
export async function projectSurfaceRules(
  project: Project,
  candidates: readonly Candidate[],
  onProgress: (fraction: number) => void,
): Promise<SurfaceRule[]> {
  if (candidates.length < WORTH_THREADS) return rulesWriter(project)(candidates)
  const setup = { project: project.path, dictionary: loadDictionary().buffer }
  const pool = new WorkerPool<Candidate[], SurfaceRule[]>('prh', setup)
  const patterns = [...groupBy(candidates, patternKey).values()].sort((a, b) => b.length - a.length)
  let done = 0
  try {
    const rules = await Promise.all(
      patterns.map(async (own) => {
        const found = await pool.run(own.map(({ n, c, v }) => ({ n, c, v })))
        onProgress((done += own.length) / candidates.length)
        return found
      }),
    )
    return rules.flat()
  } finally {
    await pool.close()
  }
}
