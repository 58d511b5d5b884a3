import { randomUUID } from 'node:crypto'
import { UserError } from '../../engine/user-error'
import { ensureItem, type Item } from '../log/items'
import { cached, type Project } from '../project'
import type { Card } from './kinds'

/** Items of a `test` list are never learned from, and are judged without hints. */
export type ListPurpose = 'test' | 'training' | 'assignment'

export interface ListPlan {
  /** Give one to make the same list in another copy of the project. */
  id?: string
  name: string
  purpose: ListPurpose
  /** How it was drawn, seed included. */
  settings: unknown
}

export interface ItemList extends Required<ListPlan> {
  queue: string
  /** The kind of its first item. */
  kind: string | null
  size: number
  createdAt: string
}

/** SQL on `list_items l`. Consecutive items that share a card hold it once, and the rest hold the first one's position. */
export const CARRIED_CARD = `iif(l.card GLOB '[0-9]*',
  (SELECT s.card FROM list_items s WHERE s.list = l.list AND s.position = CAST(l.card AS INTEGER)), l.card)`

/** Saves a fixed list of items, in the order they are to be judged, and returns its id. A list that exists grows. */
export function addList(project: Project, plan: ListPlan, items: Iterable<Item & { card?: Card }>): string {
  const { id = randomUUID(), name, purpose, settings } = plan
  project.transaction(() => {
    const list = [id, name, purpose, JSON.stringify(settings), new Date().toISOString()]
    project.run(
      `INSERT OR IGNORE INTO lists (id, name, purpose, settings, created_at)
       VALUES (?, ?, ?, ?, ?)`,
      list,
    )
    let position = project.count('SELECT max(position) + 1 FROM list_items WHERE list = ?', id)
    let last: { card?: Card; position: number } | undefined
    for (const item of items) {
      const isShared = item.card !== undefined && item.card === last?.card
      const card = isShared ? String(last!.position) : item.card && JSON.stringify(item.card)
      const { changes } = project.run(
        'INSERT OR IGNORE INTO list_items (list, position, item, card) VALUES (?, ?, ?, ?)',
        [id, position, ensureItem(project, item).id, card],
      )
      if (changes > 0 && !isShared) last = { card: item.card, position }
      position += changes
    }
  })
  return id
}

/** Oldest first. */
export const allLists = (project: Project): ItemList[] =>
  project
    .all<ItemList & { settings: string }>(
      `SELECT id, name, purpose, settings, created_at AS createdAt, 'list:' || id AS queue,
         (SELECT count(*) FROM list_items WHERE list = lists.id) AS size,
         (SELECT kind FROM list_items JOIN items ON items.id = item WHERE list = lists.id LIMIT 1) AS kind
       FROM lists ORDER BY rowid`,
    )
    .map((list) => ({ ...list, settings: JSON.parse(list.settings) as unknown }))

const LISTED = 'SELECT i.kind, i.key, i.grp AS "group" FROM list_items l CROSS JOIN items i ON i.id = l.item'

export const itemsOfList = (project: Project, id: string) =>
  project.all<Item>(`${LISTED} WHERE l.list = ? ORDER BY l.position`, id)

/** The items of a kind in any list with this purpose. */
export const itemsListedFor = (project: Project, purpose: ListPurpose, kind: string) =>
  project.all<Item>(
    `${LISTED} WHERE l.list IN (SELECT id FROM lists WHERE purpose = ?) AND i.kind = ?`,
    purpose,
    kind,
  )

export function listNamed(lists: readonly ItemList[], wanted: string): ItemList {
  const list = lists.findLast(({ id, name }) => id === wanted || name === wanted)
  if (list) return list
  const names = lists.map(({ name }) => name).join(', ')
  throw new UserError(
    `no sample is called ${wanted} (${names || 'the project has none'})`,
    `${wanted} というサンプルはありません (${names || 'サンプルは未作成です'})`,
  )
}

/** Changes when a list is added or grows. Lists are never removed: a test item must stay out of training for good. */
export const listsRevision = (project: Project) =>
  project.count('SELECT (SELECT count(*) FROM lists) + coalesce(max(rowid), 0) FROM list_items')

/** Changes when a test list is added or grows. */
export const testListsRevision = cached(
  (project) =>
    project.count("SELECT count(*) FROM lists JOIN list_items ON list = id WHERE purpose = 'test'"),
  listsRevision,
)
