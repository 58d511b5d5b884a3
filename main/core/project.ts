import { randomUUID } from 'node:crypto'
import { statSync } from 'node:fs'
import { getOrCreate } from '../engine/collections'
import { UserError } from '../engine/user-error'
import type { Catalog } from './feature'
import { NAME_COMMIT, realPath } from './project-file'
import { beginWriting, type Database, type RowReader, rowReader, type Statement } from './sqlite'

const LOSSES = {
  moved: new UserError(
    'the project file has gone (it was moved, renamed, replaced or deleted), so this was not saved; save a copy to keep all earlier answers, and go on in that',
    'プロジェクトファイルがなくなった (移動、名前の変更、置き換え、削除のいずれか) ため、この操作は保存していません。コピーを保存すると、これまでの回答をすべて残して続けられます',
  ),
  overwritten: new UserError(
    'the project file has gone (another file was written over it), so this was not saved; open it again, or restore a backup',
    'プロジェクトファイルが別のファイルで上書きされたため、この操作は保存していません。開き直すか、バックアップから復元してください',
  ),
}

function statsOf(path: string) {
  const [file, index] = [path, `${realPath(path)}-shm`].map((each) =>
    statSync(each, { bigint: true, throwIfNoEntry: false }),
  )
  return { inodes: `${file?.ino} ${index?.ino}`, modified: file?.mtimeNs }
}

/** An open project file. Queries take `?` parameters, or one object for `@name` parameters. */
export class Project {
  private readonly statements = new Map<string, Statement>()
  private readonly plucking = new Map<string, Statement>()
  private readonly readers = new Map<string, RowReader>()
  /** The file as this connection last knew it, and whether only the journal has some of its commits. */
  private readonly file = {
    inodes: '',
    modified: 0n as bigint | undefined,
    revision: 0,
    commit: '',
    isBehind: false,
    isOverwritten: false,
  }

  constructor(
    readonly path: string,
    readonly database: Database,
    readonly catalog: Catalog,
    /** Names this connection in the leases that it takes on runs. */
    readonly leaseHolder: string = randomUUID(),
  ) {}

  /** Whether this is a `snapshot`. */
  readonly isSnapshot: boolean = false

  /** The same project for someone who is waiting: what is slow to derive again stays as it was last derived. */
  get snapshot(): Project {
    return Object.create(this, { isSnapshot: { value: true } }) as Project
  }

  /** Given at creation; copies share it. */
  get id(): string {
    return this.setting<string>('id')!
  }

  /** Differs after each commit by another connection, and after none of this one's. */
  get othersRevision(): number {
    return this.count('SELECT data_version FROM pragma_data_version')
  }

  statement(sql: string): Statement {
    return getOrCreate(this.statements, sql, () => this.database.prepare(sql))
  }

  private reader(sql: string): RowReader {
    return getOrCreate(this.readers, sql, () => rowReader(this.database, sql))
  }

  all<Row>(sql: string, ...parameters: unknown[]): Row[] {
    const { statement, rowOf } = this.reader(sql)
    return (statement.all(...parameters) as unknown[][]).map(rowOf) as Row[]
  }

  get<Row>(sql: string, ...parameters: unknown[]): Row | undefined {
    const { statement, rowOf } = this.reader(sql)
    const values = statement.get(...parameters) as unknown[] | undefined
    return values && (rowOf(values) as Row)
  }

  /** The first column of the first row. */
  value<Value>(sql: string, ...parameters: unknown[]): Value | undefined {
    return getOrCreate(this.plucking, sql, () => this.database.prepare(sql).pluck()).get(...parameters) as
      Value | undefined
  }

  count(sql: string, ...parameters: unknown[]): number {
    return this.value<number | null>(sql, ...parameters) ?? 0
  }

  /** Streams rows. Nothing can be written until the iteration ends. */
  *iterate<Row>(sql: string, ...parameters: unknown[]): Generator<Row> {
    const { statement, rowOf } = rowReader(this.database, sql)
    for (const values of statement.iterate(...parameters)) yield rowOf(values as unknown[]) as Row
  }

  run(sql: string, ...parameters: unknown[]): { changes: number; rowId: number } {
    const { changes, lastInsertRowid } = this.database.inTransaction
      ? this.statement(sql).run(...parameters)
      : this.transaction(() => this.statement(sql).run(...parameters))
    return { changes, rowId: Number(lastInsertRowid) }
  }

  /** All or nothing, and on disk when it returns. Inside another transaction it joins that one. */
  transaction<Result>(work: () => Result): Result {
    if (this.database.inTransaction) return work()
    this.checkFile()
    const changes = () => this.count('SELECT total_changes()')
    // Taking the lock first makes a second writer wait; upgrading a read lock would fail instead.
    beginWriting(this.database)
    try {
      const [before, result] = [changes(), work()]
      if (changes() > before) this.run(NAME_COMMIT)
      this.run('COMMIT')
      this.noteFile()
      this.file.isBehind = true
      return result
    } finally {
      if (this.database.inTransaction) this.run('ROLLBACK')
    }
  }

