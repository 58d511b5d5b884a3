// A large change to the log, made all or none without holding the write lock. It is staged under a hidden run,
// committed by publishing that run, and then applied in slices. Whoever opens the project after a kill applies the rest.

import { compareText, range } from '../../engine/collections'
import { UserError } from '../../engine/user-error'
import { type Cell, cellAt, type Column, columnsOf } from '../columns'
import { damaged } from '../format'
import { addGold, addLabels, type FrozenItem, type GoldVersion } from '../gold'
import { addGuidelines, type Guideline } from '../guidelines'
import type { ReportProgress } from '../operation'
import type { Project } from '../project'
import { kindNamed } from '../review/kinds'
import { addList, type ListPlan } from '../review/lists'
import { addRun, listRuns, retireRun, type Run, sweepRuns, writeInSlices } from '../runs'
import { diskFaultOf } from '../sqlite'
import {
  appendEvents,
  changeRoster,
  type ItemEvents,
  type PackedEvent,
  packEvent,
  unpackEvent,
} from './events'
import { fillPrediction, type Item, type ItemRef, notePrediction, type Prediction } from './items'
import type { RosterChange } from './roster'
import { saveSummaryOfLog } from './summary'

const RUN_KIND = 'staged'
/** Of the records below, which are kept as JSON in the project. */
const RECORD_VERSION = 1
/** A part is applied in one go, which should take about a millisecond. */
const PART_CHARACTERS = 4000
const EVENTS_A_CHANGE = 128
const ITEMS_A_CHANGE = 50
const MAKING_MS = 50
const SAVING = { en: 'Saving', ja: '保存しています' }

export type StagedChange =
  /** The events of several items, by column. */
  | { type: 'log'; items: [kind: string, key: string, group: string, events: number][]; columns: Column[] }
  /** What formats 2 and 3 wrote in its place. */
  | { type: 'events'; item: Item; events: PackedEvent[] }
  | { type: 'prediction'; item: Item; prediction: Prediction }
  /** Unlike a `prediction` it replaces an earlier one, unless the item has been answered. */
  | { type: 'expected'; item: Item; prediction: Prediction }
  | { type: 'list'; plan: ListPlan; items: Item[] }
  | { type: 'roster'; changes: RosterChange[] }
  | { type: 'guidelines'; versions: Guideline[] }
  /** Rows of `gold_labels`, which no one sees until their version follows. */
  | { type: 'labels'; rows: Cell[][] }
  | { type: 'gold'; gold: GoldVersion; labels: FrozenItem[] }
  | {
      type: 'import'
      batch: string
      file: string
      answers: number
      digest: string
      added: number
      createdAt: string
    }

/** Above this many, items are written in the order of their indexes, which is several times as fast. */
const ITEMS_LEFT_IN_ORDER = 20_000

/** May sort the array itself. */
export function inWritingOrder<Each>(all: Each[], itemOf: (each: Each) => ItemRef): Each[] {
  if (all.length <= ITEMS_LEFT_IN_ORDER) return all
  return all.sort((first, second) => {
    const a = itemOf(first)
    const b = itemOf(second)
    return a.kind === b.kind ? compareText(a.key, b.key) : compareText(a.kind, b.kind)
  })
}

/** The changes that make a list, a few items at a time. */
export function* listChanges(plan: ListPlan, items: readonly Item[]): Generator<StagedChange> {
  for (let from = 0; from === 0 || from < items.length; from += ITEMS_A_CHANGE)
    yield { type: 'list', plan, items: items.slice(from, from + ITEMS_A_CHANGE) }
}

type LogChange = Extract<StagedChange, { type: 'log' }>

/** The changes that add these events to the log. */
export function* logChanges(made: Iterable<ItemEvents>): Generator<LogChange> {
  const items: LogChange['items'] = []
  const rows: PackedEvent[] = []
  const change = (): LogChange => ({
    type: 'log',
    items: items.splice(0),
    columns: columnsOf(rows.splice(0)),
  })
  for (const { item, events } of made) {
    if (events.length === 0) continue
    items.push([item.kind, item.key, item.group, events.length])
    for (const event of events) rows.push(packEvent(event))
    if (rows.length >= EVENTS_A_CHANGE) yield change()
  }
  if (rows.length > 0) yield change()
}

function eventsIn({ items, columns }: LogChange): ItemEvents[] {
  const row = columns.map((column) => cellAt(column, 0))
  const varying = range(columns.length).filter((column) => Array.isArray(columns[column]))
  let next = 0
  return items.map(([kind, key, group, count]) => {
    const events = []
    for (const end = next + count; next < end; next++) {
      for (const column of varying) row[column] = cellAt(columns[column]!, next)
      events.push(unpackEvent(row))
    }
    return { item: { kind, key, group }, events }
  })
}

const INSERT_IMPORT = `INSERT INTO imports (batch, file, answers, digest, added, created_at)
  VALUES (@batch, @file, @answers, @digest, @added, @createdAt)`

