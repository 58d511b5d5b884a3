// A large change to the log, made all or none without holding the write lock. It is staged under a hidden run,
// committed by publishing that run, and then applied in slices. Whoever opens the project after a kill applies the rest.

import { UserError } from '../../engine/user-error'
import { damaged } from '../format'
import { addGold, type FrozenItem, type GoldVersion } from '../gold'
import { addGuidelines, type Guideline } from '../guidelines'
import type { ReportProgress } from '../operation'
import type { Project } from '../project'
import { kindNamed } from '../review/kinds'
import { addList, type ListPlan } from '../review/lists'
import { addRun, listRuns, retireRun, type Run, sweepRuns, writeInSlices } from '../runs'
import {
  appendEvents,
  changeRoster,
  type ItemEvents,
  type PackedEvent,
  packEvent,
  unpackEvent,
} from './events'
import { diskFaultOf } from '../sqlite'
import { fillPrediction, type Item, type Prediction } from './items'
import type { RosterChange } from './roster'

const RUN_KIND = 'staged'
/** Of the records below, which are kept as JSON in the project. */
const RECORD_VERSION = 1
/** A part is applied in one go, which should take about a millisecond. */
const PART_CHARACTERS = 8000
const PARTS_MADE_AHEAD = 200
const SAVING = { en: 'Saving', ja: '保存しています' }

export type StagedChange =
  | { type: 'events'; item: Item; events: PackedEvent[] }
  | { type: 'prediction'; item: Item; prediction: Prediction }
  | { type: 'list'; plan: ListPlan; items: Item[] }
  | { type: 'roster'; changes: RosterChange[] }
  | { type: 'guidelines'; versions: Guideline[] }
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

export const eventsChange = ({ item, events }: ItemEvents): StagedChange => ({
  type: 'events',
  item,
  events: events.map(packEvent),
})

const INSERT_IMPORT = `INSERT INTO imports (batch, file, answers, digest, added, created_at)
  VALUES (@batch, @file, @answers, @digest, @added, @createdAt)`

export function applyChange(project: Project, change: StagedChange): unknown {
  switch (change.type) {
    case 'events':
      return appendEvents(project, { item: change.item, events: change.events.map(unpackEvent) })
    case 'prediction':
      return fillPrediction(project, change.item, change.prediction)
    case 'list':
      return addList(project, change.plan, change.items)
    case 'roster':
      return changeRoster(project, change.changes)
    case 'guidelines':
      return addGuidelines(project, change.versions)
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
  const made: Buffer[] = []
  let parts = 0
  const flush = () =>
    writeInSlices(project, made.splice(0), (bytes) =>
      project.run(
        "INSERT INTO blobs (run, name, part, bytes) VALUES (?, 'changes', ?, ?)",
        run,
        parts++,
        bytes,
      ),
    )
  for (const part of partsOf(changes)) if (made.push(Buffer.from(part)) === PARTS_MADE_AHEAD) await flush()
  await flush()
  return parts
}

const TAKE_PART = `DELETE FROM blobs WHERE rowid = (SELECT rowid FROM blobs WHERE run = ? ORDER BY name, part LIMIT 1)
  RETURNING part, bytes`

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
  await writeInSlices(project, untilDone(), () => {
    const next = project.get<{ part: number; bytes: Buffer }>(TAKE_PART, id)
    state.isDone = !next
    if (!next) return retireRun(project, id)
    applyPart(project, next.bytes.toString())
    report?.({ stage: SAVING, fraction: next.part / parts, isCommitted: true })
  }).catch((error: unknown) => {
    throw diskFaultOf(error) ? Object.assign(outOfRoom().at(project.path), { cause: error }) : error
  })
  await sweepRuns(project)
}

/** Applies all the changes or, if making them fails or the process is killed before they are staged, none. */
export async function stageAndApply(
  project: Project,
  changes: Iterable<StagedChange>,
  report?: ReportProgress,
): Promise<void> {
  const staged = await addRun(
    project,
    { kind: RUN_KIND, settings: { version: RECORD_VERSION } },
    async (run) => {
      const result = await stage(project, run, changes)
      report?.({ stage: SAVING, fraction: 0, isCommitted: true })
      return { result }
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
  function* changes() {
    for (const each of made) {
      if (!kindNamed(project, each.item.kind).isEntailed) added += each.events.length
      yield eventsChange(each)
    }
  }
  await stageAndApply(project, changes(), report)
  return added
}
