import { randomUUID } from 'node:crypto'
import { accessSync, chmodSync, constants, copyFileSync, existsSync, renameSync, statSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import { UserError } from '../engine/user-error'
import { describeError, namingProject } from '../formats/describe-error'
import { removePath, temporaryFolder } from '../formats/temporary-files'
import { automaticBackups, backUp, saveCopy } from './backups'
import type { Catalog } from './feature'
import { checkFormat, checkPages, migrate, type Migrations, notAProject, shippedMigrations } from './format'
import { finishStagedChanges } from './log/staged'
import type { ReportProgress } from './operation'
import { Project } from './project'
import { NAME_COMMIT, realPath, sortOutJournals, strayJournalOf } from './project-file'
import { forgetRemembered } from './remembered'
import { erasedFrom, sweepRuns } from './runs'
import { type Database, diskFaultOf, openDatabase } from './sqlite'
import { upgradeToFormat3 } from './upgrade'

/** Up to this size every page is checked on opening. In a larger file SQLite reports damage as it reads. */
const CHECKED_BYTES = 8 << 20

export interface OpenOptions {
  catalog: Catalog
  leaseHolder?: string
  /** Make the file if it is missing. */
  create?: boolean
  /** The id a new file gets. A file made for an assignment shares its project's. */
  id?: string
  migrations?: Migrations
  /** A passing copy needs no backup, and one made of it would be listed among its project's. */
  isCopy?: boolean
  /** Locks others out, and so needs no room for the index that connections share. */
  isAlone?: boolean
}

function isWritable(path: string): boolean {
  try {
    accessSync(path, constants.W_OK)
    // SQLite keeps its write-ahead log beside the file.
    accessSync(dirname(path), constants.W_OK)
    return (statSync(path).mode & 0o222) !== 0
  } catch {
    return false
  }
}

function checkPath(path: string, create: boolean): void {
  if (create && !existsSync(path)) return accessSync(dirname(path), constants.W_OK)
  if (!statSync(path).isFile()) throw notAProject()
  if (!isWritable(path)) {
    throw new UserError(
      'the project or its folder is read-only; copy it to a folder you can write to',
      'プロジェクトまたはそのフォルダーが読み取り専用です。書き込めるフォルダーにコピーしてください',
    )
  }
}

function prepare(
  project: Project,
  { create, id, isCopy, isAlone, migrations = shippedMigrations() }: OpenOptions,
): void {
  const { database, path } = project
  if (isAlone) database.pragma('locking_mode = EXCLUSIVE')
  const version = database.transaction(() => checkFormat(database, migrations))()
  if (version === 0 && !create) throw notAProject()
  if (isCopy || statSync(path).size <= CHECKED_BYTES) checkPages(database)
  // A corpus is mostly large blobs, which take fewer writes in large pages.
  if (version === 0) database.pragma('page_size = 16384')
  // A copy has its pages in another order, so it must not pass for the file that it was made from.
  if (version >= 3 && database.pragma('journal_mode', { simple: true }) !== 'wal') database.exec(NAME_COMMIT)
  database.pragma('journal_mode = WAL')
  // In WAL mode the default lets a power cut take the last commits.
  database.pragma('synchronous = FULL')
  // On macOS a plain sync stops at the drive's cache.
  database.pragma('fullfsync = ON')
  database.pragma('cache_size = -65536')
  if (version === migrations.length) return project.noteFile()
  if (version > 0 && !isCopy) backUp(project, 'migration')
  project.transaction(() => {
    const before = migrate(database, migrations)
    if (before === 1 || before === 2) upgradeToFormat3(project)
    if (project.setting('id') === undefined) project.setSetting('id', id ?? randomUUID())
  })
  project.checkpoint()
}

function naming(path: string, error: unknown): UserError {
  const { en, ja } = describeError(error, path)
  return error instanceof UserError ? error.at(path) : Object.assign(new UserError(en, ja), { cause: error })
}

function openAs(name: string, path: string, options: OpenOptions): Project {
  let database: Database | undefined
  try {
    checkPath(path, options.create ?? false)
    sortOutJournals(path)
    const project = new Project(path, (database = openDatabase(path)), options.catalog, options.leaseHolder)
    prepare(project, options)
    return project
  } catch (error) {
    database?.close()
    throw naming(name, error)
  }
}

export const openProject = (path: string, options: OpenOptions) => openAs(path, resolve(path), options)

/** Stands in for a project that does not exist yet, where nothing is to be saved. */
export function blankProject(path: string, catalog: Catalog): Project {
  const database = openDatabase(':memory:')
  migrate(database, shippedMigrations())
  return new Project(path, database, catalog)
}

/** A project that is open for one piece of work. */
export interface Visit {
  project: Project
  end: () => void
}

async function begin(project: Project, clearUp = () => {}): Promise<Visit> {
  function end() {
    project.close()
    clearUp()
  }
  try {
    await finishStagedChanges(project)
    return { project, end }
  } catch (error) {
    end()
    throw error
  }
}

/** Opens a private, fully checked copy, so that someone else's file is never migrated or written to. */
async function visitCopy(path: string, catalog: Catalog): Promise<Visit> {
  if (!statSync(path).isFile()) throw notAProject().at(path)
  const folder = temporaryFolder()
  const copy = join(folder, 'copy.mekiki')
  try {
    // The journal may hold the latest answers of a project that is open, or whose program was killed.
    const file = realPath(path)
    const sources = { [`${copy}-wal`]: `${file}-wal`, [`${copy}-wal.0`]: strayJournalOf(file), [copy]: file }
    for (const [target, source] of Object.entries(sources)) {
      if (!source || !existsSync(source)) continue
      copyFileSync(source, target)
      chmodSync(target, 0o600)
    }
    return await begin(openAs(path, copy, { catalog, isCopy: true }), () => removePath(folder))
  } catch (error) {
    removePath(folder)
    throw error
  }
}

/** With `onlyReads`, a read-only file will do, and a missing one is not made. */
export async function visitProject(
  path: string,
  options: OpenOptions & { onlyReads?: boolean },
): Promise<Visit> {
  const { onlyReads, create, catalog } = options
  if (onlyReads && !isWritable(resolve(path)))
    return create && !existsSync(path) ? begin(blankProject(path, catalog)) : visitCopy(path, catalog)
  try {
    return await begin(openProject(path, options))
  } catch (error) {
    if (!onlyReads || !diskFaultOf(error)) throw error
    // With no room to upgrade it or to finish a change, that is done on a copy, or else it is read as it stands.
    return visitCopy(path, catalog).catch(() => {
      const project = openProject(path, {
        ...options,
        isAlone: diskFaultOf(error)!.includes('_SHM'),
      })
      return { project, end: () => project.close() }
    })
  }
}

type Work<Result> = (project: Project) => Result | Promise<Result>

async function during<Result>(visiting: Promise<Visit>, name: string, work: Work<Result>): Promise<Result> {
  let visit: Visit | undefined
  try {
    return await work((visit = await visiting).project)
  } catch (error) {
    throw namingProject(error, name)
  } finally {
    visit?.end()
  }
}

/** For a file other than the operation's own project. */
export const withProject = <Result>(path: string, options: OpenOptions, work: Work<Result>) =>
  during(visitProject(path, options), path, work)

export const withCopyOfProject = <Result>(path: string, catalog: Catalog, work: Work<Result>) =>
  during(visitCopy(path, catalog), path, work)

const ERASING = { en: 'Erasing what was removed', ja: '削除した内容を消去しています' }

/**
 * Takes data out of the project and out of its automatic backups, and writes each afresh so that no trace is left.
 * `remove` is called for each of them, and tells whether it found anything. `identities` name the data in any copy.
 */
export async function erase(
  project: Project,
  identities: readonly string[],
  remove: Work<boolean>,
  report: ReportProgress,
): Promise<void> {
  async function removeFrom(each: Project) {
    const wasHeld = await remove(each)
    forgetRemembered(each)
    await sweepRuns(each)
    return wasHeld
  }
  report({ stage: ERASING, isCommitted: true })
  project.transaction(() =>
    project.setSetting('erased', [...new Set([...erasedFrom(project), ...identities])]),
  )
  await removeFrom(project)
  try {
    project.database.exec('VACUUM; PRAGMA wal_checkpoint(TRUNCATE)')
    for (const { path } of automaticBackups(project)) {
      await withCopyOfProject(path, project.catalog, async (backup) => {
        if (!(await removeFrom(backup))) return
        saveCopy(backup, `${path}.new`)
        renameSync(`${path}.new`, path)
      })
    }
  } catch (error) {
    const { en, ja } = describeError(error, project.path)
    throw new UserError(
      `it was removed, but traces of it may remain: ${en}`,
      `削除しましたが、痕跡が残っている可能性があります: ${ja}`,
    )
  }
}
