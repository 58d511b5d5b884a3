// Who has been given what, and where more items come from.
import { z } from 'zod'
import { findItem, type Item, type ItemRef, refKey } from '../../../core/log/items'
import { type Roster, rosterOf } from '../../../core/log/roster'
import { cached, type Project } from '../../../core/project'
import { itemOf, kindsByName } from '../../../core/review/kinds'
import { listQueue } from '../../../core/review/list-queue'
import { allLists, itemsOfList, type ListPlan, listsRevision } from '../../../core/review/lists'
import { openQueue } from '../../../core/review/review'
import { findSample, samplesOf } from '../../../core/review/scope'
import { groupBy } from '../../../engine/collections'
import { UserError } from '../../../engine/user-error'

const settingsSchema = z.object({ annotator: z.string(), blind: z.boolean() })

/** One annotator's share of a round of work. It is a list, which has the same id in their file. */
export const assignmentsAmong = (lists: readonly Required<ListPlan>[], roster: Roster) =>
  lists.flatMap(({ id, name, purpose, settings }) => {
    const { data } = settingsSchema.safeParse(settings)
    if (purpose !== 'assignment' || !data || roster.withdrawn.has(id) || !roster.counts(data.annotator))
      return []
    return [{ id, round: name, ...data, annotator: roster.personOf(data.annotator) }]
  })

/** Those that are still expected back. */
export const assignmentsOf = cached(
  (project) => assignmentsAmong(allLists(project), rosterOf(project)),
  listsRevision,
  rosterOf,
)

/** Who has answered how much of what they were given. An answer in conflict is still owed. */
export const assignmentProgress = (project: Project) =>
  assignmentsOf(project).map((assignment) => {
    const { done, total } = listQueue.open(project, assignment.id).progress(assignment.annotator)
    return { ...assignment, total, done, owed: total - done }
  })

export type AssignmentProgress = ReturnType<typeof assignmentProgress>[number]

export const owedItems = (project: Project, assignment: string, annotator: string) => [
  ...listQueue.open(project, assignment).items(annotator),
]

/** A round's assignments, or one person's. */
export function findAssignments(project: Project, round: string, annotator?: string) {
  const all = assignmentsOf(project)
  const found = all.filter((each) => each.round === round && each.annotator === (annotator ?? each.annotator))
  if (found.length > 0) return found
  const known = all.map((each) => `${each.round} ${each.annotator}`).join(', ') || '–'
  throw new UserError(`there is no such assignment (${known})`, `その割り当てはありません (${known})`)
}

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
      isWhole: true,
    }))
  const queues = project.catalog.queues
    .flatMap(({ assignable = {} }) => Object.entries(assignable))
    .filter(([queue]) =>
      itemsAroundIn(project, queue)
        ? !unitsIn(project, queue).next().done
        : headOfQueue(project, queue, 1).length > 0,
    )
    .map(([queue, title]) => ({
      source: { queue } as Source,
      title,
      size: null,
      isWhole: itemsAroundIn(project, queue) !== undefined,
    }))
  return [...samples, ...queues]
}

export const isAssigned = (project: Project, { kind, key }: Item, among = assignmentsOf(project)) =>
  project
    .all<{ list: string }>(
      'SELECT list FROM items i JOIN list_items ON item = i.id WHERE kind = ? AND key = ?',
      kind,
      key,
    )
    .some(({ list }) => among.some(({ id }) => id === list))

function headOfQueue(project: Project, queue: string, size: number): Item[] {
  const [taken, keys] = [new Map<string, Item>(), new Set<string>()]
  for (const ref of openQueue(project, queue).items(NOBODY)) {
    // A pair's questions are consecutive, and go together.
    if (keys.size >= size && !keys.has(ref.key)) break
    const item = itemOf(project, ref)
    if (findItem(project, item)?.changed || isAssigned(project, item)) continue
    taken.set(refKey(item), item)
    keys.add(item.key)
  }
  return [...taken.values()]
}

/** Only for a queue that is handed out whole. */
export function itemsAroundIn(project: Project, queue?: string) {
  const around = project.catalog.queues.find(({ name }) => name === queue?.split(':')[0])?.itemsAround
  return around && ((key: string) => around(project, key))
}

/** The queue's items, a source or a candidate at a time. */
function* unitsIn(project: Project, queue: string): Generator<Item[]> {
  const kinds = kindsByName(project)
  let [unit, items] = ['', [] as Item[]]
  for (const { kind, key } of openQueue(project, queue).items(NOBODY)) {
    const { unitOf, groupOf } = kinds.get(kind)!
    if (unitOf(key) !== unit && items.length > 0) yield items.splice(0)
    unit = unitOf(key)
    items.push({ kind, key, group: groupOf(key) })
  }
  if (items.length > 0) yield items
}

/** One pair or instance is one subject, however many questions are asked of it. */
export const subjectCount = (items: readonly ItemRef[]) => new Set(items.map(({ key }) => key)).size

/**
 * Whole units, up to `size` subjects. What is in no current round goes, and unanswered units first. Once all has been
 * handed out, it can all go again to someone else.
 */
function headOfWhole(project: Project, queue: string, size = Infinity): Item[] {
  const [fresh, answered, assigned] = [[], [], []] as [Item[][], Item[][], Item[][]]
  const rounds = assignmentsOf(project)
  let found = 0
  for (const unit of unitsIn(project, queue)) {
    const open = rounds.length > 0 ? unit.filter((item) => !isAssigned(project, item, rounds)) : unit
    if (open.length === 0) assigned.push(unit)
    else if (size < Infinity && open.every((item) => findItem(project, item)?.changed)) answered.push(open)
    else {
      fresh.push(open)
      if ((found += subjectCount(open)) >= size) break
    }
  }
  let taken = 0
  return (fresh.length + answered.length > 0 ? [...fresh, ...answered] : assigned)
    .filter((unit, index) => (taken += subjectCount(unit)) <= size || index === 0)
    .flat()
}

const headOf = (project: Project, queue: string, size?: number) =>
  itemsAroundIn(project, queue)
    ? headOfWhole(project, queue, size)
    : headOfQueue(project, queue, size ?? DEFAULT_QUEUE_SIZE)

/** What is not yet assigned comes first, so that a second round goes on where the first stopped. */
function headOfSample(project: Project, sample: string, size?: number): Item[] {
  const items = itemsOfList(project, findSample(project, sample).id)
  const assigned = new Set(items.filter((item) => isAssigned(project, item)))
  const subjects = groupBy([...items.filter((item) => !assigned.has(item)), ...assigned], ({ key }) => key)
  return [...subjects.values()].slice(0, size).flat()
}

export function itemsOfSource(project: Project, { sample, queue, size }: Source): Item[] {
  if ((sample === undefined) === (queue === undefined)) {
    throw new UserError('name either a sample or a queue', 'サンプルかキューのどちらかを指定してください')
  }
  const items = sample === undefined ? headOf(project, queue!, size) : headOfSample(project, sample, size)
  if (items.length > 0) return items
  throw new UserError('there is no item to hand out', '渡せる項目がありません')
}
