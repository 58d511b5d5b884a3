import { sum } from '../../engine/collections'
import { UserError } from '../../engine/user-error'
import { Follower, isAnsweredBy } from '../log/follower'
import { type ItemRef, logRevision } from '../log/items'
import { cached, type Project } from '../project'
import type { QueueSource } from './kinds'
import { listsRevision } from './lists'

const IS_ANSWERED = `EXISTS (SELECT 1 FROM answers a
  WHERE a.item = l.item AND a.annotator = @annotator AND a.adjudicates = 0 AND NOT a.conflict)`

/** A list's items, and whether the annotator has answered each. */
export const answeredInList = (project: Project, list: string, annotator: string) =>
  project.all<ItemRef & { isAnswered: 0 | 1 }>(
    `SELECT i.kind, i.key, ${IS_ANSWERED} AS isAnswered FROM list_items l CROSS JOIN items i ON i.id = l.item WHERE l.list = @list`,
    { list, annotator },
  )

/** One annotator's way through one list. */
function readProgress(project: Project, list: string, annotator: string) {
  const follower = new Follower(project, undefined, logRevision(project))
  const rows = project.all<{ item: number; isAnswered: 0 | 1 }>(
    `SELECT l.item, ${IS_ANSWERED} AS isAnswered FROM list_items l WHERE l.list = @list ORDER BY l.position`,
    { list, annotator },
  )
  const done = sum(rows.map(({ isAnswered }) => isAnswered))
  // By item id, in the list's order.
  return { follower, done, isAnswered: new Map(rows.map(({ item, isAnswered }) => [item, isAnswered === 1])) }
}

const followed = cached(() => new Map<string, ReturnType<typeof readProgress>>(), listsRevision)

function progressOf(project: Project, list: string, annotator: string) {
  const [known, name] = [followed(project), `${list} ${annotator}`]
  const kept = known.get(name)
  const changes = kept?.follower.changes(project, kept.isAnswered.size)
  if (!kept || !changes) return known.set(name, readProgress(project, list, annotator)).get(name)!
  for (const item of changes.filter(({ id }) => kept.isAnswered.has(id))) {
    const isAnswered = isAnsweredBy(item, annotator)
    kept.done += Number(isAnswered) - Number(kept.isAnswered.get(item.id))
    kept.isAnswered.set(item.id, isAnswered)
  }
  return kept
}

/** `list:ID`: a sample or an assignment, in its own order. */
export const listQueue = {
  name: 'list',
  open(project, list) {
    const purpose = project.value<string>('SELECT purpose FROM lists WHERE id = ?', list)
    if (!purpose)
      throw new UserError('this project has no such sample', 'そのサンプルはこのプロジェクトにありません')
    return {
      blind: purpose === 'test',
      *items(annotator) {
        for (const [id, isAnswered] of progressOf(project, list, annotator).isAnswered) {
          if (!isAnswered) yield project.get<ItemRef>('SELECT kind, key FROM items WHERE id = ?', id)!
        }
      },
      progress(annotator) {
        const { done, isAnswered } = progressOf(project, list, annotator)
        return { done, total: isAnswered.size }
      },
    }
  },
} satisfies QueueSource

/** `item`, or `item:ruling`: empty, for an item that is opened from a table. That may be a test item, so it is blind. */
const itemQueue = {
  name: 'item',
  open: (_project, role) => ({
    blind: true,
    adjudicates: role === 'ruling',
    items: () => [],
    progress: () => ({ done: 0, total: null }),
  }),
} satisfies QueueSource

export default [listQueue, itemQueue]
