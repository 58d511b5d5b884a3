import type { Answer } from '../../engine/log/derive'
import type { Project } from '../project'

/** Names an item in every copy of a project. */
export interface ItemRef {
  kind: string
  key: string
}

/** Names an item in a map or a set. */
export const refKey = ({ kind, key }: ItemRef) => `${kind} ${key}`

export interface Item extends ItemRef {
  /** The pattern, word or table that figures are broken down by. */
  group: string
}

/** What the engine would answer, and its confidence. */
export interface Prediction {
  verdict: string
  score: number | null
}

export interface ItemState {
  id: number
  predicted: string | null
  score: number | null
  /** The seq of its latest event; 0 if it has none. */
  changed: number
}

export const findItem = (project: Project, { kind, key }: ItemRef) =>
  project.get<ItemState>(
    'SELECT id, predicted, score, changed FROM items WHERE kind = ? AND key = ?',
    kind,
    key,
  )

export function ensureItem(project: Project, item: Item): ItemState {
  const found = findItem(project, item)
  if (found) return found
  const { rowId } = project.run(
    'INSERT INTO items (kind, key, grp) VALUES (?, ?, ?)',
    item.kind,
    item.key,
    item.group,
  )
  return { id: rowId, predicted: null, score: null, changed: 0 }
}

/** Keeps a prediction for an item that will be answered elsewhere, in a file that must not hold it. */
export function notePrediction(project: Project, item: Item, { verdict, score }: Prediction): void {
  const { id } = ensureItem(project, item)
  project.run('UPDATE items SET predicted = ?, score = ? WHERE id = ? AND changed = 0', verdict, score, id)
}

/** Takes a prediction from another copy, for an item that has none here. */
export function fillPrediction(project: Project, item: Item, { verdict, score }: Prediction): void {
  const { id } = ensureItem(project, item)
  project.run(
    'UPDATE items SET predicted = ?, score = ? WHERE id = ? AND predicted ISNULL',
    verdict,
    score,
    id,
  )
}

/** Grows with every event and every change to the roster, and with nothing else. */
export const logRevision = (project: Project) =>
  project.count(
    'SELECT max(coalesce((SELECT max(seq) FROM events), 0), coalesce((SELECT max(seq) FROM roster_changes), 0))',
  )

/** Grows with every event on an item of this kind. */
export const kindRevision = (project: Project, kind: string) =>
  project.count('SELECT max(changed) FROM items WHERE kind = ?', kind)

/** How many items of a kind someone has answered. The index is named, as SQLite would take a far wider one. */
export const countAnswered = (project: Project, kind: string) =>
  project.count('SELECT count(*) FROM items INDEXED BY items_by_basis WHERE kind = ? AND votes NOTNULL', kind)

export const findLabel = (project: Project, { kind, key }: ItemRef) =>
  project.get<Answer>(
    'SELECT verdict, value FROM items WHERE kind = ? AND key = ? AND verdict NOTNULL',
    kind,
    key,
  )
