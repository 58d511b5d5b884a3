import { randomBytes } from 'node:crypto'
import { getOrCreate, groupBy } from '../../engine/collections'
import { categoryOf, headsOf } from '../../engine/log/derive'
import { UserError } from '../../engine/user-error'
import type { Project } from '../project'
import { appendEvents, eventsOf, type ItemEvents, type LogEvent } from './events'
import { findItem, type Item, type ItemRef, type ItemState, type Prediction, refKey } from './items'

export interface Judgment {
  item: Item
  /** Null withdraws the annotator's answer. */
  verdict: string | null
  value?: string | null
  comment?: string | null
  /** What was shown, such as the sentence. */
  context?: unknown
  /** From an engine that has not seen this answer. It is kept only for the first answer on an item. */
  prediction?: Prediction | null
  elapsedMs?: number | null
}

export interface Author {
  annotator: string
  /** Where the answer was given. Undo works within a queue, so without one it cannot be undone. */
  queue?: string
  /** A ruling, which decides the label and leaves the annotators' votes as they are. */
  adjudicates?: boolean
}

/** One spelling of a name, so that ガ typed on two laptops is one person. */
export function annotatorName(typed: string): string {
  const name = typed.trim().normalize()
  if (name === '') throw new UserError('the annotator needs a name', '判定者の名前が必要です')
  return name
}

type Change = Pick<LogEvent, 'verdict' | 'value' | 'comment'> & Partial<LogEvent>

/** Makes the events of one action. Their ids share a random stem, which keeps a large import's index compact. */
function eventMaker(project: Project, { annotator, queue, adjudicates = false }: Author) {
  const stem = randomBytes(12).toString('base64url')
  const idOf = (index: number) => `${stem}.${index.toString(36)}`
  const [name, batch, createdAt] = [annotatorName(annotator), idOf(0), new Date().toISOString()]
  const inForce = project.setting<string>('guideline') ?? null
  let made = 0
  return {
    headsAmong: (events: LogEvent[]) =>
      headsOf(events.filter((e) => e.annotator === name && e.adjudicates === adjudicates)),
    // Spelled out, because spreading objects is slow over a million events.
    make: (heads: LogEvent[], change: Change): LogEvent => ({
      id: idOf(made++),
      annotator: name,
      adjudicates,
      verdict: change.verdict,
      value: change.value,
      comment: change.comment,
      supersedes: heads.map((head) => head.id),
      undoes: change.undoes ?? null,
      batch,
      queue: queue ?? null,
      context: change.context ?? null,
      predicted: change.predicted ?? null,
      score: change.score ?? null,
      guideline: change.guideline === undefined ? inForce : change.guideline,
      elapsedMs: change.elapsedMs ?? null,
      createdAt,
    }),
  }
}

function isRestated(heads: LogEvent[], change: Change): boolean {
  if (heads.length === 0) return change.verdict === null
  return heads.every((head) => categoryOf(head) === categoryOf(change) && head.comment === change.comment)
}

function changeOf(judgment: Judgment, heads: LogEvent[], state: ItemState | undefined): Change {
  const { verdict, value = null, comment, context, prediction, elapsedMs } = judgment
  const kept = heads.find((head) => head.comment !== null)?.comment
  // Once an item has an answer the engine may have learned it, so a later prediction would be a leak.
  const first = state?.changed ? null : prediction
  return {
    verdict,
    value,
    comment: (comment === undefined ? kept : comment) || null,
    context: context === undefined || context === null ? null : JSON.stringify(context),
    predicted: first ? first.verdict : state?.predicted,
    score: first ? first.score : state?.score,
    elapsedMs,
  }
}

/** Judgments on one item, in the order they were given. One `Author` object stands for one action. */
export type ItemJudgments = readonly (readonly [Author, Judgment])[]

/** The events that would record the judgments, less those that restate an answer. It only reads. */
export function* eventsFor(project: Project, byItem: Iterable<ItemJudgments>): Generator<ItemEvents> {
  const makers = new Map<Author, ReturnType<typeof eventMaker>>()
  for (const judgments of byItem) {
    const { item } = judgments[0]![1]
    const state = findItem(project, item)
    const events: LogEvent[] = eventsOf(project, state)
    const known = events.length
    for (const [author, judgment] of judgments) {
      const { headsAmong, make } = getOrCreate(makers, author, () => eventMaker(project, author))
      const heads = headsAmong(events)
      const change = changeOf(judgment, heads, state)
      if (!isRestated(heads, change)) events.push(make(heads, change))
    }
    if (events.length > known) yield { item, events: events.slice(known) }
  }
}

export const byItem = (judgments: Iterable<readonly [Author, Judgment]>): Iterable<ItemJudgments> =>
  groupBy(judgments, ([, { item }]) => refKey(item)).values()

export function oneAction(author: Author, judgments: Iterable<Judgment>): Iterable<ItemJudgments> {
  const named = { ...author, annotator: annotatorName(author.annotator) }
  return byItem(Array.from(judgments, (judgment) => [named, judgment] as const))
}

/** Saves a few judgments as one action, in one transaction. Returns how many differed from the current answers. */
export const recordJudgments = (project: Project, author: Author, judgments: Iterable<Judgment>): number =>
  project.transaction(() => {
    let added = 0
    for (const made of eventsFor(project, oneAction(author, judgments))) {
      appendEvents(project, made)
      added += made.events.length
    }
    return added
  })

const lastAction = (project: Project, { annotator, queue }: Author) =>
  project.get<{ batch: string; seq: number }>(
    `SELECT batch, seq FROM events e WHERE annotator = ? AND queue = ? AND undoes ISNULL
       AND NOT EXISTS (SELECT 1 FROM events u WHERE u.undoes = e.id) ORDER BY seq DESC LIMIT 1`,
    [annotatorName(annotator), queue],
  )

export const canUndo = (project: Project, author: Author) => lastAction(project, author) !== undefined

/** The events that would take back the author's last action in the queue, its first item first. It only reads. */
export function* undoingEvents(project: Project, author: Author): Generator<ItemEvents> {
  const { headsAmong, make } = eventMaker(project, author)
  const last = lastAction(project, author)
  if (!last) return
  const items = project.all<Item>(
    `SELECT i.kind, i.key, i.grp AS "group" FROM events e CROSS JOIN items i ON i.id = e.item
     WHERE e.batch = @batch AND e.seq BETWEEN coalesce((SELECT seq FROM events WHERE id = @batch), 0) AND @seq
     GROUP BY +e.item ORDER BY min(e.seq)`,
    last,
  )
  for (const item of items) {
    const events: LogEvent[] = eventsOf(project, findItem(project, item))
    const known = events.length
    for (const target of events.filter(({ batch }) => batch === last.batch).reverse()) {
      const heads = headsAmong(events)
      // An answer given since, in another queue, is not this action's to take back.
      const newer = heads.find((head) => categoryOf(head) !== categoryOf(target))
      const restored = newer ?? events.find((event) => event.id === target.supersedes[0])
      const { verdict = null, value = null, comment = null, context = null } = restored ?? {}
      const { guideline, elapsedMs } = restored ?? target
      events.push(make(heads, { verdict, value, comment, context, guideline, elapsedMs, undoes: target.id }))
    }
    yield { item, events: events.slice(known) }
  }
}

/** Takes back a small action in one transaction, and returns its items. */
export const undoLastAction = (project: Project, author: Author): ItemRef[] =>
  project.transaction(() =>
    Array.from(undoingEvents(project, author), (made) => {
      appendEvents(project, made)
      return { kind: made.item.kind, key: made.item.key }
    }),
  )
