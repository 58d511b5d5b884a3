// A large change to the log, made all or none without holding the write lock. Its steps are staged under a
// hidden run, committed by publishing that run, and then carried out in slices. Whoever opens the project
// after a kill carries out the rest.
import type { Project } from '../project'
import { addRun, listRuns, retireRun, type Run, sweepRuns } from '../runs'
import { writeInSlices } from '../slices'
import { carryOut, type Step } from './steps'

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
