import { consensusOf, type StandingAnswer, standingAnswers, type ChainEvent } from '../../engine/log/derive'
import type { Project } from '../project'
import { Roster, type RosterChange, rosterOf } from './roster'
import { findItem, type Item, type ItemState, logRevision } from './items'

/** An entry of the judgment log, the same in every copy of the project. */
export interface LogEvent extends ChainEvent {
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

export interface ItemEvents {
  item: Item
  events: LogEvent[]
}

/** An event's values in the order of `EVENT_COLUMNS`. Rows are read, written and staged in this form. */
export type PackedEvent = (string | number | null)[]

const EVENT_COLUMNS = `id, annotator, adjudicates, verdict, value, comment, supersedes, undoes, batch, queue,
  context, predicted, score, guideline, elapsed_ms, created_at`

// prettier-ignore
export const packEvent = (e: LogEvent): PackedEvent => [
  e.id, e.annotator, Number(e.adjudicates), e.verdict, e.value, e.comment,
  e.supersedes.length === 0 ? '[]' : JSON.stringify(e.supersedes), e.undoes, e.batch, e.queue,
  e.context, e.predicted, e.score, e.guideline, e.elapsedMs, e.createdAt,
]

// prettier-ignore
export const unpackEvent = (row: PackedEvent) => ({
  id: row[0], annotator: row[1], adjudicates: row[2] === 1, verdict: row[3], value: row[4], comment: row[5],
  supersedes: row[6] === '[]' ? [] : (JSON.parse(row[6] as string) as string[]), undoes: row[7], batch: row[8], queue: row[9],
  context: row[10], predicted: row[11], score: row[12], guideline: row[13], elapsedMs: row[14], createdAt: row[15],
}) as LogEvent

type StoredEvent = LogEvent & { seq: number }

const SELECT_EVENTS = `SELECT ${EVENT_COLUMNS}, seq FROM events WHERE item = ?`

function eventsOfItem(project: Project, id: number): StoredEvent[] {
  const rows = project.statement(SELECT_EVENTS).raw().all(id) as PackedEvent[]
  return rows.map((row) => Object.assign(unpackEvent(row), { seq: row.at(-1) as number }))
}

function underPresentNames<Event extends LogEvent>(roster: Roster, events: Event[]): Event[] {
  if (roster.formerNames.size === 0) return events
  return events.map((event) => ({ ...event, annotator: roster.personOf(event.annotator) }))
}

/** The item's events, oldest first, each under its annotator's present name. */
export const eventsOf = (project: Project, state: ItemState | undefined) =>
  state?.changed ? underPresentNames(rosterOf(project), eventsOfItem(project, state.id)) : []

/** The answers that the events come to, without those of anyone who is set aside. */
export const countedAnswers = <Event extends LogEvent>(roster: Roster, events: Event[]) =>
  standingAnswers(underPresentNames(roster, events)).filter(({ event }) => roster.counts(event.annotator))

/** The whole log, item by item, under the names that it was written with. */
export function* allEvents(project: Project): Generator<ItemEvents> {
  const items = project.all<Item & { id: number }>(
    'SELECT id, kind, key, grp AS "group" FROM items WHERE id IN (SELECT item FROM events)',
  )
  for (const { kind, key, group, id } of items)
    yield { item: { kind, key, group }, events: eventsOfItem(project, id) }
}

export const hasEvent = (project: Project, id: string) =>
  project.get('SELECT 1 FROM events WHERE id = ?', id) !== undefined

/** Copies may have predicted differently. Choosing by id gives one result whatever the order of merging. */
function firstPrediction(events: readonly LogEvent[]): LogEvent | undefined {
  let first
  for (const event of events) if (event.predicted !== null && (!first || event.id < first.id)) first = event
  return first
}

const DERIVED_COLUMNS = 'verdict, value, basis, votes, dispute, predicted, score, changed'
const DERIVED_VALUES = '?, ?, ?, ?, ?, ?, ?, ?'
const INSERT_ITEM = `INSERT INTO items (kind, key, grp, ${DERIVED_COLUMNS}) VALUES (?, ?, ?, ${DERIVED_VALUES})`
const UPDATE_ITEM = `UPDATE items SET (${DERIVED_COLUMNS}) = (${DERIVED_VALUES}) WHERE id = ?`

/** Writes the item's label as of `seq`, and returns its id. */
function saveItem(
  project: Project,
  { item, events }: ItemEvents,
  state: ItemState | undefined,
  answers: StandingAnswer<StoredEvent>[],
  seq: number,
): number {
  const { label, basis, votes, dispute } = consensusOf(answers)
  const json = answers.length > 0 ? JSON.stringify(votes) : null
  const first = firstPrediction(events)
  const [predicted, score] = [first?.predicted ?? state?.predicted, first?.score ?? state?.score]
  const derived = [label?.verdict, label?.value, basis, json, dispute, predicted, score, seq]
  if (!state) return project.run(INSERT_ITEM, item.kind, item.key, item.group, derived).rowId
  project.run(UPDATE_ITEM, derived, state.id)
  return state.id
}

function saveAnswer(
  project: Project,
  id: number,
  kind: string,
  { event, conflict }: StandingAnswer<StoredEvent>,
) {
  project.run(
    `INSERT INTO answers (event, item, kind, annotator, adjudicates, verdict, value, conflict,
         queue, guideline, elapsed_ms)
       VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
    [event.seq, id, kind, event.annotator, Number(event.adjudicates), event.verdict],
    [event.value, Number(conflict), event.queue, event.guideline, event.elapsedMs],
  )
}

const INSERT_EVENT = `INSERT INTO events (seq, item, ${EVENT_COLUMNS}) VALUES (?, ?${', ?'.repeat(16)})`

/** Adds those of the events that the log lacks, and derives the item afresh. Call inside a transaction. */
export function appendEvents(project: Project, { item, events: arriving }: ItemEvents): void {
  const state = findItem(project, item)
  const earlier = state?.changed ? eventsOfItem(project, state.id) : []
  let seq = logRevision(project)
  const fresh = arriving
    .filter((event) => !earlier.some(({ id }) => id === event.id))
    .map((event) => Object.assign(event, { seq: ++seq }))
  if (fresh.length === 0) return
  const events = [...earlier, ...fresh]
  const roster = rosterOf(project)
  const answers = countedAnswers(roster, events)
  const id = saveItem(project, { item, events }, state, answers, seq)
  for (const event of fresh) project.run(INSERT_EVENT, event.seq, id, packEvent(event))
  const annotators = new Set(fresh.map(({ annotator }) => roster.personOf(annotator)))
  for (const annotator of earlier.length > 0 ? annotators : [])
    project.run('DELETE FROM answers WHERE item = ? AND annotator = ?', id, annotator)
  for (const answer of answers)
    if (annotators.has(answer.event.annotator)) saveAnswer(project, id, item.kind, answer)
}

/** Adds those of the changes that the project lacks, and derives afresh what they bear on. Call inside a transaction. */
export function changeRoster(project: Project, changes: readonly RosterChange[]): void {
  const before = rosterOf(project)
  const fresh = changes.filter(({ id }) => !before.changes.some((known) => known.id === id))
  const after = new Roster([...before.changes, ...fresh])
  const names = [before, after]
    .flatMap(({ formerNames, setAside }) => [...formerNames.keys(), ...setAside])
    .filter(
      (name) => before.personOf(name) !== after.personOf(name) || before.counts(name) !== after.counts(name),
    )
  const items = project.all<Item & ItemState>(
    `SELECT id, kind, key, grp AS "group", predicted, score, changed FROM items
     WHERE id IN (SELECT item FROM events WHERE annotator IN (SELECT value FROM json_each(?))) ORDER BY changed`,
    JSON.stringify(names),
  )
  let seq = logRevision(project)
  for (const item of items) {
    const events = eventsOfItem(project, item.id)
    const answers = countedAnswers(after, events)
    saveItem(project, { item, events }, item, answers, ++seq)
    project.run('DELETE FROM answers WHERE item = ?', item.id)
    for (const answer of answers) saveAnswer(project, item.id, item.kind, answer)
  }
  for (const change of fresh) {
    project.run(
      'INSERT INTO roster_changes (seq, id, number, action, subject, target) VALUES (@seq, @id, @number, @action, @subject, @target)',
      { ...change, seq: ++seq },
    )
  }
}
