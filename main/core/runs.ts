import { setTimeout as sleep } from 'node:timers/promises'
import { range } from '../engine/collections'
import { UserError } from '../engine/user-error'
import { cached, type Project } from './project'
import { diskFaultOf } from './sqlite'

/** Each commit writes whole pages, so slices are long until someone else is seen writing. */
const ALONE = { sliceMs: 30, pauseMs: 2 }
const IN_COMPANY = { sliceMs: 3, pauseMs: 6 }
const COMPANY_LASTS_MS = 10_000

const othersCommits = cached((project) => ({ version: project.othersRevision, seenAt: -Infinity }))

function paceOf(project: Project) {
  const [seen, version] = [othersCommits(project), project.othersRevision]
  if (version !== seen.version) Object.assign(seen, { version, seenAt: performance.now() })
  return performance.now() - seen.seenAt < COMPANY_LASTS_MS ? IN_COMPANY : ALONE
}

function renewLeases(project: Project): void {
  const sql = 'UPDATE runs SET lease_until = @until WHERE writer = @holder AND lease_until < @until - 10000'
  project.run(sql, { until: Date.now() + LEASE_MS, holder: project.leaseHolder })
}

/**
 * Calls `write` for each row in short transactions, so that someone judging hardly waits for the lock. They are not
 * synced, so use it for rows that are yet to be published, or for work that is taken up again after a crash.
 */
export async function writeInSlices<Row>(
  project: Project,
  rows: Iterable<Row>,
  write: (row: Row) => void,
): Promise<void> {
  const iterator = rows[Symbol.iterator]()
  let next = iterator.next()
  while (!next.done) {
    const pace = paceOf(project)
    project.unsynced(() => {
      renewLeases(project)
      const deadline = performance.now() + pace.sliceMs
      do {
        write(next.value as Row)
        next = iterator.next()
      } while (!next.done && performance.now() < deadline)
    })
    // Or the next answer would have all the slices so far to move into the file.
    if (pace === IN_COMPANY) project.checkpoint()
    if (!next.done) await sleep(pace.pauseMs)
  }
}

const BLOB_PART_BYTES = 1 << 19
const ROWS_A_DELETE = 50
/** A writer that has not renewed its lease for this long is taken for dead. */
const LEASE_MS = 600_000

export interface RunPlan<Settings> {
  kind: string
  settings: Settings
  seed?: number
  /** Anything that changes when the data it was computed from does, so that a stale run can be told. */
  dataVersion?: string
}

export interface Run<Settings, Result> {
  id: number
  settings: Settings
  seed: number | null
  dataVersion: string | null
  result: Result
  createdAt: string
}

export interface Staging<Result> {
  result: Result
  /** Runs in the transaction that publishes: retire the runs this one replaces, or check for a twin. */
  onPublish?: () => void
}

const holdsLease = (project: Project, run: number) =>
  project.get('SELECT 1 FROM runs WHERE id = ? AND writer = ?', run, project.leaseHolder) !== undefined

const leaseLost = () =>
  new UserError(
    'the work stood still so long that another program cleared it away, and nothing of it was saved; run it again',
    '処理が長く止まっていたため、別のプログラムが途中のデータを片付けました。何も保存していません。もう一度実行してください',
  )

/**
 * Adds a run all at once, however large. `stage` writes rows that reference `runs`, with `writeInSlices`
 * and `writeBlob`; readers see them only once the run is published. After a failure or a kill they are swept.
 */
export async function addRun<Settings, Result>(
  project: Project,
  { kind, settings, seed, dataVersion }: RunPlan<Settings>,
  stage: (run: number) => Staging<Result> | Promise<Staging<Result>>,
): Promise<Run<Settings, Result>> {
  const { rowId: id } = project.run(
    'INSERT INTO runs (kind, settings, seed, data_version, writer, lease_until, created_at) VALUES (?, ?, ?, ?, ?, ?, ?)',
    kind,
    JSON.stringify(settings),
    seed,
    dataVersion,
    project.leaseHolder,
    Date.now() + LEASE_MS,
    new Date().toISOString(),
  )
  try {
    const { result, onPublish } = await stage(id)
    return project.transaction(() => {
      if (!holdsLease(project, id)) throw leaseLost()
      const json = JSON.stringify(result ?? null)
      project.run('UPDATE runs SET published = 1, writer = NULL, result = ? WHERE id = ?', json, id)
      const run = findRun<Settings, Result>(project, id)!
      onPublish?.()
      return run
    })
  } catch (error) {
    // Writing to a run that has been swept fails in SQLite's own words.
    const cause = holdsLease(project, id) ? error : leaseLost()
    retireRun(project, id)
    throw cause
  } finally {
    await sweepRuns(project)
  }
}

type RunRow = Run<string, string>
const PUBLISHED_RUNS = `SELECT id, settings, seed, data_version AS dataVersion, result, created_at AS createdAt
  FROM runs WHERE published`

