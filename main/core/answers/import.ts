// The one way in for answers from a file, whatever its format and whichever command read it.

import { createHash } from 'node:crypto'
import { statSync } from 'node:fs'
import { basename } from 'node:path'
import { z } from 'zod'
import { compareText, getOrCreate, groupBy, sum } from '../../engine/collections'
import { headsOf } from '../../engine/log/derive'
import { UserError } from '../../engine/user-error'
import { inputName } from '../../formats/text/bytes'
import { flag, personName } from '../inputs'
import { allAnnotators } from '../log/answers'
import { eventsOf, type ItemEvents, type LogEvent } from '../log/events'
import { findItem, type ItemRef, type Prediction, refKey } from '../log/items'
import {
  Action,
  annotatorName,
  answerBehind,
  type Author,
  eventsBy,
  eventsFor,
  isRestated,
  type NewAnswer,
  undoingEvents,
} from '../log/record'
import { personNamed, rosterOf } from '../log/roster'
import { appendInBulk, inWritingOrder, logChanges, stageAndApply, type StagedChange } from '../log/staged'
import type { Printer, ReportProgress } from '../operation'
import { annotatorOf } from '../preferences'
import type { Project } from '../project'
import { isBlindFile, kindNamed, kindsByName } from '../review/kinds'
import { lacks } from '../review/question'
import type { FileAnswer } from './read'

const CHECKING = { en: 'Checking the answers', ja: '回答を確認しています' }
/** Some disks keep a file's time no more exactly than this. */
const FILE_TIME_SLACK_MS = 2000
const ITEMS_A_REPORT = 100
const ROWS_HASHED_AT_ONCE = 256

export const importFields = {
  annotator: personName.optional().describe('whose answers these are, unless the file names several people'),
  person: z
    .array(z.string().regex(/^.+=.*\S/))
    .optional()
    .meta({
      flags: '--person <in-file=in-project>',
      description: 'who a name in the file is in the project, such as user-3=B (repeatable)',
    }),
  /** For rows that name no one, when `annotator` is not given. */
  usualAnnotator: personName.optional(),
  dryRun: flag('show what would change, and change nothing'),
}

export interface ImportOptions extends z.output<z.ZodObject<typeof importFields>> {
  queue?: string
}

const COUNTS = ['new', 'changed', 'older', 'unchanged'] as const
type Counts = Record<(typeof COUNTS)[number], number>

export interface ImportSummary extends Counts {
  /** The rows that were saved, or would be. */
  added: number
  people: (Counts & { inFile: string | null; annotator: string; isKnown: boolean; isSetAside: boolean })[]
  /** What `undoImport` takes; null if nothing was saved. */
  import: number | null
}

/** For commands that do not fall back on the name that was last used in a window. */
export function refuseUnnamed(path: string, answers: readonly FileAnswer[], options: ImportOptions): void {
  if (options.annotator ?? options.usualAnnotator) return
  const unnamed = answers.find(({ annotator }) => annotator === undefined)
  if (unnamed) throw lacks('annotator (give --annotator NAME)').at(inputName(path), unnamed.line)
}

function peopleIn(project: Project, answers: readonly FileAnswer[], file: string, options: ImportOptions) {
  const names = new Set<string | undefined>()
  for (const { annotator } of answers) names.add(annotator)
  const mapped = new Map(
    options.person?.map((pair) => pair.split(/=(.*)/s, 2).map(annotatorName) as [string, string]),
  )
  const stranger = [...mapped.keys()].find((name) => !names.has(name))
  if (stranger)
    throw new UserError(`it names no one called ${stranger}`, `${stranger} という判定者はいません`).at(file)
  const known = allAnnotators(project)
  const isOnePerson = names.size === 1
  return new Map(
    Array.from(names, (name) => {
      const named =
        name === undefined
          ? (options.annotator ?? options.usualAnnotator ?? annotatorOf(project))
          : (mapped.get(name) ?? (isOnePerson ? options.annotator : undefined) ?? name)

      const annotator = personNamed(project, named)
      const isSetAside = !rosterOf(project).counts(annotator)
      const isKnown = isSetAside || known.includes(annotator)
      return [
        name,
        {
          inFile: name ?? null,
          named,
          annotator,
          isKnown,
          isSetAside,
          new: 0,
          changed: 0,
          older: 0,
          unchanged: 0,
        },
      ]
    }),
  )
}

