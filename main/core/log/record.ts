// Turns what people say into events of the log.

import { randomBytes } from 'node:crypto'
import { groupBy, sum } from '../../engine/collections'
import { headsOf } from '../../engine/log/derive'
import { UserError } from '../../engine/user-error'
import type { Project } from '../project'
import { kindNamed } from '../review/kinds'
import { appendEvents, eventsOf, type ItemEvents, type LogEvent } from './events'
import { findItem, type Item, type ItemRef, type ItemState, type Prediction, refKey } from './items'
import { personNamed, rosterOf } from './roster'

export interface NewAnswer {
  item: Item
  /** Null withdraws the annotator's answer. */
  verdict: string | null
  value?: string | null
  /** Left out, the comment on their earlier answer stays. */
  comment?: string | null
  /** What was shown, such as the sentence. */
  context?: unknown
  /** From an engine that has not seen this answer. It is kept only for the first answer on an item. */
  prediction?: Prediction | null
  elapsedMs?: number | null
  /** In place of the author's, for an answer that was not asked for there. */
  queue?: string
  /** These two are for an answer that was given elsewhere. By default they are those of now. */
  guideline?: string | null
  answeredAt?: string
}

export interface Author {
  annotator: string
  /** Where the answer was given. Undo works within a queue. */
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

/** Who is meant by a typed name, if their answers would count. */
export function activePerson(project: Project, typed: string): string {
  const person = personNamed(project, annotatorName(typed))
  if (rosterOf(project).counts(person)) return person
  throw new UserError(
    `${person} is set aside, and their answers count nowhere; bring them back first`,
    `${person} は集計から外されています。先に集計に戻してください`,
  )
}

export const eventsBy = (
  events: readonly LogEvent[],
  { annotator, adjudicates = false }: Omit<Author, 'queue'>,
) => events.filter((event) => event.annotator === annotator && event.adjudicates === adjudicates)

const commentOf = (heads: LogEvent[], { comment }: NewAnswer) =>
  (comment === undefined ? heads.find((head) => head.comment !== null)?.comment : comment) || null

/** Whether it says only what that person's current events say. */
export function isRestated(heads: LogEvent[], answer: NewAnswer): boolean {
  if (heads.length === 0) return answer.verdict === null
  const { verdict, value = null } = answer
  const comment = commentOf(heads, answer)
  return heads.every((head) => head.verdict === verdict && head.value === value && head.comment === comment)
}

/** One thing that a person did, which is undone as one. Its events' ids share a stem, which keeps their index compact. */
export class Action {
  private readonly stem = randomBytes(12).toString('base64url')
  readonly batch = `${this.stem}.0`
  readonly createdAt = new Date().toISOString()
  private readonly guideline: string | null
  private made = 0

  constructor(project: Project) {
    this.guideline = project.setting<string>('guideline') ?? null
  }

