import type { ItemRef } from '../../core/log/items'
import type { Project } from '../../core/project'
import { cardOf, type QueueSource } from '../../core/review/kinds'
import { inScope, type Scope, scopeParameters } from '../../core/review/scope'
import type { Answer } from '../../engine/log/derive'
import { UserError } from '../../engine/user-error'

const PAGE = 100

export const countDisputes = (project: Project, scope: Scope, state: 'open' | 'settled') =>
  project.count(`SELECT count(*) FROM items i WHERE ${inScope(scope)} AND dispute = @state`, {
    ...scopeParameters(project, scope),
    state,
  })

/** Items whose answers differ and that no ruling settles, in key order. */
export function* openDisputes(project: Project, scope: Scope): Generator<ItemRef> {
  for (let after = ''; ;) {
    const page = project.all<ItemRef>(
      `SELECT kind, key FROM items i WHERE ${inScope(scope)} AND dispute = 'open' AND key > @after ORDER BY key LIMIT ${PAGE}`,
      { ...scopeParameters(project, scope), after },
    )
    yield* page
    if (page.length < PAGE) return
    after = page.at(-1)!.key
  }
}

/** Where one person's answers on two copies differ, neither replaces the other, and no ruling settles it. */
export const conflictsOf = (project: Project) =>
  project
    .all<ItemRef & { annotator: string; answers: string }>(
      `SELECT i.kind, i.key, a.annotator,
         json_group_array(json_object('verdict', a.verdict, 'value', a.value) ORDER BY a.verdict, a.value) AS answers
       FROM answers a INDEXED BY answers_in_conflict CROSS JOIN items i ON i.id = a.item WHERE a.conflict AND +i.dispute = 'open'
       GROUP BY a.item, a.annotator, a.adjudicates ORDER BY a.annotator, i.key`,
    )
    .map((row) => ({ ...row, answers: JSON.parse(row.answers) as Answer[] }))

/** Answers outlast the data that they are about. */
function canShow(project: Project, item: ItemRef): boolean {
  try {
    return Boolean(cardOf(project, item))
  } catch (error) {
    if (error instanceof UserError) return false
    throw error
  }
}

/** `disputes:KIND` or `disputes:KIND:SAMPLE`: the items on which people differ, for someone to rule on. */
export const disputesQueue = {
  name: 'disputes',
  open(project, argument) {
    const [kind = '', sample] = argument.split(':')
    return {
      blind: true,
      adjudicates: true,
      *items() {
        for (const item of openDisputes(project, { kind, sample })) if (canShow(project, item)) yield item
      },
      progress() {
        const done = countDisputes(project, { kind, sample }, 'settled')
        return { done, total: done + countDisputes(project, { kind, sample }, 'open') }
      },
    }
  },
} satisfies QueueSource

export default [disputesQueue]