const IS_UNDONE = 'EXISTS (SELECT 1 FROM events WHERE undoes = imports.batch)'

/** The file's digest, and how many of its first answers are those of a file that was imported before. */
function recognise(project: Project, answers: readonly FileAnswer[], whoIs: (answer: FileAnswer) => string) {
  const earlier = project.all<{ answers: number; digest: string }>(
    `SELECT answers, digest FROM imports WHERE NOT ${IS_UNDONE}`,
  )
  const bySize = groupBy(earlier, (each) => each.answers)
  const hash = createHash('sha256')
  let [repeated, count, unhashed] = [0, 0, '']
  for (const answer of answers) {
    unhashed += `${refKey(answer.item)}\0${answer.verdict}\0${answer.value}\0${whoIs(answer)}\0`
    // One row in common is no sign that a longer file is the same one.
    const twins = ++count > 1 || answers.length === 1 ? bySize.get(count) : undefined
    if (!twins && count % ROWS_HASHED_AT_ONCE > 0) continue
    hash.update(unhashed)
    unhashed = ''
    if (twins?.some(({ digest }) => digest === hash.copy().digest('hex'))) repeated = count
  }
  return { digest: hash.update(unhashed).digest('hex'), repeatedUpTo: answers[repeated - 1]?.line ?? 0 }
}

/** A file's answers by their item, with the items in the order of their first rows. */
export class RowsByItem<Row extends FileAnswer = FileAnswer> {
  /** An item's list is empty once all its rows have been left out. */
  readonly all: Row[][] = []
  private readonly byKind = new Map<string, Map<string, Row[]>>()

  constructor(answers: readonly Row[]) {
    for (const answer of answers) {
      const { kind, key } = answer.item
      const byKey = getOrCreate(this.byKind, kind, () => new Map<string, Row[]>())
      if (byKey.get(key)?.push(answer)) continue
      const rows = [answer]
      byKey.set(key, rows)
      this.all.push(rows)
    }
  }

  on({ kind, key }: ItemRef): Row[] | undefined {
    return this.byKind.get(kind)?.get(key)
  }

  get kindCount(): number {
    return this.byKind.size
  }
}

/** Where two names in a file are one person, neither's last answer replaces the other's. */
function acrossNames(rows: FileAnswer[]): FileAnswer[] {
  if (rows.length === 1 || rows.every(({ annotator }) => annotator === rows[0]!.annotator)) return rows
  return Array.from(groupBy(rows, ({ annotator }) => annotator).values(), (own) => ({
    ...own.at(-1)!,
    isConflict: true,
  }))
}

/** The earlier of each two answers by one person that cannot both stand. */
function contradictedIn(project: Project, byItem: RowsByItem, authorOf: (answer: FileAnswer) => Author) {
  const earlier = new Set<FileAnswer>()
  const lastBy = (author: Author, rows?: FileAnswer[]) => rows?.findLast((row) => authorOf(row) === author)
  const kinds = kindsByName(project)
  for (const rows of byItem.kindCount > 1 ? byItem.all : []) {
    const { contradicts } = kinds.get(rows[0]!.item.kind)!
    for (const row of rows) {
      const other = contradicts?.(row)
      const rivals = other && byItem.on(other)
      const rival = rivals && row === lastBy(authorOf(row), rows) && lastBy(authorOf(row), rivals)
      if (!rival || !other.verdicts.includes(rival.verdict ?? '')) continue
      const order = compareText(row.answeredAt ?? '', rival.answeredAt ?? '') || row.line - rival.line
      earlier.add(order < 0 ? row : rival)
    }
  }
  return earlier
}

/**
 * Saves a file's answers as one action that can be undone, or with `dryRun` only counts them. An answer is older, and
 * left out, if it comes from a file that was imported before, or was given or saved before the one it would replace.
 */