  /** The event that puts the answer in the place of `heads`. */
  event(
    author: Author,
    heads: LogEvent[],
    answer: NewAnswer,
    state?: ItemState,
    prediction = answer.prediction,
    answeredAt = answer.answeredAt,
  ): LogEvent {
    // Once an item has an answer the engine may have learned it, so a later prediction would be a leak.
    const first = state?.changed ? null : prediction
    const { context = null } = answer
    // Spelled out, because spreading objects is slow over a million events.
    return {
      id: `${this.stem}.${(this.made++).toString(36)}`,
      annotator: author.annotator,
      adjudicates: author.adjudicates ?? false,
      verdict: answer.verdict,
      value: answer.value ?? null,
      comment: commentOf(heads, answer),
      supersedes: heads.map((head) => head.id),
      undoes: null,
      batch: this.batch,
      queue: answer.queue ?? author.queue ?? null,
      context: context === null ? null : JSON.stringify(context),
      predicted: (first ? first.verdict : state?.predicted) ?? null,
      score: (first ? first.score : state?.score) ?? null,
      guideline: answer.guideline === undefined ? this.guideline : answer.guideline,
      elapsedMs: answer.elapsedMs ?? null,
      createdAt: answeredAt ?? this.createdAt,
    }
  }
}

const entailedBy = (project: Project, author: Author, answer: NewAnswer) =>
  kindNamed(project, answer.item.kind).entails?.(project, author, answer) ?? []

/** The events that would record the answers as they are, less those that restate one. It only reads. */
export function* eventsFor(
  project: Project,
  action: Action,
  author: Author,
  answers: Iterable<NewAnswer>,
): Generator<ItemEvents> {
  for (const onItem of groupBy(answers, ({ item }) => refKey(item)).values()) {
    const { item } = onItem[0]!
    const state = findItem(project, item)
    const events = eventsBy(eventsOf(project, state), author)
    const known = events.length
    for (const answer of onItem) {
      const heads = headsOf(events)
      if (!isRestated(heads, answer)) events.push(action.event(author, heads, answer, state))
    }
    if (events.length > known) yield { item, events: events.slice(known) }
  }
}

/** The events of one person's action: their answers, and what those settle on other items. */
export function eventsOfAction(
  project: Project,
  typed: Author,
  answers: readonly NewAnswer[],
): Generator<ItemEvents> {
  const author = { ...typed, annotator: activePerson(project, typed.annotator) }
  const given = new Set(answers.map(({ item }) => refKey(item)))
  const entailed = answers
    .flatMap((answer) => entailedBy(project, author, answer))
    .filter(({ item }) => !given.has(refKey(item)))
  return eventsFor(project, new Action(project), author, [...answers, ...entailed])
}

/** Saves a few answers as one action, in one transaction. Returns how many events that took. */
export const recordAnswers = (project: Project, author: Author, answers: readonly NewAnswer[]): number =>
  project.transaction(() => {
    const made = [...eventsOfAction(project, author, answers)]
    for (const each of made) appendEvents(project, each)
    return sum(made.map(({ events }) => events.length))
  })

/** The batch of the author's latest action in their queue that has not been undone. */
export const lastAction = (project: Project, { annotator, queue }: Author) =>
  project.value<string>(
    `SELECT batch FROM events e WHERE annotator = ? AND queue = ? AND undoes ISNULL
       AND NOT EXISTS (SELECT 1 FROM events u WHERE u.undoes = e.id) ORDER BY seq DESC LIMIT 1`,
    [personNamed(project, annotatorName(annotator)), queue],
  )

/** The last answer up to `event` that has not been taken back, by an earlier undo or with the batch `undoing`. */
export function answerBehind(
  event: LogEvent | undefined,
  events: readonly LogEvent[],
  undoing?: string,
): LogEvent | undefined {
  if (!event) return undefined
  const isVoid = event.undoes || event.batch === undoing || events.some(({ undoes }) => undoes === event.id)
  return isVoid
    ? answerBehind(
        events.find(({ id }) => id === event.supersedes[0]),
        events,
        undoing,
      )
    : event
}

/** The events that would take back an action, its first item first. It only reads. */
export function* undoingEvents(project: Project, batch: string | undefined): Generator<ItemEvents> {
  if (batch === undefined) return
  const action = new Action(project)
  const items = project.all<Item>(
    `SELECT i.kind, i.key, i.grp AS "group" FROM events e CROSS JOIN items i ON i.id = e.item
     WHERE e.id >= @stem AND e.id < @stem || '~' GROUP BY +e.item ORDER BY min(e.seq)`,
    { stem: batch.slice(0, -1) },
  )
  for (const item of items) {
    const events: LogEvent[] = eventsOf(project, findItem(project, item))
    const known = events.length
    for (const target of events.filter((event) => event.batch === batch).reverse()) {
      // An answer given since, in another action or another copy, is not this one's to take back.
      const heads = headsOf(eventsBy(events, target)).sort(
        (a, b) => Number(a.batch === batch) - Number(b.batch === batch),
      )
      const restored = answerBehind(heads[0], events, batch)
      const { verdict = null, value = null, comment = null, context = null } = restored ?? {}
      const { guideline, elapsedMs } = restored ?? target
      const author = { ...target, queue: target.queue ?? undefined }
      const event = action.event(author, heads, { item, verdict, value, comment, guideline, elapsedMs })
      events.push({ ...event, context, undoes: target.id })
    }
    yield { item, events: events.slice(known) }
  }
}

/** Takes back the author's last action in one transaction, and returns its items. */
export const undoLastAction = (project: Project, author: Author): ItemRef[] =>
  project.transaction(() =>
    Array.from(undoingEvents(project, lastAction(project, author)), (made) => {
      appendEvents(project, made)
      return { kind: made.item.kind, key: made.item.key }
    }),
  )
