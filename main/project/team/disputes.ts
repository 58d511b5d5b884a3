import { getOrCreate } from '../../engine/collections'
import type { Decision } from '../../engine/log/derive'
import type { ItemRef } from '../log/items'
import { cached, type Project } from '../project'
import { CATEGORY_OF_ANSWER } from './scope'

type Dispute = ItemRef & { id: number }

/** A ruling leaves the votes as they are, so adjudicating never has to look for disputes again. */
const disputesByKind = cached(
  () => new Map<string, Dispute[]>(),
  (project) => project.value('SELECT seq FROM events WHERE NOT adjudicates ORDER BY seq DESC LIMIT 1'),
)

const findDisputes = (project: Project, kind: string) =>
  project.all<Dispute>(
    `SELECT i.id, i.kind, i.key FROM items i CROSS JOIN answers a ON a.item = i.id
     WHERE i.kind = ? AND NOT a.adjudicates GROUP BY i.key
     HAVING min(${CATEGORY_OF_ANSWER}) != max(${CATEGORY_OF_ANSWER}) ORDER BY i.key`,
    kind,
  )

/** Items whose answers differ, in key order. One is open until it has a ruling, or while its rulings are tied. */
export function disputesOf(project: Project, kind: string) {
  const all = getOrCreate(disputesByKind(project), kind, () => findDisputes(project, kind))
  const rulings = project.all<{ item: number }>(
    `SELECT a.item FROM answers a CROSS JOIN items i ON i.id = a.item WHERE a.adjudicates AND NOT a.conflict
     GROUP BY a.item HAVING i.verdict NOTNULL OR count(DISTINCT ${CATEGORY_OF_ANSWER}) = 1`,
  )
  const settled = new Set(rulings.map(({ item }) => item))
  return { total: all.length, open: all.filter(({ id }) => !settled.has(id)) }
}

/** Where one person's answers on two copies differ, and neither replaces the other. */
export const conflictsOf = (project: Project) =>
  project
    .all<ItemRef & { annotator: string; answers: string }>(
      `SELECT i.kind, i.key, a.annotator,
         json_group_array(json_object('verdict', a.verdict, 'value', a.value) ORDER BY a.verdict, a.value) AS answers
       FROM answers a CROSS JOIN items i ON i.id = a.item WHERE a.conflict
       GROUP BY a.item, a.annotator, a.adjudicates ORDER BY a.annotator, i.key`,
    )
    .map((row) => ({ ...row, answers: JSON.parse(row.answers) as Decision[] }))
