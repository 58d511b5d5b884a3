import { createRequire } from 'node:module'
import type BetterSqlite3 from 'better-sqlite3'

export type Database = BetterSqlite3.Database
export type Statement = BetterSqlite3.Statement<unknown[]>

// better-sqlite3 13 needs no rebuild for Electron, but crashes the process below Node-API 10 (Node 20).
const driver = Number(process.versions.napi) >= 10 ? 'better-sqlite3' : 'better-sqlite3-node20'
const load = createRequire(import.meta.url)

const LOCK_WAIT_MS = 60_000

export function openDatabase(path: string, options: BetterSqlite3.Options = {}): Database {
  const Driver = load(driver) as typeof BetterSqlite3
  const database = new Driver(path, { timeout: LOCK_WAIT_MS, ...options })
  // The file may be someone else's, so its schema may not call functions with side effects.
  database.pragma('trusted_schema = OFF')
  return database
}

/** SQLite's code, if a write failed for want of room or of a working disk. */
export function diskFaultOf(error: unknown): string | undefined {
  if (!(error instanceof Error)) return undefined
  const { code = '', cause } = error as NodeJS.ErrnoException
  return /^SQLITE_(FULL|IOERR)/.test(code) ? code : diskFaultOf(cause)
}

export interface RowReader {
  statement: Statement
  rowOf: (values: unknown[]) => unknown
}

/** Reads rows as arrays and names their values here, which takes half as long as the driver's own objects. */
export function rowReader(database: Database, sql: string): RowReader {
  const statement = database.prepare(sql).raw()
  const names = statement.columns().map(({ name }) => name)
  const blank = Object.fromEntries(names.map((name): [string, unknown] => [name, null]))
  function rowOf(values: unknown[]) {
    const row = { ...blank }
    for (let at = 0; at < names.length; at++) row[names[at]!] = values[at]
    return row
  }
  return { statement, rowOf }
}

/**
 * Begins a transaction as the one writer. SQLite alone would try less and less often, and so miss the short
 * pauses that a job leaves between its slices.
 */
export function beginWriting(database: Database): void {
  const deadline = performance.now() + LOCK_WAIT_MS
  database.exec('PRAGMA busy_timeout = 1')
  try {
    while (!database.inTransaction) {
      try {
        database.exec('BEGIN IMMEDIATE')
      } catch (error) {
        const isBusy = (error as NodeJS.ErrnoException).code?.startsWith('SQLITE_BUSY')
        if (!isBusy || performance.now() > deadline) throw error
      }
    }
  } finally {
    database.exec(`PRAGMA busy_timeout = ${LOCK_WAIT_MS}`)
  }
}
