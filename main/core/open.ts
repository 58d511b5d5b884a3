import { randomUUID } from 'node:crypto'
import { accessSync, chmodSync, constants, copyFileSync, existsSync, statSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import { UserError } from '../engine/user-error'
import { describeError } from '../formats/describe-error'
import { withTemporaryFolder } from '../formats/temporary-files'
import { backUp } from './backups'
import { checkFormat, checkPages, migrate, type Migrations, notAProject, shippedMigrations } from './format'
import { finishIntakes } from './log/staged'
import { Project } from './project'
import { type Database, openDatabase } from './sqlite'

/** Up to this size every page is checked on opening. In a larger file SQLite reports damage as it reads. */
const CHECKED_BYTES = 8 << 20

export interface OpenOptions {
  /** Make the file if it is missing. */
  create?: boolean
  /** The id a new file gets. A file made for an assignment shares its project's. */
  id?: string
  migrations?: Migrations
  /** A passing copy needs no backup, and one made of it would be listed among its project's. */
  isCopy?: boolean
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
  { create, id, isCopy, migrations = shippedMigrations() }: OpenOptions,
): void {
  const { database, path } = project
  const version = database.transaction(() => checkFormat(database, migrations))()
  if (version === 0 && !create) throw notAProject()
  if (statSync(path).size <= CHECKED_BYTES) checkPages(database)
  // A corpus is mostly large blobs, which take fewer writes in large pages.
  if (version === 0) database.pragma('page_size = 16384')
  database.pragma('journal_mode = WAL')
  // In WAL mode the default lets a power cut take the last commits.
  database.pragma('synchronous = FULL')
  database.pragma('cache_size = -65536')
  if (version === migrations.length) return
  if (version > 0 && !isCopy) backUp(project, 'migration')
  project.transaction(() => {
    migrate(database, migrations)
    if (project.setting('id') === undefined) project.setSetting('id', id ?? randomUUID())
  })
}

function naming(path: string, error: unknown): UserError {
  const { en, ja } = describeError(error, path)
  return error instanceof UserError ? error.at(path) : new UserError(en, ja)
}

function openAs(name: string, path: string, options: OpenOptions): Project {
  let database: Database | undefined
  try {
    checkPath(path, options.create ?? false)
    const project = new Project(path, (database = openDatabase(path)))
    prepare(project, options)
    return project
  } catch (error) {
    database?.close()
    throw naming(name, error)
  }
}

export const openProject = (path: string, options: OpenOptions = {}) => openAs(path, resolve(path), options)

type Work<Result> = (project: Project) => Result | Promise<Result>

async function closingAfter<Result>(project: Project, name: string, work: Work<Result>): Promise<Result> {
  try {
    await finishIntakes(project)
    return await work(project)
  } catch (error) {
    const isFromSqlite = error instanceof Error && error.name === 'SqliteError'
    throw isFromSqlite ? naming(name, error) : error
  } finally {
    project.close()
  }
}

/** Opens a project to change it, and closes it after `work`. */
export async function withProject<Result>(path: string, work: Work<Result>, options?: OpenOptions) {
  return closingAfter(openProject(path, options), path, work)
}

/** Opens a private, fully checked copy, so that someone else's file is never migrated or written to. */
export function withCopyOfProject<Result>(path: string, work: Work<Result>): Promise<Result> {
  return withTemporaryFolder((folder) => {
    const copy = join(folder, 'copy.mekiki')
    if (!statSync(path).isFile()) throw notAProject().at(path)
    // The log holds the latest answers of a project that is open, or whose program was killed.
    for (const suffix of existsSync(`${path}-wal`) ? ['-wal', ''] : ['']) {
      copyFileSync(path + suffix, copy + suffix)
      chmodSync(copy + suffix, 0o600)
    }
    return closingAfter(openAs(path, copy, { isCopy: true }), path, (project) => {
      checkPages(project.database)
      return work(project)
    })
  })
}

/** Opens a project only to read it, which works on a read-only file too. */
export const readProject = <Result>(path: string, work: Work<Result>) =>
  isWritable(resolve(path)) ? withProject(path, work) : withCopyOfProject(path, work)