  /** Like `transaction`, for work that a power cut may take. The next ordinary commit brings it to the disk too. */
  unsynced<Result>(work: () => Result): Result {
    if (this.database.inTransaction) return work()
    this.database.exec('PRAGMA synchronous = NORMAL')
    try {
      return this.transaction(work)
    } finally {
      this.database.exec('PRAGMA synchronous = FULL')
    }
  }

  /** For many small reads, which would each take and release a lock. Keep it short, as it holds back checkpoints. */
  reading<Result>(work: () => Result): Result {
    return this.database.inTransaction ? work() : this.database.transaction(work)()
  }

  setting<Value>(name: string): Value | undefined {
    const json = this.value<string>('SELECT value FROM settings WHERE name = ?', name)
    return json === undefined ? undefined : (JSON.parse(json) as Value)
  }

  /** Whether it holds the result of a job of this kind. */
  hasRun(kind: string): boolean {
    return this.get('SELECT 1 FROM runs WHERE kind = ? AND published', kind) !== undefined
  }

  setSetting(name: string, value: unknown): void {
    this.run('INSERT OR REPLACE INTO settings (name, value) VALUES (?, ?)', name, JSON.stringify(value))
  }

  /** For what only saves time later. It is left out where the project cannot be written to just now. */
  trySetting(name: string, value: unknown): void {
    if (this.database.inTransaction) return
    try {
      this.setSetting(name, value)
    } catch {
      // The next write that matters reports the cause.
    }
  }

  private lastCommit() {
    const sql = 'SELECT data_version AS revision, ids AS "commit" FROM pragma_data_version, last_commit'
    return this.get<{ revision: number; commit: string }>(sql)!
  }

  /** From now on, `loss` tells if the path stops leading to what this connection has open. */
  noteFile(): void {
    if (this.database.memory) return
    const [last, { inodes, modified }] = [this.lastCommit(), statsOf(this.path)]
    Object.assign(this.file, last, { modified, inodes: this.file.inodes || inodes })
  }

  /** What has become of the file, if it is no longer at its path. A moved one can still be read here. */
  get loss(): keyof typeof LOSSES | undefined {
    const { file } = this
    if (!file.inodes) return undefined
    const { inodes, modified } = statsOf(this.path)
    if (inodes !== file.inodes) return 'moved'
    file.isOverwritten ||= modified !== file.modified && !this.isSameFile()
    file.modified = modified
    return file.isOverwritten ? 'overwritten' : undefined
  }

  private isSameFile(): boolean {
    const before = { ...this.file }
    try {
      // If no one has committed, the disk must still say what the cache did.
      if (this.othersRevision === before.revision) this.database.pragma('shrink_memory')
      const { revision, commit } = Object.assign(this.file, this.lastCommit())
      return revision !== before.revision || commit === before.commit
    } catch {
      // It is being written over at this moment.
      return false
    }
  }

  checkFile(): void {
    const { loss } = this
    if (loss) throw LOSSES[loss].at(this.path)
  }

  /** Moves this connection's commits from the journal into the file. False if it has to be tried again. */
  checkpoint(): boolean {
    if (!this.file.isBehind || this.loss) return true
    try {
      const { busy, log, checkpointed } = this.get<Record<string, number>>('PRAGMA wal_checkpoint(PASSIVE)')!
      // Someone who began to read before the commit holds it back.
      this.file.isBehind = busy !== 0 || log !== checkpointed
      this.noteFile()
    } catch {
      // On a full disk the commits stay safe in the journal, and the next write reports the cause.
      return true
    }
    return !this.file.isBehind
  }

  close(): void {
    if (this.database.open) this.checkpoint()
    this.database.close()
  }
}

/** Gives something new whenever one part of a project has changed. */
export type Revision = (project: Project) => unknown

/** Differs after any commit, by this connection or by another program. */
export const revisionOf = (project: Project) =>
  project.value<string>("SELECT data_version || ':' || total_changes() FROM pragma_data_version")!

/** Keeps one value for each open project, and makes it again whenever one of the revisions has moved. */
export function cached<Value>(
  make: (project: Project) => Value,
  ...revisions: Revision[]
): (project: Project) => Value {
  const kept = new WeakMap<Database, { madeAt: unknown[]; value: Value }>()
  return (project) => {
    const now = revisions.map((revision) => revision(project))
    let entry = kept.get(project.database)
    if (!entry || entry.madeAt.some((revision, index) => revision !== now[index]))
      kept.set(project.database, (entry = { madeAt: now, value: make(project) }))
    return entry.value
  }
}

/** A revision that does not move in a snapshot. */
export function lagging(revision: Revision): Revision {
  const last = cached((project) => ({ seen: revision(project) }))
  return (project) => (project.isSnapshot ? last(project).seen : (last(project).seen = revision(project)))
}
