import { randomBytes } from 'node:crypto'
import { getOrCreate } from '../../engine/collections'
import { categoryOf, headsOf } from '../../engine/log/derive'
import { UserError } from '../../engine/user-error'
import type { Project } from '../project'
import { eventsWhere, ItemLog, type LogEvent } from './events'
import type { Item, ItemRef, Prediction } from './items'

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

type EventMaker = ReturnType<typeof eventMaker>

function isRestated(heads: LogEvent[], change: Change): boolean {
  if (heads.length === 0) return change.verdict === null
  return heads.every((head) => categoryOf(head) === categoryOf(change) && head.comment === change.comment)
}

/** False if the judgment is the author's current answer. */
function appendJudgment(log: ItemLog, { headsAmong, make }: EventMaker, judgment: Judgment): boolean {
  const { verdict, value = null, comment, context, prediction, elapsedMs } = judgment
  const heads = headsAmong(log.events)
  const kept = heads.find((head) => head.comment !== null)?.comment
  // Once an item has an answer the engine may have learned it, so a later prediction would be a leak.
  const first = log.state.changed === 0 ? prediction : null
  const change = {
    verdict,
    value,
    comment: (comment === undefined ? kept : comment) || null,
    context: context === undefined || context === null ? null : JSON.stringify(context),
    predicted: first ? first.verdict : log.state.predicted,
    score: first ? first.score : log.state.score,
    elapsedMs,
  }
  if (isRestated(heads, change)) return false
  log.append(make(heads, change))
  return true
}

/**
 * Saves judgments, all or none, as one action of each author. Returns how many differed from the current answers.
 * Those on one item are cheapest side by side.
 */
export function recordTeamJudgments(project: Project, judgments: Iterable<[Author, Judgment]>): number {
  const makers = new Map<Author, EventMaker>()
  return project.transaction(() => {
    let added = 0
    let log: ItemLog | undefined
    for (const [author, judgment] of judgments) {
      const { item } = judgment
      if (log?.item.key !== item.key || log.item.kind !== item.kind) {
        log?.derive()
        log = new ItemLog(project, item)
      }
      const maker = getOrCreate(makers, author, () => eventMaker(project, author))
      if (appendJudgment(log, maker, judgment)) added++
    }
    log?.derive()
    return added
  })
}

/** Saves one author's judgments as one action. */
export function recordJudgments(project: Project, author: Author, judgments: Iterable<Judgment>): number {
  const named = { ...author, annotator: annotatorName(author.annotator) }
  function* authored(): Generator<[Author, Judgment]> {
    for (const judgment of judgments) yield [named, judgment]
  }
  return recordTeamJudgments(project, authored())
}

const NOT_UNDONE = `e.annotator = ? AND e.queue = ? AND e.undoes ISNULL
  AND NOT EXISTS (SELECT 1 FROM events u WHERE u.undoes = e.id)`

const lastAction = (project: Project, { annotator, queue }: Author) =>
  eventsWhere(project, `${NOT_UNDONE} ORDER BY e.seq DESC LIMIT 1`, annotatorName(annotator), queue)[0]

export const canUndo = (project: Project, author: Author) => lastAction(project, author) !== undefined

/** Takes back the author's last action in the queue, by new events. Returns its items, the first first. */
export function undoLastAction(project: Project, author: Author): ItemRef[] {
  const { headsAmong, make } = eventMaker(project, author)
  return project.transaction(() => {
    const last = lastAction(project, author)
    if (!last) return []
    const inBatch = 'e.batch = ? AND e.seq BETWEEN coalesce((SELECT seq FROM events WHERE id = ?), 0) AND ?'
    const action = eventsWhere(project, `${inBatch} ORDER BY e.seq DESC`, last.batch, last.batch, last.seq)
    const items = action.map((target) => {
      const item = project.get<Item>('SELECT kind, key, grp AS "group" FROM items WHERE id = ?', target.item)!
      const log = new ItemLog(project, item)
      const heads = headsAmong(log.events)
      // An answer given since, in another queue, is not this action's to take back.
      const newer = heads.find((head) => categoryOf(head) !== categoryOf(target))
      const restored = newer ?? log.events.find((event) => event.id === target.supersedes[0])
      const { verdict = null, value = null, comment = null, context = null } = restored ?? {}
      const { guideline, elapsedMs } = restored ?? target
      log.append(make(heads, { verdict, value, comment, context, guideline, elapsedMs, undoes: target.id }))
      log.derive()
      return { kind: item.kind, key: item.key }
    })
    return items.reverse()
  })
}
