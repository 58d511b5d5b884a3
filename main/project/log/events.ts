import { compareText, groupBy } from '../../engine/collections'
import { outcomeOf, standingAnswers, type Step } from '../../engine/log/derive'
import type { Project } from '../project'
import { ensureItem, type Item, type ItemState, refKey } from './items'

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

export interface LogEntry {
  item: Item
  event: LogEvent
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
export function* allEvents(project: Project): Generator<LogEntry> {
  const rows = project.iterate<EventRow & Item>(
    `SELECT ${COLUMNS}, i.kind, i.key, i.grp AS "group" FROM events e JOIN items i ON i.id = e.item ORDER BY e.seq`,
  )
  for (const { kind, key, group, ...row } of rows)
    yield { item: { kind, key, group }, event: parseEvent(row) }
}

export const hasEvent = (project: Project, id: string) =>
  project.get('SELECT 1 FROM events WHERE id = ?', id) !== undefined

/** Adds the events from another copy that are not here already. Call inside a transaction. */
export function addEvents(project: Project, entries: Iterable<LogEntry>): void {
  for (const own of groupBy(entries, ({ item }) => refKey(item)).values()) {
    const log = new ItemLog(project, own[0]!.item)
    for (const { event } of own) if (!log.events.some(({ id }) => id === event.id)) log.append(event)
    log.derive()
  }
}

/** One item's events, inside a transaction. Append any number, then `derive` once. */
export class ItemLog {
  readonly state: ItemState
  readonly events: (LogEvent & { seq: number })[]
  private derived: number

  constructor(
    private readonly project: Project,
    readonly item: Item,
  ) {
    this.state = ensureItem(project, item)
    this.events = this.state.changed === 0 ? [] : eventsOf(project, this.state.id)
    this.derived = this.events.length
  }

  append(event: LogEvent): void {
    const { rowId: seq } = this.project.run(
      `INSERT INTO events (id, item, annotator, adjudicates, verdict, value, comment, supersedes, undoes, batch,
         queue, context, predicted, score, guideline, elapsed_ms, created_at)
       VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
      [event.id, this.state.id, event.annotator, Number(event.adjudicates), event.verdict, event.value],
      [
        event.comment,
        JSON.stringify(event.supersedes),
        event.undoes,
        event.batch,
        event.queue,
        event.context,
      ],
      [event.predicted, event.score, event.guideline, event.elapsedMs, event.createdAt],
    )
    this.events.push({ ...event, seq })
  }

  /** Writes the item's answers, label and prediction afresh, if anything was appended. */
  derive(): void {
    const { project, events, state } = this
    if (events.length === this.derived) return
    if (this.derived > 0) project.run('DELETE FROM answers WHERE item = ?', state.id)
    this.derived = events.length
    const answers = standingAnswers(events)
    for (const { event, conflict } of answers) {
      project.run(
        'INSERT INTO answers VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)',
        [event.seq, state.id, this.item.kind, event.annotator, Number(event.adjudicates), event.verdict],
        [event.value, Number(conflict), event.queue, event.guideline, event.elapsedMs],
      )
    }
    const { label, basis, votes, dispute } = outcomeOf(answers)
    // Copies may have predicted differently. Choosing by id gives one result whatever the order of merging.
    const [first] = events.filter((each) => each.predicted !== null).sort((a, b) => compareText(a.id, b.id))
    project.run(
      `UPDATE items SET verdict = ?, value = ?, basis = ?, votes = ?, dispute = ?,
         predicted = coalesce(?, predicted), score = coalesce(?, score), changed = ? WHERE id = ?`,
      [label?.verdict, label?.value, basis, answers.length > 0 ? JSON.stringify(votes) : null, dispute],
      [first?.predicted, first?.score, events.at(-1)!.seq, state.id],
    )
  }
}
