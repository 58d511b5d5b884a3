// Where the items come from that are handed to other people or other tools.
import { findItem, type Item, refKey } from '../../../core/log/items'
import type { Project } from '../../../core/project'
import { itemOf } from '../../../core/review/kinds'
import { itemsOfList } from '../../../core/review/lists'
import { openQueue } from '../../../core/review/review'
import { findSample, samplesOf } from '../../../core/review/scope'
import { UserError } from '../../../engine/user-error'

export const DEFAULT_QUEUE_SIZE = 200
/** No one has this name, so a queue offers them all it has. */
const NOBODY = ''

/** A sample by its name or id, or the head of a queue. */
export interface Source {
  sample?: string
  queue?: string
  size?: number
}

/** The samples, newest first, then the queues that have something to offer. */
export function availableSources(project: Project) {
  const samples = samplesOf(project)
    .reverse()
    .map(({ id, name, size }) => ({
      source: { sample: id } as Source,
      title: { en: name, ja: name },
      size: size as number | null,
    }))
  const queues = project.catalog.queues
    .flatMap(({ assignable = {} }) => Object.entries(assignable))
    .filter(([queue]) => headOfQueue(project, queue, 1).length > 0)
    .map(([queue, title]) => ({ source: { queue } as Source, title, size: null }))
  return [...samples, ...queues]
}

const isAssigned = (project: Project, { kind, key }: Item) =>
  project.get(
    `SELECT 1 FROM items i JOIN list_items l ON l.item = i.id JOIN lists ON lists.id = l.list
     WHERE i.kind = ? AND i.key = ? AND purpose = 'assignment'`,
    [kind, key],
  ) !== undefined

function headOfQueue(project: Project, queue: string, size: number): Item[] {
  const taken = new Map<string, Item>()
  for (const ref of openQueue(project, queue).items(NOBODY)) {
    const item = itemOf(project, ref)
    if (!findItem(project, item)?.changed && !isAssigned(project, item)) taken.set(refKey(item), item)
    if (taken.size >= size) break
  }
  return [...taken.values()]
}

/** What is not yet assigned comes first, so that a second round goes on where the first stopped. */
function headOfSample(project: Project, sample: string, size?: number): Item[] {
  const items = itemsOfList(project, findSample(project, sample).id)
  const assigned = new Set(items.filter((item) => isAssigned(project, item)))
  return [...items.filter((item) => !assigned.has(item)), ...assigned].slice(0, size)
}

export function itemsOfSource(project: Project, { sample, queue, size }: Source): Item[] {
  if ((sample === undefined) === (queue === undefined)) {
    throw new UserError('name either a sample or a queue', 'サンプルかキューのどちらかを指定してください')
  }
  const items =
    sample === undefined
      ? headOfQueue(project, queue!, size ?? DEFAULT_QUEUE_SIZE).slice(0, size)
      : headOfSample(project, sample, size)
  if (items.length > 0) return items
  throw new UserError('there is no item to hand out', '渡せる項目がありません')
}