export async function importAnswers(
  project: Project,
  path: string,
  answers: readonly FileAnswer[],
  options: ImportOptions,
  report: ReportProgress,
): Promise<ImportSummary> {
  const people = peopleIn(project, answers, inputName(path), options)
  const whoIs = (answer: FileAnswer) => people.get(answer.annotator)!.annotator
  const action = new Action(project)
  const stats = path === '-' ? undefined : statSync(path)
  const savedMs = stats?.isFile() ? Math.min(stats.mtimeMs, Date.now()) : Date.now()
  const [savedAt, savedBy] = [savedMs, savedMs + FILE_TIME_SLACK_MS].map((ms) => new Date(ms).toISOString())
  // By the names as given, so that a file is still known after someone is renamed.
  const { digest, repeatedUpTo } = recognise(
    project,
    answers,
    (answer) => people.get(answer.annotator)!.named,
  )
  // A single line in a pipe is being typed now, even if it was typed before.
  const isTyped = path === '-' && answers.length === 1
  const authors = { answering: new Map<string, Author>(), ruling: new Map<string, Author>() }
  function authorOf(answer: FileAnswer): Author {
    const annotator = whoIs(answer)
    const { adjudicates } = answer
    const known = adjudicates ? authors.ruling : authors.answering
    return getOrCreate(known, annotator, () => ({ annotator, adjudicates, queue: options.queue }))
  }
  const byItem = new RowsByItem(answers)
  const items = inWritingOrder(byItem.all, (rows) => rows[0]!.item)
  for (const row of contradictedIn(project, byItem, authorOf)) {
    const rows = byItem.on(row.item)!
    rows.splice(0, Infinity, ...rows.filter((each) => authorOf(each) !== authorOf(row)))
    people.get(row.annotator)!.older++
  }
  const entailed = new Map<Author, NewAnswer[]>()
  // Taken before anything is written, so no prediction has learned from these answers.
  const predictors = new Map<string, ((key: string) => Prediction | null) | null>()
  const predictorOf = (kind: string) =>
    getOrCreate(predictors, kind, () =>
      isBlindFile(project) ? null : (kindNamed(project, kind).predictor?.(project) ?? null),
    )
  const kinds = kindsByName(project)
  let added = 0

  /** Where the file's time for a row is that of another answer here, the row was edited after it was exported. */
  const ownTime = (answer: FileAnswer, own: LogEvent[]) => {
    if (answer.answeredAt === undefined) return undefined
    const sameTime = own.filter(({ createdAt }) => createdAt === answer.answeredAt)
    return sameTime.length > 0 && !sameTime.some((event) => isRestated([event], answer))
      ? undefined
      : answer.answeredAt
  }

  function standingOf(rows: FileAnswer[], own: LogEvent[]): keyof Counts {
    const last = rows.at(-1)!
    if (own.length === 0 && !last.isConflict) return last.verdict === null ? 'unchanged' : 'new'
    const heads = headsOf(own)
    const isHeld = (row: FileAnswer) => heads.some((head) => isRestated([head], row))
    if (last.isConflict ? rows.every(isHeld) : isRestated(heads, last)) return 'unchanged'
    const time = ownTime(last, own) ?? savedBy!
    const isRepeated = !isTyped && last.line <= repeatedUpTo
    const times = heads.map((head) => answerBehind(head, own)?.createdAt ?? '')
    if (times.some((given) => given > (isRepeated ? '' : time))) return 'older'
    return heads.some(({ verdict }) => verdict !== null) ? 'changed' : 'new'
  }

  function eventsOn(onItem: FileAnswer[]): ItemEvents {
    const { item } = onItem[0]!
    const state = findItem(project, item)
    const earlier = eventsOf(project, state)
    const prediction = state?.changed ? null : predictorOf(item.kind)?.(item.key)
    const { entails } = kinds.get(item.kind)!
    const events: LogEvent[] = []
    for (const [author, given] of groupBy(onItem, authorOf)) {
      const rows = acrossNames(given)
      const own = eventsBy(earlier, author)
      const standing = standingOf(rows, own)
      people.get(rows.at(-1)!.annotator)![standing]++
      if (standing === 'older' || standing === 'unchanged') continue
      const before = headsOf(own)
      for (const row of rows) {
        const heads = row.isConflict ? before : headsOf(own)
        if (isRestated(heads, row) && !row.isConflict) continue
        const answeredAt = ownTime(row, row.isConflict ? before : own) ?? savedAt
        const event = action.event(
          author,
          heads,
          row,
          state,
          row.prediction === undefined ? prediction : row.prediction,
          answeredAt,
        )
        own.push(event)
        events.push(event)
        const timed = { item, verdict: row.verdict, value: row.value, answeredAt }
        // What the file says itself about the other item stands.
        for (const other of entails?.(project, author, timed) ?? [])
          if (!byItem.on(other.item)?.some((each) => authorOf(each) === author))
            getOrCreate(entailed, author, () => []).push({ ...other, answeredAt })
      }
    }
    return { item, events }
  }

  function* allEvents(): Generator<ItemEvents> {
    for (const [place, onItem] of items.entries()) {
      if (place % ITEMS_A_REPORT === 0) report({ stage: CHECKING, fraction: place / items.length })
      if (onItem.length === 0) continue
      const made = eventsOn(onItem)
      added += made.events.length
      yield made
    }
    for (const [author, others] of entailed) yield* eventsFor(project, action, author, others)
  }

  function* changes(): Generator<StagedChange> {
    yield* logChanges(allEvents())
    const { batch, createdAt } = action
    // A file that changed nothing is remembered too, or it could later undo what came after it.
    if (added > 0 || repeatedUpTo < (answers.at(-1)?.line ?? 0))
      yield {
        type: 'import',
        batch,
        file: basename(inputName(path)),
        answers: answers.length,
        digest,
        added,
        createdAt,
      }
  }

  if (options.dryRun) for (const _ of allEvents());
  else await stageAndApply(project, changes(), report)
  const totals = Object.fromEntries(
    COUNTS.map((name) => [name, sum(Array.from(people.values(), (person) => person[name]))]),
  ) as Counts
  const id = project.value<number>('SELECT id FROM imports WHERE batch = ? AND added', action.batch) ?? null
  return {
    added,
    ...totals,
    import: id,
    people: Array.from(people.values(), ({ named: _named, ...person }) => person),
  }
}

