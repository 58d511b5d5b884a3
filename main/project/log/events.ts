import { compareText } from '../../engine/collections'
import { labelOf, standingAnswers, type Step } from '../../engine/log/derive'
import type { Project } from '../project'
import { ensureItem, type Item } from './items'

/** An entry of the judgment log, the same in every copy of the project. */
export interface LogEvent extends Step {
  comment: string | null
  undoes: string | null
  batch: string
  queue: string | null
  /** JSON: what was shown. */
  context: string | null
  predicted: string | null
  score: number | null
  guideline: string | null
  elapsedMs: number | null
  createdAt: string
}

export type StoredEvent = LogEvent & { seq: number; item: number }
type EventRow = Omit<StoredEvent, 'adjudicates' | 'supersedes'> & { adjudicates: number; supersedes: string }

const COLUMNS = `e.seq, e.item, e.id, e.annotator, e.adjudicates, e.verdict, e.value, e.comment, e.supersedes,
  e.undoes, e.batch, e.queue, e.context, e.predicted, e.score, e.guideline, e.elapsed_ms AS elapsedMs,
  e.created_at AS createdAt`

const parseEvent = (row: EventRow): StoredEvent => ({
  ...row,
  adjudicates: row.adjudicates === 1,
  supersedes: JSON.parse(row.supersedes) as string[],
})

/** `condition` is SQL on `events e`. */
export const eventsWhere = (project: Project, condition: string, ...parameters: unknown[]) =>
  project.all<EventRow>(`SELECT ${COLUMNS} FROM events e WHERE ${condition}`, ...parameters).map(parseEvent)

export const eventsOf = (project: Project, item: number) => eventsWhere(project, 'e.item = ?', item)

/** The whole log in this file's order, each event with its item. */
export function* allEvents(project: Project): Generator<{ item: Item; event: LogEvent }> {
  const rows = project.iterate<EventRow & Item>(
    `SELECT ${COLUMNS}, i.kind, i.key, i.grp AS "group" FROM events e JOIN items i ON i.id = e.item ORDER BY e.seq`,
  )
  for (const { kind, key, group, ...row } of rows)
    yield { item: { kind, key, group }, event: parseEvent(row) }
}

export const hasEvent = (project: Project, id: string) =>
  project.get('SELECT 1 FROM events WHERE id = ?', id) !== undefined

/** Adds an event from another copy, unless it is here already. Call inside a transaction. */
export function addEvent(project: Project, item: Item, event: LogEvent): boolean {
  if (hasEvent(project, event.id)) return false
  const { id, changed } = ensureItem(project, item)
  appendEvent(project, id, event, changed === 0 ? [] : eventsOf(project, id))
  return true
}

/** Appends to the `earlier` events of an item, and derives its answers, label and prediction afresh. */
export function appendEvent(project: Project, item: number, event: LogEvent, earlier: StoredEvent[]): void {
  const { rowId: seq } = project.run(
    `INSERT INTO events (id, item, annotator, adjudicates, verdict, value, comment, supersedes, undoes, batch,
       queue, context, predicted, score, guideline, elapsed_ms, created_at)
     VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
    [event.id, item, event.annotator, Number(event.adjudicates), event.verdict, event.value, event.comment],
    [JSON.stringify(event.supersedes), event.undoes, event.batch, event.queue, event.context],
    [event.predicted, event.score, event.guideline, event.elapsedMs, event.createdAt],
  )
  const events = [...earlier, { ...event, seq, item }]
  const answers = standingAnswers(events)
  if (earlier.length > 0) project.run('DELETE FROM answers WHERE item = ?', item)
  for (const { event: head, conflict } of answers) {
    project.run(
      'INSERT INTO answers VALUES (?, ?, (SELECT kind FROM items WHERE id = ?), ?, ?, ?, ?, ?)',
      [head.seq, item, item, head.annotator, Number(head.adjudicates)],
      [head.verdict, head.value, Number(conflict)],
    )
  }
  const label = labelOf(answers)
  // Copies may have predicted differently. Choosing by id gives one result whatever the order of merging.
  const [first] = events.filter((each) => each.predicted !== null).sort((a, b) => compareText(a.id, b.id))
  project.run(
    `UPDATE items SET verdict = ?, value = ?, predicted = coalesce(?, predicted), score = coalesce(?, score),
       changed = ? WHERE id = ?`,
    [label?.verdict, label?.value, first?.predicted, first?.score, seq, item],
  )
}
