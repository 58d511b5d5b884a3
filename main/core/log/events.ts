import { consensusOf, type StandingAnswer, standingAnswers, type ChainEvent } from '../../engine/log/derive'
import { type Cell, insertRows } from '../columns'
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

/** An event's values in the order of `EVENT_COLUMNS`, then its `seq` and item where it has them. Rows are read, written and staged in this form. */
export type PackedEvent = Cell[]

const EVENT_COLUMNS = `id, annotator, adjudicates, verdict, value, comment, supersedes, undoes, batch, queue,
  context, predicted, score, guideline, elapsed_ms, created_at`

// prettier-ignore
export const packEvent = (e: LogEvent, seq: Cell = null, item: Cell = null): PackedEvent => [
  e.id, e.annotator, Number(e.adjudicates), e.verdict, e.value, e.comment,
  e.supersedes.length === 0 ? '[]' : JSON.stringify(e.supersedes), e.undoes, e.batch, e.queue,
  e.context, e.predicted, e.score, e.guideline, e.elapsedMs, e.createdAt, seq, item,
]

type StoredEvent = LogEvent & { seq: number }

// prettier-ignore
export const unpackEvent = (row: PackedEvent) => ({
  id: row[0], annotator: row[1], adjudicates: row[2] === 1, verdict: row[3], value: row[4], comment: row[5],
  supersedes: row[6] === '[]' ? [] : (JSON.parse(row[6] as string) as string[]), undoes: row[7], batch: row[8], queue: row[9],
  context: row[10], predicted: row[11], score: row[12], guideline: row[13], elapsedMs: row[14], createdAt: row[15],
  seq: row[16] ?? 0,
}) as StoredEvent

const SELECT_EVENTS = `SELECT ${EVENT_COLUMNS}, seq FROM events WHERE item = ?`

function eventsOfItem(project: Project, id: number): StoredEvent[] {
  const rows = project.statement(SELECT_EVENTS).raw().all(id) as PackedEvent[]
  return rows.map(unpackEvent)
}

function underPresentNames<Event extends LogEvent>(roster: Roster, events: Event[]): Event[] {
  if (roster.formerNames.size === 0) return events
  return events.map((event) => ({ ...event, annotator: roster.personOf(event.annotator) }))
}

/** The item's events, oldest first, each under its annotator's present name. */
export const eventsOf = (project: Project, state: ItemState | undefined) =>
  state?.changed ? underPresentNames(rosterOf(project), eventsOfItem(project, state.id)) : []

/** The answers that the events come to, without those of anyone who is set aside. */
export function countedAnswers<Event extends LogEvent>(roster: Roster, events: Event[]) {
  const answers = standingAnswers(underPresentNames(roster, events))
  return roster.setAside.size === 0 ? answers : answers.filter(({ event }) => roster.counts(event.annotator))
}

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
const UPDATE_ITEM = `UPDATE items SET (${DERIVED_COLUMNS}) = (?, ?, ?, ?, ?, ?, ?, ?) WHERE id = ?`

/** The values of `DERIVED_COLUMNS` as of `seq`. */
function derive(
  events: readonly LogEvent[],
  answers: StandingAnswer<StoredEvent>[],
  state: ItemState | undefined,
  seq: number,
): Cell[] {
  const { label, basis, votes, dispute } = consensusOf(answers)
  const json = answers.length > 0 ? JSON.stringify(votes) : null
  const first = firstPrediction(events)
  const predicted = first?.predicted ?? state?.predicted ?? null
  const score = first?.score ?? state?.score ?? null
  return [label?.verdict ?? null, label?.value ?? null, basis, json, dispute, predicted, score, seq]
}

const ITEMS = `items (id, kind, key, grp, ${DERIVED_COLUMNS})`
const EVENTS = `events (${EVENT_COLUMNS}, seq, item)`
const ANSWERS =
  'answers (event, item, kind, annotator, adjudicates, verdict, value, conflict, queue, guideline, elapsed_ms)'

// prettier-ignore
const answerRow = (item: number, kind: string, { event: e, conflict }: StandingAnswer<StoredEvent>): Cell[] => [
  e.seq, item, kind, e.annotator, Number(e.adjudicates), e.verdict, e.value, Number(conflict), e.queue, e.guideline, e.elapsedMs,
]

/** Adds those of the events that the log lacks, and derives their items afresh. Call inside a transaction. */
export function appendEvents(project: Project, ...arrivals: ItemEvents[]): void {
  const roster = rosterOf(project)
  const waiting = {
    keys: new Set<string>(),
    items: [] as Cell[][],
    events: [] as Cell[][],
    answers: [] as Cell[][],
  }
  let seq = logRevision(project)
  let lastItem = project.count('SELECT max(id) FROM items')
  function save() {
    insertRows(project, ITEMS, waiting.items.splice(0))
    insertRows(project, EVENTS, waiting.events.splice(0))
    insertRows(project, ANSWERS, waiting.answers.splice(0))
    waiting.keys.clear()
  }
  for (const { item, events: arriving } of arrivals) {
    // An item that comes twice has to find its own events.
    if (waiting.keys.has(item.key)) save()
    waiting.keys.add(item.key)
    const state = findItem(project, item)
    const earlier = state?.changed ? eventsOfItem(project, state.id) : []
    const fresh = arriving.filter((event) => !earlier.some(({ id }) => id === event.id)) as StoredEvent[]
    if (fresh.length === 0) continue
    for (const event of fresh) event.seq = ++seq
    const events = earlier.concat(fresh)
    const answers = countedAnswers(roster, events)
    const id = state?.id ?? ++lastItem
    const derived = derive(events, answers, state, seq)
    if (state) project.run(UPDATE_ITEM, ...derived, id)
    else waiting.items.push([id, item.kind, item.key, item.group, ...derived])
    for (const event of fresh) waiting.events.push(packEvent(event, event.seq, id))
    const people =
      earlier.length > 0 ? new Set(fresh.map(({ annotator }) => roster.personOf(annotator))) : undefined
    for (const person of people ?? [])
      if (earlier.some(({ annotator }) => roster.personOf(annotator) === person))
        project.run('DELETE FROM answers WHERE item = ? AND annotator = ?', id, person)
    for (const answer of answers)
      if (people?.has(answer.event.annotator) ?? true) waiting.answers.push(answerRow(id, item.kind, answer))
  }
  save()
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
    project.run(UPDATE_ITEM, ...derive(events, answers, item, ++seq), item.id)
    project.run('DELETE FROM answers WHERE item = ?', item.id)
    insertRows(
      project,
      ANSWERS,
      answers.map((answer) => answerRow(item.id, item.kind, answer)),
    )
  }
  for (const change of fresh) {
    project.run(
      'INSERT INTO roster_changes (seq, id, number, action, subject, target) VALUES (@seq, @id, @number, @action, @subject, @target)',
      { ...change, seq: ++seq },
    )
  }
}
