import { UserError } from '../../engine/user-error'
import type { ItemRef } from '../log/items'
import type { QueueSource } from './contract'

const PAGE = 100
const IS_ANSWERED = `EXISTS (SELECT 1 FROM answers a
  WHERE a.item = l.item AND a.annotator = @annotator AND a.adjudicates = 0 AND NOT a.conflict)`

/** `list:ID`: a sample or an assignment, in its own order. */
export default {
  name: 'list',
  open(project, list) {
    const purpose = project.value<string>('SELECT purpose FROM lists WHERE id = ?', list)
    if (!purpose)
      throw new UserError('this project has no such sample', 'そのサンプルはこのプロジェクトにありません')
    return {
      blind: purpose === 'test',
      *items(annotator) {
        for (let after = -1; ;) {
          const page = project.all<ItemRef & { position: number }>(
            `SELECT i.kind, i.key, l.position FROM list_items l CROSS JOIN items i ON i.id = l.item
             WHERE l.list = @list AND l.position > @after AND NOT ${IS_ANSWERED} ORDER BY l.position LIMIT ${PAGE}`,
            { list, annotator, after },
          )
          yield* page
          if (page.length < PAGE) return
          after = page.at(-1)!.position
        }
      },
      progress: (annotator) =>
        project.get<{ done: number; total: number }>(
          `SELECT count(*) AS total, count(*) FILTER (WHERE ${IS_ANSWERED}) AS done
           FROM list_items l WHERE l.list = @list`,
          { list, annotator },
        )!,
    }
  },
} satisfies QueueSource
