import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { UserError } from '../engine/user-error'
import { DAMAGED_PROJECT, NOT_A_PROJECT } from '../formats/describe-error'
import { packageFile } from '../formats/package-files'
import { APPLICATION_ID } from './project-file'
import { type Database, openDatabase } from './sqlite'

/** The SQL that takes a file from each format version to the next; the first makes version 1. */
export type Migrations = readonly string[]

export function shippedMigrations(): Migrations {
  const root = packageFile('resources/migrations')
  return readdirSync(root)
    .filter((name) => /^\d+$/.test(name))
    .sort((a, b) => Number(a) - Number(b))
    .map((version) =>
      readdirSync(join(root, version))
        .filter((name) => name.endsWith('.sql'))
        .sort()
        .map((name) => readFileSync(join(root, version, name), 'utf8'))
        .join('\n'),
    )
}

const pragmaNumber = (database: Database, name: string) => database.pragma(name, { simple: true }) as number

export const notAProject = () => new UserError(NOT_A_PROJECT.en, NOT_A_PROJECT.ja)
export const damaged = () => new UserError(DAMAGED_PROJECT.en, DAMAGED_PROJECT.ja)

interface SchemaEntry {
  type: string
  sql: string
}

function schemaOf(database: Database): SchemaEntry[] {
  const entries = database.prepare('SELECT type, sql FROM sqlite_schema WHERE sql NOTNULL').all()
  return (entries as SchemaEntry[]).map(({ type, sql }) => ({ type, sql: sql.replace(/--.*|\s/g, '') }))
}

/** A trigger, or a view in a table's place, in someone else's file could change answers as they are saved. */
function hasSchema(database: Database, migrations: Migrations): boolean {
  const reference = openDatabase(':memory:')
  for (const sql of migrations) reference.exec(sql)
  const missing = new Set(schemaOf(reference).map(({ sql }) => sql))
  reference.close()
  const extra = schemaOf(database).filter(({ sql }) => !missing.delete(sql))
  return missing.size === 0 && extra.every(({ type }) => type !== 'trigger')
}

/** The file's format version, or 0 if it is empty. Only reads, so a refused file is left as it was. */
export function checkFormat(database: Database, migrations: Migrations): number {
  const version = pragmaNumber(database, 'user_version')
  const application = pragmaNumber(database, 'application_id')
  if (application === 0 && version === 0 && schemaOf(database).length === 0) return 0
  if (application !== APPLICATION_ID || version < 1) throw notAProject()
  if (version > migrations.length) {
    throw new UserError(
      `this project is in format ${version}, from a newer Mekiki; update Mekiki to open it`,
      `新しい Mekiki の形式 (${version}) で保存されています。Mekiki を更新してから開いてください`,
    )
  }
  if (!hasSchema(database, migrations.slice(0, version))) throw damaged()
  return version
}

export function checkPages(database: Database): void {
  if (database.pragma('quick_check(1)', { simple: true }) !== 'ok') throw damaged()
}

/** Returns the version that the file had. Call inside a transaction: the version is read again there, as another process may have got in first. */
export function migrate(database: Database, migrations: Migrations): number {
  const version = pragmaNumber(database, 'user_version')
  for (const sql of migrations.slice(version)) database.exec(sql)
  database.pragma(`application_id = ${APPLICATION_ID}`)
  database.pragma(`user_version = ${migrations.length}`)
  return version
}
