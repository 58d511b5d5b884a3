import { compareText } from '../../engine/collections'
import type { Answer } from '../../engine/log/derive'
import type { Project } from '../project'
import { kindsOf } from '../review/kinds'
import type { Item, ItemRef } from './items'
import type { Author } from './record'

/** Someone's current answer on an item. */
export interface CurrentAnswer extends Item, Answer {
  annotator: string
  adjudicates: 0 | 1
  conflict: 0 | 1
  comment: string | null
  /** JSON: what was shown. */
  context: string | null
  predicted: string | null
  score: number | null
  guideline: string | null
  elapsedMs: number | null
  createdAt: string
}

/** Add a WHERE on `answers a`, `items i` and `events e`. */
export const SELECT_ANSWERS = `SELECT i.kind, i.key, i.grp AS "group", a.annotator, a.adjudicates, a.verdict,
    a.value, a.conflict, e.comment, e.context, i.predicted, i.score, e.guideline, e.elapsed_ms AS elapsedMs,
    e.created_at AS createdAt
  FROM answers a JOIN items i ON i.id = a.item JOIN events e ON e.seq = a.event`

export const answersOn = (project: Project, { kind, key }: ItemRef) =>
  project.all<CurrentAnswer>(
    `${SELECT_ANSWERS} WHERE i.kind = ? AND i.key = ? ORDER BY a.annotator`,
    kind,
    key,
  )

const PAGE_ROWS = 2000

/**
 * Every current answer of a kind, rulings included, in the order they were given. One long read would keep new
 * answers out of the project file until it ended, so they are listed aside first and then read a page at a time.
 */
export function* answersOfKind(project: Project, kind: string): Generator<CurrentAnswer> {
  const listed = `temp."${crypto.randomUUID()}"`
  const columns = 'event, item, annotator, adjudicates, verdict, value, conflict'
  project.database
    .prepare(`CREATE TABLE ${listed} AS SELECT ${columns} FROM answers WHERE +kind = ? ORDER BY event`)
    .run(kind)
  try {
    const sql = `${SELECT_ANSWERS.replace('FROM answers', `FROM ${listed}`)} WHERE a.rowid > ? ORDER BY a.rowid LIMIT ?`
    for (
      let from = 0, page;
      (page = project.all<CurrentAnswer>(sql, from, PAGE_ROWS)).length > 0;
      from += PAGE_ROWS
    )
      yield* page
  } finally {
    project.database.exec(`DROP TABLE ${listed}`)
  }
}

export const ownVerdict = (project: Project, { annotator, adjudicates }: Author, { kind, key }: ItemRef) =>
  project.value<string>(
    `SELECT a.verdict FROM items i JOIN answers a ON a.item = i.id
     WHERE i.kind = ? AND i.key = ? AND a.annotator = ? AND a.adjudicates = ? AND NOT a.conflict`,
    [kind, key, annotator, Number(adjudicates ?? false)],
  ) ?? null

/** Everyone with an answer of the kind, in order of name, found by one index probe each. */
export function* annotatorsOfKind(project: Project, kind: string): Generator<string> {
  const next = 'SELECT min(annotator) FROM answers WHERE kind = ? AND annotator > ?'
  for (let name: string | undefined = ''; (name = project.value<string>(next, kind, name));) yield name
}

export const allAnnotators = (project: Project) =>
  [...new Set(kindsOf(project).flatMap(({ name }) => [...annotatorsOfKind(project, name)]))].sort(compareText)

export const hasAnswered = (project: Project, annotator: string, item: ItemRef) =>
  ownVerdict(project, { annotator }, item) !== null
