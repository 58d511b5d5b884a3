import { spawnSync } from 'node:child_process'
import { chmodSync, existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { listBackups } from '../../main/core/backups'
import { shippedMigrations } from '../../main/core/format'
import { openProject } from '../support/project'
import { openDatabase } from '../../main/core/sqlite'
import { range } from '../../main/engine/collections'
import { MEKIKI, mekiki, mekikiJson } from '../support/cli'
import { toJsonLines } from '../support/scratch'
import { scratch } from '../support/vitest'

const rows = (count: number, verdict = 'yes') =>
  toJsonLines(range(count).map((i) => ({ n: `名詞${i}`, c: 'を', v: '行う', form: 'する', verdict })))
const adding = (path: string) => ['judgments', 'add', path, '-', '--annotator', 'A']

function judgedProject() {
  const folder = scratch()
  const path = folder.path('p.mekiki')
  mekikiJson(adding(path), rows(300))
  return { folder, path }
}

function runSql(path: string, sql: string) {
  const database = openDatabase(path)
  database.exec(sql)
  database.close()
}

const overwrite = (path: string, change: (bytes: Buffer) => Uint8Array) =>
  writeFileSync(path, change(readFileSync(path)))

/** Not just any page will do: a staged change leaves free ones, which hold nothing. */
function wreckEvents(path: string) {
  const database = openDatabase(path)
  const sql =
    "SELECT pgoffset AS start, pgoffset + pgsize AS end FROM dbstat WHERE name = 'events' AND pagetype = 'leaf'"
  const { start, end } = database.prepare<[], { start: number; end: number }>(sql).get()
  database.close()
  overwrite(path, (bytes) => bytes.fill(7, start, end))
}

test.each([
  ['a read-only file', (path) => chmodSync(path, 0o444), 'read-only'],
  ['a file cut short', (path) => overwrite(path, (bytes) => bytes.subarray(0, bytes.length / 2)), 'damaged'],
  ['a file with a wrecked page', wreckEvents, 'damaged'],
  ['a text file', (path) => writeFileSync(path, 'n,c,v\n'.repeat(200)), 'not a Mekiki project'],
  ["another program's database", (path) => runSql(path, 'PRAGMA application_id = 0'), 'not a Mekiki project'],
  ['a file from a newer version', (path) => runSql(path, 'PRAGMA user_version = 99'), 'newer Mekiki'],
  [
    'a file with a trigger that would change answers',
    (path) =>
      runSql(path, "CREATE TRIGGER t AFTER INSERT ON answers BEGIN UPDATE answers SET verdict = 'no'; END"),
    'damaged',
  ],
])('%s gets a clear message and is left unharmed', (_name, spoil, message) => {
  const { folder, path } = judgedProject()
  spoil(path)
  const before = readFileSync(path)
  const { status, stderr } = mekiki(adding(path), rows(1, 'no'))
  expect([status, stderr.split('\n').length]).toEqual([1, 2])
  expect(stderr).toContain(`${path}: `)
  expect(stderr).toContain(message)
  expect(readFileSync(path).equals(before)).toBe(true)
  expect(readdirSync(folder.root)).toEqual(['p.mekiki'])
})

test('a read-only project can still be read', () => {
  const { path } = judgedProject()
  chmodSync(path, 0o444)
  expect(mekikiJson(['judgments', 'list', path])).toHaveLength(300)
})

test('a command that only reads does not create the project', () => {
  const path = scratch().path('missing.mekiki')
  expect(mekiki(['judgments', 'list', path]).stderr).toContain('no such file')
  expect(existsSync(path)).toBe(false)
})

/** A limit on the size of files makes writes fail as they do on a full disk. */
const withRoomFor = (bytes: number, args: string[], input?: string) =>
  spawnSync(
    'bash',
    [
      '-c',
      `ulimit -f ${Math.ceil(bytes / 1024)}; trap '' XFSZ; exec "$@"`,
      '-',
      process.execPath,
      MEKIKI,
      ...args,
    ],
    { input, encoding: 'utf8' },
  )

test.runIf(process.platform === 'linux').each([
  ['before a change is saved', 50_000, 20_000, /p\.mekiki: .*full\n$/, Array(300).fill('yes')],
  [
    'while it is applied',
    2_000_000,
    5000,
    /full.*saved whole but not yet all applied/,
    Array(5000).fill('no'),
  ],
])(
  'a disk that fills up %s gets a true message, and can still be read',
  (_when, room, size, message, verdicts) => {
    const { path } = judgedProject()
    const limit = statSync(path).size + room
    const { status, stderr } = withRoomFor(limit, adding(path), rows(size, 'no'))
    expect([status, stderr]).toEqual([1, expect.stringMatching(message)])
    const listing = withRoomFor(limit, ['judgments', 'list', path])
    expect([listing.status, listing.stdout]).toEqual([0, expect.stringContaining('名詞299')])
    expect(mekikiJson(['judgments', 'list', path]).map(({ verdict }) => verdict)).toEqual(verdicts)
  },
)

test.runIf(process.platform === 'linux')('a project can be read where not one more byte fits', () => {
  const { status, stdout } = withRoomFor(0, ['judgments', 'list', judgedProject().path])
  expect([status, stdout]).toEqual([0, expect.stringContaining('名詞299')])
})

test('a migration is preceded by a backup, and one that fails changes nothing', () => {
  const { path } = judgedProject()
  const upgrade = 'ALTER TABLE events ADD COLUMN mood TEXT;'
  expect(() => openProject(path, { migrations: [...shippedMigrations(), `${upgrade} nonsense`] })).toThrow(
    'syntax',
  )
  expect(mekikiJson(['judgments', 'list', path])).toHaveLength(300)

  const project = openProject(path, { migrations: [...shippedMigrations(), upgrade] })
  expect(project.count('SELECT count(*) FROM events WHERE mood ISNULL')).toBe(300)
  project.close()
  const [backup] = listBackups(path)
  expect(backup.reason).toBe('migration')
  expect(mekikiJson(['judgments', 'list', backup.path])).toHaveLength(300)
})

test('a copy of an open project has its latest answers, and never replaces a file', () => {
  const { folder, path } = judgedProject()
  const open = openProject(path)
  mekikiJson(adding(path), rows(301))
  mekikiJson(['backup', 'make', path, folder.path('copy.mekiki')])
  expect(mekiki(['backup', 'make', path, folder.path('copy.mekiki')]).stderr).toContain('exists')
  open.close()
  expect(mekikiJson(['judgments', 'list', folder.path('copy.mekiki')])).toHaveLength(301)
  expect(readdirSync(folder.root)).toEqual(['copy.mekiki', 'p.mekiki'])
})
