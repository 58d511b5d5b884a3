// The project as bytes on a disk. SQLite finds a file's write-ahead log (its journal) by name alone, so each commit
// leaves its id and the one before it in `last_commit`, which tells whose journal is whose.

import * as fs from 'node:fs'
import { dirname, join } from 'node:path'
import { removePath } from '../formats/temporary-files'

/** "MEKI", in the file's header. */
export const APPLICATION_ID = 0x4d454b49
const APPLICATION_ID_OFFSET = 68
const JOURNAL_MODE_OFFSET = 18
const WAL_MODE = 2

export const NAME_COMMIT = "UPDATE last_commit SET ids = 'commit ' || substr(ids, -16) || hex(randomblob(8))"
/** A table's only row lies at the very end of its page. */
const COMMIT_IDS = /^commit ([\dA-F]{16})([\dA-F]{16})$/
const COMMIT_BYTES = 39
const NO_COMMIT = '0'.repeat(16)

// See https://sqlite.org/fileformat.html#the_write_ahead_log
const JOURNAL_HEADER_BYTES = 32
const FRAME_HEADER_BYTES = 24

type Read = (position: number, length: number) => Buffer

function reading<Result>(path: string, work: (read: Read, size: number) => Result): Result {
  const descriptor = fs.openSync(path, 'r')
  function read(position: number, length: number) {
    const bytes = Buffer.alloc(length)
    fs.readSync(descriptor, bytes, 0, length, position)
    return bytes
  }
  try {
    return work(read, fs.fstatSync(descriptor).size)
  } finally {
    // Closing any descriptor of a file drops all of this process's locks on it, SQLite's included.
    if (!fs.existsSync(`${realPath(path)}-shm`)) fs.closeSync(descriptor)
  }
}

/** SQLite keeps the journal beside the file that a link leads to. */
export const realPath = (path: string) => (fs.existsSync(path) ? fs.realpathSync(path) : path)

/** Whether the path is a project, under whatever name, or a file that SQLite keeps beside one. */
export function isPartOfProject(path: string): boolean {
  const file = path.replace(/-(wal|shm|journal)$/, '')
  if (!fs.existsSync(file) || !fs.statSync(file).isFile()) return false
  return reading(file, (read) => read(APPLICATION_ID_OFFSET, 4).readUInt32BE()) === APPLICATION_ID
}

const idsBefore = (read: Read, end: number) =>
  COMMIT_IDS.exec(read(end - COMMIT_BYTES, COMMIT_BYTES).toString('latin1'))?.slice(1)

function commitsIn(journal: string) {
  const found = { pageSize: 0, page: 0, ids: [] as string[] }
  if (!fs.existsSync(journal)) return found
  return reading(journal, (read, size) => {
    const header = read(0, JOURNAL_HEADER_BYTES)
    const frameBytes = FRAME_HEADER_BYTES + (found.pageSize = header.readUInt32BE(8))
    for (let at = JOURNAL_HEADER_BYTES; at + frameBytes <= size; at += frameBytes) {
      const frame = read(at, FRAME_HEADER_BYTES)
      // Frames with another salt are left from an earlier use of the journal.
      if (!frame.subarray(8, 16).equals(header.subarray(16, 24))) break
      const ids = idsBefore(read, at + frameBytes)
      if (ids && found.ids.push(...ids)) found.page = frame.readUInt32BE()
    }
    return found
  })
}

/** Whether the journal was written for this file. Undefined if it names no commit, or is being written to. */
function isJournalOf(file: string, journal: string): boolean | undefined {
  if (!fs.existsSync(file)) return false
  const { pageSize, page, ids } = commitsIn(journal)
  if (pageSize === 0) return undefined
  return reading(file, (read, size) => {
    // A backup that has never been opened has had no journal.
    if (read(JOURNAL_MODE_OFFSET, 1)[0] !== WAL_MODE) return false
    if (ids.length === 0) return undefined
    let last = idsBefore(read, page * pageSize)
    // A VACUUM moves the table.
    for (let end = pageSize; !last && end <= size; end += pageSize) last = idsBefore(read, end)
    if (ids.includes(last?.[1] ?? NO_COMMIT)) return true
    return commitsIn(journal).ids.join() === ids.join() ? false : undefined
  })
}

/** A journal of this file that was set aside in its folder, or left under the file's old name. */
export const strayJournalOf = (file: string) =>
  fs
    .readdirSync(dirname(file))
    .filter((name) => /\.mekiki-wal(\.\d+)?$/i.test(name))
    .map((name) => join(dirname(file), name))
    .filter((path) => !path.endsWith('-wal') || !fs.existsSync(path.replace(/-wal$/, '')))
    .find((path) => isJournalOf(file, path))

function moveJournal(from: string, to: string): void {
  fs.renameSync(from, to)
  // Its index, which SQLite makes again.
  if (from.endsWith('-wal')) removePath(from.replace(/-wal$/, '-shm'))
}

/** Before a file is opened or made: sets another file's journal aside, and brings back the file's own. */
export function sortOutJournals(path: string): void {
  const file = realPath(path)
  const journal = `${file}-wal`
  if (fs.existsSync(journal) && isJournalOf(file, journal) === false)
    moveJournal(journal, `${journal}.${Date.now()}`)
  const stray = !fs.existsSync(journal) && strayJournalOf(file)
  if (stray) moveJournal(stray, journal)
}
