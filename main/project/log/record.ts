import { randomBytes } from 'node:crypto'
import { categoryOf, headsOf } from '../../engine/log/derive'
import { UserError } from '../../engine/user-error'
import type { Project } from '../project'
import { appendEvent, eventsOf, eventsWhere, type LogEvent, type StoredEvent } from './events'
import { ensureItem, type Item, type ItemRef, type Prediction } from './items'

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
  const common = {
    annotator: annotatorName(annotator),
    adjudicates,
    queue: queue ?? null,
    batch: idOf(0),
    guideline: project.setting<string>('guideline') ?? null,
    createdAt: new Date().toISOString(),
    undoes: null,
    context: null,
    predicted: null,
    score: null,
    elapsedMs: null,
  }
  let made = 0
  return {
    headsAmong: (events: StoredEvent[]) =>
      headsOf(events.filter((e) => e.annotator === common.annotator && e.adjudicates === adjudicates)),
    make: (heads: StoredEvent[], change: Change): LogEvent => ({
      ...common,
      ...change,
      id: idOf(made++),
      supersedes: heads.map((head) => head.id),
    }),
  }
}

function isRestated(heads: StoredEvent[], change: Change): boolean {
  if (heads.length === 0) return change.verdict === null
  return heads.every((head) => categoryOf(head) === categoryOf(change) && head.comment === change.comment)
}

/** Saves judgments as one action: all or none. Returns how many differed from the current answers. */
export function recordJudgments(project: Project, author: Author, judgments: Iterable<Judgment>): number {
  const { headsAmong, make } = eventMaker(project, author)
  return project.transaction(() => {
    let added = 0
    for (const { item, verdict, value = null, comment, context, prediction, elapsedMs = null } of judgments) {
      const state = ensureItem(project, item)
      const earlier = state.changed === 0 ? [] : eventsOf(project, state.id)
      const heads = headsAmong(earlier)
      const kept = heads.find((head) => head.comment !== null)?.comment
      const change = { verdict, value, comment: (comment === undefined ? kept : comment) || null }
      if (isRestated(heads, change)) continue
      // Once an item has an answer the engine may have learned it, so a later prediction would be a leak.
      const first = earlier.length === 0 ? prediction : null
      const shown = {
        context: context === undefined || context === null ? null : JSON.stringify(context),
        predicted: first ? first.verdict : state.predicted,
        score: first ? first.score : state.score,
      }
      appendEvent(project, state.id, make(heads, { ...change, ...shown, elapsedMs }), earlier)
      added++
    }
    return added
  })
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
    for (const target of action) {
      const earlier = eventsOf(project, target.item)
      const heads = headsAmong(earlier)
      // An answer given since, in another queue, is not this action's to take back.
      const newer = heads.find((head) => categoryOf(head) !== categoryOf(target))
      const restored = newer ?? earlier.find((event) => event.id === target.supersedes[0])
      const { verdict = null, value = null, comment = null, context = null } = restored ?? {}
      const { guideline, elapsedMs } = restored ?? target
      const change = { verdict, value, comment, context, guideline, elapsedMs, undoes: target.id }
      appendEvent(project, target.item, make(heads, change), earlier)
    }
    return action
      .reverse()
      .map(({ item }) => project.get<ItemRef>('SELECT kind, key FROM items WHERE id = ?', item)!)
  })
}
