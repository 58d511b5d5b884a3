import { randomUUID } from 'node:crypto'
import { getOrCreate } from '../engine/collections'
import type { Catalog } from './feature'
import { beginWriting, type Database, type RowReader, rowReader, type Statement } from './sqlite'

/** An open project file. Queries take `?` parameters, or one object for `@name` parameters. */
export class Project {
  private readonly statements = new Map<string, Statement>()
  private readonly readers = new Map<string, RowReader>()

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

  all<Row>(sql: string, ...parameters: unknown[]): Row[] {
    const { statement, rowOf } = getOrCreate(this.readers, sql, () => rowReader(this.database, sql))
    return (statement.all(...parameters) as unknown[][]).map(rowOf) as Row[]
  }

  get<Row>(sql: string, ...parameters: unknown[]): Row | undefined {
    return this.statement(sql).get(...parameters) as Row | undefined
  }

  /** The first column of the first row. */
  value<Value>(sql: string, ...parameters: unknown[]): Value | undefined {
    const row = this.get<Record<string, Value>>(sql, ...parameters)
    return row && Object.values(row)[0]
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
    const { changes, lastInsertRowid } = this.statement(sql).run(...parameters)
    return { changes, rowId: Number(lastInsertRowid) }
  }

  /** All or nothing, and on disk when it returns. Inside another transaction it joins that one. */
  transaction<Result>(work: () => Result): Result {
    if (this.database.inTransaction) return work()
    // Taking the lock first makes a second writer wait; upgrading a read lock would fail instead.
    beginWriting(this.database)
    try {
      const result = work()
      this.run('COMMIT')
      return result
    } finally {
      if (this.database.inTransaction) this.run('ROLLBACK')
    }
  }

  setting<Value>(name: string): Value | undefined {
    const json = this.value<string>('SELECT value FROM settings WHERE name = ?', name)
    return json === undefined ? undefined : (JSON.parse(json) as Value)
  }

  setSetting(name: string, value: unknown): void {
    this.run('INSERT OR REPLACE INTO settings VALUES (?, ?)', name, JSON.stringify(value))
  }

  /** Moves what it can from the write-ahead log into the file, without waiting for anyone. */
  checkpoint(): void {
    try {
      this.database.pragma('wal_checkpoint(PASSIVE)')
    } catch {
      // On a full disk the commits stay safe in the log, and the next write reports the cause.
    }
  }

  close(): void {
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