const parseRun = <Settings, Result>(row: RunRow): Run<Settings, Result> => ({
  ...row,
  settings: JSON.parse(row.settings) as Settings,
  result: JSON.parse(row.result) as Result,
})

export function findRun<Settings, Result>(project: Project, id: number) {
  const row = project.get<RunRow>(`${PUBLISHED_RUNS} AND id = ?`, id)
  return row && parseRun<Settings, Result>(row)
}

/** Newest first. */
export const listRuns = <Settings, Result>(project: Project, kind: string, limit = -1) =>
  project
    .all<RunRow>(`${PUBLISHED_RUNS} AND kind = ? ORDER BY id DESC LIMIT ?`, kind, limit)
    .map(parseRun<Settings, Result>)

/** Changes whenever a run of this kind is published or retired. */
export const runsRevision = (project: Project, kind: string) =>
  project.value<string | null>('SELECT group_concat(id) FROM runs WHERE kind = ? AND published', kind) ?? ''

/** Hides a run at once; the next sweep removes its rows. */
export function retireRun(project: Project, id: number): void {
  project.run('UPDATE runs SET published = 0, writer = NULL WHERE id = ?', id)
}

/** Retires the run in a project or in a backup of it, and tells whether it was there. */
export const retireIfHeld = (project: Project, { id, createdAt }: Run<unknown, unknown>) =>
  project.run('UPDATE runs SET published = 0 WHERE id = ? AND created_at = ?', id, createdAt).changes > 0

/** For results of which only the latest is kept. */
export function retireEarlierRuns(project: Project, kind: string, latest: number): void {
  project.run('UPDATE runs SET published = 0 WHERE kind = ? AND published AND id < ?', kind, latest)
}

export function writeBlob(project: Project, run: number, name: string, data: ArrayBufferView): Promise<void> {
  const bytes = Buffer.from(data.buffer, data.byteOffset, data.byteLength)
  return writeInSlices(project, range(Math.ceil(bytes.length / BLOB_PART_BYTES)), (part) => {
    const slice = bytes.subarray(part * BLOB_PART_BYTES, (part + 1) * BLOB_PART_BYTES)
    project.run('INSERT INTO blobs (run, name, part, bytes) VALUES (?, ?, ?, ?)', run, name, part, slice)
  })
}

/** The bytes in a buffer of their own, ready for any typed array. */
export function readBlob(project: Project, run: number, name: string): ArrayBuffer {
  const parts = 'FROM blobs WHERE run = ? AND name = ?'
  const whole = new Uint8Array(project.count(`SELECT sum(length(bytes)) ${parts}`, run, name))
  let offset = 0
  for (const { bytes } of project.iterate<{ bytes: Buffer }>(
    `SELECT bytes ${parts} ORDER BY part`,
    run,
    name,
  )) {
    whole.set(bytes, offset)
    offset += bytes.length
  }
  return whole.buffer
}

const quoted = (name: string) => `"${name.replaceAll('"', '""')}"`

/** Deletes retired runs, with every row that references them. It first revokes the leases that have run out, and any of `deadHolder`. */
export const sweepRuns = (project: Project, deadHolder?: string) =>
  deleteRetiredRuns(project, deadHolder).catch((error: unknown) => {
    // They can wait, and a failure here would pass for a failure of the work just saved.
    if (!diskFaultOf(error)) throw error
  })

async function deleteRetiredRuns(project: Project, deadHolder?: string): Promise<void> {
  const lapsed = 'writer NOTNULL AND writer <> @own AND (lease_until < @now OR writer = @deadHolder)'
  const parameters = { own: project.leaseHolder, now: Date.now(), deadHolder: deadHolder ?? null }
  if (project.get(`SELECT 1 FROM runs WHERE ${lapsed}`, parameters))
    project.run(`UPDATE runs SET writer = NULL WHERE ${lapsed}`, parameters)
  const abandoned = project.all<{ id: number }>('SELECT id FROM runs WHERE NOT published AND writer ISNULL')
  if (abandoned.length === 0) return
  const references = project.all<{ name: string; from: string }>(
    `SELECT t.name, k."from" FROM sqlite_schema t, pragma_foreign_key_list(t.name) k
     WHERE t.type = 'table' AND k."table" = 'runs'`,
  )

  function* deletions() {
    for (const { name, from } of references) {
      const sql = `DELETE FROM ${quoted(name)} WHERE ${quoted(from)} = ? LIMIT ${ROWS_A_DELETE}`
      const step = { sql, isDone: false }
      while (!step.isDone) yield step
    }
  }
  for (const { id } of abandoned) {
    await writeInSlices(project, deletions(), (step) => {
      step.isDone = project.run(step.sql, id).changes < ROWS_A_DELETE
    })
    project.run('DELETE FROM runs WHERE id = ?', id)
  }
}

/** What the user has removed here, which a merge of an older copy must not bring back. */
export const erasedFrom = (project: Project) => project.setting<string[]>('erased') ?? []