export function applyChange(project: Project, change: StagedChange): unknown {
  switch (change.type) {
    case 'log':
      return appendEvents(project, ...eventsIn(change))
    case 'events':
      return appendEvents(project, { item: change.item, events: change.events.map(unpackEvent) })
    case 'prediction':
      return fillPrediction(project, change.item, change.prediction)
    case 'expected':
      return notePrediction(project, change.item, change.prediction)
    case 'list':
      return addList(project, change.plan, change.items)
    case 'roster':
      return changeRoster(project, change.changes)
    case 'guidelines':
      return addGuidelines(project, change.versions)
    case 'labels':
      return addLabels(project, change.rows)
    case 'gold':
      return addGold(project, change.gold, change.labels)
    case 'import':
      return project.run(INSERT_IMPORT, change)
    default:
      throw damaged()
  }
}

function applyPart(project: Project, json: string): void {
  try {
    for (const change of JSON.parse(json) as StagedChange[]) applyChange(project, change)
  } catch (error) {
    throw error instanceof SyntaxError || error instanceof TypeError ? damaged() : error
  }
}

/** Its result is its number of parts. */
type StagedRun = Run<{ version: number }, number>

function* partsOf(changes: Iterable<StagedChange>): Generator<string> {
  let part = ''
  for (const change of changes) {
    part += `${part && ','}${JSON.stringify(change)}`
    if (part.length < PART_CHARACTERS) continue
    yield `[${part}]`
    part = ''
  }
  if (part) yield `[${part}]`
}

/** The parts are made between transactions, as making a change may be slow. */
async function stage(project: Project, run: number, changes: Iterable<StagedChange>): Promise<number> {
  const source = partsOf(changes)
  function makeSome(): string[] {
    const made = []
    const deadline = performance.now() + MAKING_MS
    for (let next; !(next = source.next()).done;)
      if (made.push(next.value) && performance.now() > deadline) break
    return made
  }
  let parts = 0
  for (let made; (made = project.reading(makeSome)).length > 0;) {
    await writeInSlices(project, made, (part) =>
      project.run(
        "INSERT INTO blobs (run, name, part, bytes) VALUES (?, 'changes', ?, CAST(? AS BLOB))",
        run,
        parts++,
        part,
      ),
    )
  }
  return parts
}

const TAKE_PART = `DELETE FROM blobs WHERE rowid = (SELECT rowid FROM blobs WHERE run = ? ORDER BY name, part LIMIT 1)
  RETURNING part, CAST(bytes AS TEXT) AS json`

const outOfRoom = () =>
  new UserError(
    'the disk is full or cannot be written to; a large change is saved whole but not yet all applied, and will be finished when the project is next opened with room to spare',
    'ディスクに空きがないか、書き込めません。大きな変更はすべて保存済みですが、反映が途中です。空きを作ってからプロジェクトを開くと、残りを反映します',
  )

/** A part is removed in the transaction that applies it, so two processes can safely work on one run. */
async function applyRun(
  project: Project,
  { id, settings, result: parts }: StagedRun,
  report?: ReportProgress,
): Promise<void> {
  if (settings.version !== RECORD_VERSION) throw damaged()
  const state = { isDone: false }
  function* untilDone() {
    while (!state.isDone) yield
  }
  function applyNextPart() {
    const next = project.get<{ part: number; json: string }>(TAKE_PART, id)
    state.isDone = !next
    if (!next) return retireRun(project, id)
    applyPart(project, next.json)
    report?.({ stage: SAVING, fraction: next.part / parts, isCommitted: true })
  }
  // A gold's labels come before it. Any other row refers to one that was just found, and checking again is slow.
  project.database.pragma('foreign_keys = OFF')
  try {
    await writeInSlices(project, untilDone(), applyNextPart)
  } catch (error) {
    throw diskFaultOf(error) ? Object.assign(outOfRoom().at(project.path), { cause: error }) : error
  } finally {
    if (project.database.open) project.database.pragma('foreign_keys = ON')
  }
  await sweepRuns(project)
  saveSummaryOfLog(project)
}

/**
 * Applies all the changes or, if making them fails or the process is killed before they are staged, none.
 * `onCommit` runs in the transaction that commits them, and can still refuse.
 */
export async function stageAndApply(
  project: Project,
  changes: Iterable<StagedChange>,
  report?: ReportProgress,
  onCommit?: () => void,
): Promise<void> {
  const staged = await addRun(
    project,
    { kind: RUN_KIND, settings: { version: RECORD_VERSION } },
    async (run) => {
      const result = await stage(project, run, changes)
      report?.({ stage: SAVING, fraction: 0, isCommitted: true })
      return { result, onPublish: onCommit }
    },
  )
  await applyRun(project, staged, report)
}

/** The oldest that is committed and not yet all applied. */
export const unfinishedChange = (project: Project) =>
  listRuns<{ version: number }, number>(project, RUN_KIND).at(-1)

export async function finishStagedChanges(project: Project): Promise<void> {
  for (let staged; (staged = unfinishedChange(project));) await applyRun(project, staged)
}

/** Adds any number of events while others go on judging. Returns how many answers they hold. */
export async function appendInBulk(
  project: Project,
  made: Iterable<ItemEvents>,
  report?: ReportProgress,
): Promise<number> {
  let added = 0
  function* counted() {
    for (const each of made) {
      if (!kindNamed(project, each.item.kind).isEntailed) added += each.events.length
      yield each
    }
  }
  await stageAndApply(project, logChanges(counted()), report)
  return added
}
