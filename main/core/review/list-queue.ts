import { getOrCreate } from '../../engine/collections'
import { UserError } from '../../engine/user-error'
import { type ItemRef, logVersion } from '../log/items'
import { cached, type Project } from '../project'
import type { QueueSource } from './kinds'
import { listsVersion } from './lists'

const IS_ANSWERED = `EXISTS (SELECT 1 FROM answers a
  WHERE a.item = l.item AND a.annotator = @annotator AND a.adjudicates = 0 AND NOT a.conflict)`

type Row = { item: number; isAnswered: 0 | 1 }

/** One annotator's way through one list. It follows the log, so a long list is read only once. */
class Progress {
  /** By item id, in the list's order. */
  readonly isAnswered = new Map<number, boolean>()
  done = 0
  private version?: number

  constructor(
    private readonly project: Project,
    private readonly whose: { list: string; annotator: string },
  ) {}

  catchUp(): this {
    const [since, version] = [this.version, logVersion(this.project)]
    if (since === version) return this
    const wanted =
      since !== undefined && version - since < this.isAnswered.size
        ? 'events e CROSS JOIN list_items l ON l.item = e.item WHERE e.seq > @since AND l.list = @list'
        : 'list_items l WHERE l.list = @list ORDER BY l.position'
    const rows = this.project.all<Row>(`SELECT l.item, ${IS_ANSWERED} AS isAnswered FROM ${wanted}`, {
      ...this.whose,
      since,
    })
    for (const { item, isAnswered } of rows) {
      this.done += isAnswered - Number(this.isAnswered.get(item) ?? false)
      this.isAnswered.set(item, isAnswered === 1)
    }
    this.version = version
    return this
  }
}

const followed = cached(() => new Map<string, Progress>(), listsVersion)

const progressOf = (project: Project, list: string, annotator: string) =>
  getOrCreate(
    followed(project),
    `${list} ${annotator}`,
    () => new Progress(project, { list, annotator }),
  ).catchUp()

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
