// What an intake can do. A step is kept as JSON in the project, so changing one changes the file format.
import { damaged } from '../format'
import { addGold } from '../gold'
import { addGuidelines } from '../guidelines'
import type { Project } from '../project'
import { addList } from '../review/lists'
import { addRun, listRuns, retireRun, type Run, sweepRuns, writeInSlices } from '../runs'
import { appendEvents, type ItemEvents, type PackedEvent, packEvent, unpackEvent } from './events'
import { fillPrediction, type Item } from './items'
import { type Author, eventsFor, type ItemJudgments, undoingEvents } from './record'

const WRITERS = {
  events: (project: Project, item: Item, events: PackedEvent[]) =>
    appendEvents(project, { item, events: events.map(unpackEvent) }),
  fillPrediction,
  addList,
  addGuidelines,
  addGold,
}

type Writers = typeof WRITERS
type ArgumentsOf<Writer> = Writer extends (project: Project, ...rest: infer Rest) => unknown ? Rest : never

/** A writer's name, and its arguments after the project. */
export type Step = { [Name in keyof Writers]: [Name, ...ArgumentsOf<Writers[Name]>] }[keyof Writers]

export const eventsStep = ({ item, events }: ItemEvents): Step => ['events', item, events.map(packEvent)]

function carryOutStep(project: Project, [name, ...rest]: Step): void {
  if (!Object.hasOwn(WRITERS, name)) throw damaged()
  const write = WRITERS[name] as (project: Project, ...rest: unknown[]) => unknown
  write(project, ...rest)
}

export function carryOut(project: Project, json: string): void {
  try {
    for (const step of JSON.parse(json) as Step[]) carryOutStep(project, step)
  } catch (error) {
    throw error instanceof SyntaxError || error instanceof TypeError ? damaged() : error
  }
}

// A large change to the log, made all or none without holding the write lock. Its steps are staged under a
// hidden run, committed by publishing that run, and then carried out in slices. Whoever opens the project
// after a kill carries out the rest.
const RUN_KIND = 'intake'
/** A part is carried out in one go, which should take about a millisecond. */
const PART_CHARACTERS = 8000
const PARTS_MADE_AHEAD = 200

/** Told how much of a committed intake is written, from 0 to 1. */
export type OnWritten = (fraction: number) => void

/** Its result is its number of parts. */
type Intake = Run<null, number>

function* partsOf(steps: Iterable<Step>): Generator<string> {
  let part = ''
  for (const step of steps) {
    part += `${part && ','}${JSON.stringify(step)}`
    if (part.length < PART_CHARACTERS) continue
    yield `[${part}]`
    part = ''
  }
  if (part) yield `[${part}]`
}

/** The parts are made between transactions, as making a step may be slow. */
async function stage(project: Project, run: number, steps: Iterable<Step>): Promise<number> {
  const made: Buffer[] = []
  let parts = 0
  const flush = () =>
    writeInSlices(project, made.splice(0), (bytes) =>
      project.run("INSERT INTO blobs VALUES (?, 'steps', ?, ?)", run, parts++, bytes),
    )
  for (const part of partsOf(steps)) if (made.push(Buffer.from(part)) === PARTS_MADE_AHEAD) await flush()
  await flush()
  return parts
}

const TAKE_PART = `DELETE FROM blobs WHERE rowid = (SELECT rowid FROM blobs WHERE run = ? ORDER BY name, part LIMIT 1)
  RETURNING part, bytes`

/** A part is removed in the transaction that carries it out, so two processes can safely work on one intake. */
async function write(project: Project, { id, result: parts }: Intake, onWritten?: OnWritten): Promise<void> {
  const state = { isDone: false }
  function* untilDone() {
    while (!state.isDone) yield
  }
  await writeInSlices(project, untilDone(), () => {
    const next = project.get<{ part: number; bytes: Buffer }>(TAKE_PART, id)
    state.isDone = !next
    if (!next) return retireRun(project, id)
    carryOut(project, next.bytes.toString())
    onWritten?.(next.part / parts)
  })
  await sweepRuns(project)
}

/** Carries out all the steps or, if making them fails or the process is killed before they are staged, none. */
export async function takeIn(project: Project, steps: Iterable<Step>, onWritten?: OnWritten): Promise<void> {
  const intake = await addRun(project, { kind: RUN_KIND, settings: null }, async (run) => {
    const result = await stage(project, run, steps)
    onWritten?.(0)
    return { result }
  })
  await write(project, intake, onWritten)
}

/** The oldest that is committed and not yet all written. */
export const pendingIntake = (project: Project) => listRuns<null, number>(project, RUN_KIND).at(-1)

export async function finishIntakes(project: Project): Promise<void> {
  for (let intake; (intake = pendingIntake(project));) await write(project, intake)
}

// Recording any number of judgments, all or none, while others go on judging.
async function append(project: Project, made: Iterable<ItemEvents>, onWritten?: OnWritten): Promise<number> {
  let added = 0
  function* steps() {
    for (const each of made) {
      added += each.events.length
      yield eventsStep(each)
    }
  }
  await takeIn(project, steps(), onWritten)
  return added
}

/** Returns how many of the judgments differed from the current answers. */
export const recordInBulk = (project: Project, judgments: Iterable<ItemJudgments>, onWritten?: OnWritten) =>
  append(project, eventsFor(project, judgments), onWritten)

/** Takes back the author's last action in the queue. Returns how many judgments it held. */
export const undoInBulk = (project: Project, author: Author, onWritten?: OnWritten) =>
  append(project, undoingEvents(project, author), onWritten)
