import { getOrCreate } from '../../engine/collections'
import { categoryOf, settledVotes, UNSURE, type Vote } from '../../engine/log/derive'
import type { Rating } from '../../engine/metrics/agreement'
import type { Project } from '../project'
import { inScope, type Scope, scopeParameters } from './scope'

/** The items of one pattern or word on which people voted alike. */
export interface Ballot {
  group: string
  keys: string[]
  /** Without conflicts, which count as no answer. */
  votes: Vote[]
  /** Without unsure answers either. */
  ratings: Rating[]
}

export function counting(all: readonly Vote[]) {
  const votes = settledVotes(all)
  const ratings = votes
    .filter(([, verdict]) => verdict !== UNSURE)
    .map(([rater, verdict, value]) => ({ rater, category: categoryOf({ verdict, value }) }))
  return { votes, ratings }
}

/** Of the items in scope that have an answer. */
export function ballotsIn(project: Project, scope: Scope): Ballot[] {
  const rows = project.all<{ group: string; json: string; keys: string }>(
    `SELECT grp AS "group", votes AS json, json_group_array(key) AS keys FROM items i
     WHERE ${inScope(scope)} AND votes NOTNULL GROUP BY grp, votes`,
    scopeParameters(project, scope),
  )
  const known = new Map<string, ReturnType<typeof counting>>()
  return rows.map(({ group, json, keys }) => {
    const { votes, ratings } = getOrCreate(known, json, () => counting(JSON.parse(json) as Vote[]))
    return { group, keys: JSON.parse(keys) as string[], votes, ratings }
  })
}