export function printImport(
  { people, ...counts }: ImportSummary,
  out: Printer,
  more: object = {},
): Promise<void> {
  for (const { inFile, annotator, isKnown, isSetAside } of people) {
    if (isSetAside) out.note(`${annotator} is set aside, so their answers are kept but count nowhere`)
    if (inFile !== null && inFile !== annotator)
      out.note(`${inFile} in the file is ${annotator} in the project`)
    else if (!isKnown && people.length > 1)
      out.note(`${annotator} is new to the project; --person gives a name to someone else`)
  }
  if (counts.older > 0)
    out.note(
      `answers left out because the project has newer ones: ${counts.older}; "mekiki judgments undo" takes back an import`,
    )
  return out.object({ ...more, ...counts, ...(out.json && { people }) })
}

/** Those that saved anything, newest first. */
export const listImports = (project: Project) =>
  project
    .all<{ id: number; file: string; added: number; createdAt: string; undone: number }>(
      `SELECT id, file, added, created_at AS createdAt, ${IS_UNDONE} AS undone FROM imports WHERE added ORDER BY id DESC`,
    )
    .map((row) => ({ ...row, undone: row.undone === 1 }))

/** By default the latest. Answers given since are kept. */
export async function undoImport(project: Project, id: number | undefined, report: ReportProgress) {
  const found = listImports(project).find((each) => !each.undone && (id ?? each.id) === each.id)
  if (!found) throw new UserError('there is no such import to undo', '取り消せる読み込みがありません')
  const batch = project.value<string>('SELECT batch FROM imports WHERE id = ?', found.id)
  return {
    import: found.id,
    file: found.file,
    undone: await appendInBulk(project, undoingEvents(project, batch), report),
  }
}
