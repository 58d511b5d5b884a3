// Everyone's votes in memory, kept in step with the log.
import { compareText, getOrCreate } from '../../engine/collections'
import { categoryOf, settledVotes, UNSURE, type Vote } from '../../engine/log/derive'
import type { Rating } from '../../engine/metrics/agreement'
import { logVersion } from '../log/items'
import { cached, type Project } from '../project'
import { listsVersion } from '../review/lists'
import { inScope, type Scope, scopeParameters } from './scope'

/** One way in which people voted, shared by all the items on which they did. */
export interface Ballot {
  /** Without conflicts, which count as no answer. */
  votes: Vote[]
  /** Without unsure answers either. */
  ratings: Rating[]
}

function ballotOf(all: readonly Vote[]): Ballot {
  const votes = settledVotes(all)
  const ratings = votes
    .filter(([, verdict]) => verdict !== UNSURE)
    .map(([rater, verdict, value]) => ({ rater, category: categoryOf({ verdict, value }) }))
  return { votes, ratings }
}

interface ItemVotes extends Ballot {
  key: string
  group: string
}

const followed = cached(
  () => new Map<string, { version: number; items: Map<string, ItemVotes> }>(),
  listsVersion,
)

/** The items in scope that have ever been answered, in key order. */
export function votesIn(project: Project, scope: Scope): ItemVotes[] {
  const [parameters, version] = [scopeParameters(project, scope), logVersion(project)]
  const kept = getOrCreate(followed(project), JSON.stringify(parameters), () => ({
    version: 0,
    items: new Map<string, ItemVotes>(),
  }))
  const wanted = kept.version === 0 ? '+changed > 0 ORDER BY key' : 'changed > @since'
  const rows = project.all<{ key: string; group: string; json: string }>(
    `SELECT key, grp AS "group", coalesce(votes, '[]') AS json FROM items i WHERE ${inScope(scope)} AND ${wanted}`,
    { ...parameters, since: kept.version },
  )
  const ballots = new Map<string, Ballot>()
  for (const { key, group, json } of rows) {
    const { votes, ratings } = getOrCreate(ballots, json, () => ballotOf(JSON.parse(json) as Vote[]))
    kept.items.set(key, { key, group, votes, ratings })
  }
  kept.version = version
  return [...kept.items.values()].sort((a, b) => compareText(a.key, b.key))
}
