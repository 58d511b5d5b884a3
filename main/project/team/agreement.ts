import { groupBy } from '../../engine/collections'
import { UNSURE } from '../../engine/log/derive'
import { agreementByPair, agreementOf, type Rating } from '../../engine/metrics/agreement'
import type { Project } from '../project'
import { CATEGORY_OF_ANSWER, IN_SCOPE, type Scope, scopeParameters } from './scope'
import { withUnits } from './units'

/** With more annotators than this, pairs are those among the most active. */
const PAIRED_ANNOTATORS = 20

export interface VotedItem {
  key: string
  group: string
  ratings: Rating[]
}

/** Items that two or more people answered, in key order. Unsure answers, conflicts and rulings are missing. */
function votedItems(project: Project, scope: Scope): VotedItem[] {
  const rows = project.all<{ key: string; group: string; ratings: string }>(
    `SELECT i.key, i.grp AS "group", json_group_array(json_array(a.annotator, ${CATEGORY_OF_ANSWER})) AS ratings
     FROM items i CROSS JOIN answers a ON a.item = i.id
     WHERE ${IN_SCOPE} AND NOT a.adjudicates AND NOT a.conflict AND a.verdict != '${UNSURE}'
     GROUP BY i.key HAVING count(*) > 1 ORDER BY i.key`,
    scopeParameters(project, scope),
  )
  return rows.map(({ key, group, ratings }) => ({
    key,
    group,
    ratings: (JSON.parse(ratings) as [string, string][]).map(([rater, category]) => ({ rater, category })),
  }))
}

/** Each person's current answers, and the median time that those given on screen took. */
const annotatorFigures = (project: Project, scope: Scope) =>
  project.all<{ annotator: string; answers: number; unsure: number; medianSeconds: number | null }>(
    `SELECT a.annotator, count(*) AS answers, count(*) FILTER (WHERE a.verdict = '${UNSURE}') AS unsure,
       median(e.elapsed_ms) / 1000.0 AS medianSeconds
     FROM items i JOIN answers a ON a.item = i.id JOIN events e ON e.seq = a.event
     WHERE ${IN_SCOPE} AND NOT a.adjudicates AND NOT a.conflict GROUP BY 1 ORDER BY 1`,
    scopeParameters(project, scope),
  )

export const overallAgreement = (project: Project, scope: Scope) =>
  agreementOf(withUnits(scope.kind, votedItems(project, scope)))

/** Overall, by pair, and by pattern or word with the largest first. */
export function agreementAmong(
  kind: string,
  voted: readonly VotedItem[],
  annotators: { annotator: string; answers: number }[],
) {
  const items = withUnits(kind, voted)
  const active = annotators.toSorted((a, b) => b.answers - a.answers).slice(0, PAIRED_ANNOTATORS)
  return {
    overall: agreementOf(items),
    pairs: agreementByPair(
      items,
      active.map(({ annotator }) => annotator),
    ),
    groups: [...groupBy(voted, ({ group }) => group)]
      .map(([group, members]) => ({ group, ...agreementOf(withUnits(kind, members)) }))
      .filter((group) => group.items > 0)
      .sort((a, b) => b.items - a.items),
  }
}

export function agreementReport(project: Project, scope: Scope) {
  const annotators = annotatorFigures(project, scope)
  return { ...agreementAmong(scope.kind, votedItems(project, scope), annotators), annotators }
}
