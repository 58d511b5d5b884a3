import type { ChildProcess } from 'node:child_process'
import {
  chmodSync,
  chownSync,
  type Stats,
  closeSync,
  existsSync,
  fsyncSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readlinkSync,
  realpathSync,
  rmdirSync,
  statSync,
  unlinkSync,
} from 'node:fs'
import { tmpdir } from 'node:os'
import { basename, dirname, join, resolve } from 'node:path'
import stubbornFs from 'stubborn-fs'
import { UserError } from '../engine/user-error'

/** Windows refuses to open or replace a file for as long as a virus scanner or an indexer has it open. */
const RETRY = { timeout: 3000 }

let announce: (path: string) => void = () => {}

/** A process that may be killed passes each temporary path to whoever will clear up after it. */
export function onTemporaryPath(listener: (path: string) => void): void {
  announce = listener
}

/**
 * Removes a file or a folder if it can, as clearing up is no reason to fail. On Windows `rmSync` aborts the
 * process at a Japanese path, from Node 23 to 24.13.0.
 */
export function removePath(path: string): void {
  try {
    if (!lstatSync(path).isDirectory()) return unlinkSync(path)
    for (const name of readdirSync(path)) removePath(join(path, name))
    rmdirSync(path)
  } catch {
    // It is gone already, or another program has it open.
  }
}

/** Collects paths, and removes them when the process that sent them has gone. */
const CLEANER = `
  const { rm } = require('node:fs/promises')
  const paths = []
  process.on('message', (path) => paths.push(path))
  process.on('disconnect', () => Promise.allSettled(paths.map((path) => rm(path, { recursive: true, maxRetries: 5 }))))`

function startCleaner(): ChildProcess {
  const cleaner = process.getBuiltinModule('node:child_process').spawn(process.execPath, ['-e', CLEANER], {
    // Out of reach of the terminal's Ctrl+C. Whoever reads our stderr to its end also waits for the cleaner.
    detached: true,
    stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    windowsHide: true,
  })
  // The work can go on without one.
  cleaner.on('error', () => {})
  cleaner.unref()
  cleaner.channel?.unref()
  return cleaner
}

/**
 * Has this process's temporary files removed however it ends. A signal handler would not run until a long
 * synchronous step was over, so signals still kill at once, and a second process clears up. That one starts
 * with the first temporary file, so most commands never pay for it.
 */
export function removeTemporariesAtExit(): void {
  const paths: string[] = []
  let cleaner: ChildProcess | undefined
  onTemporaryPath((path) => {
    paths.push(path)
    cleaner ??= startCleaner()
    if (cleaner.connected) cleaner.send(path)
  })
  process.on('exit', () => {
    paths.forEach(removePath)
    cleaner?.kill()
  })
}

function makeTemporaryFolder(path: string): string {
  announce(path)
  mkdirSync(path, { mode: 0o700 })
  return path
}

/** Whoever asks for one removes it. */
export const temporaryFolder = () => makeTemporaryFolder(join(tmpdir(), `mekiki-${crypto.randomUUID()}`))

export async function withTemporaryFolder<Result>(
  work: (folder: string) => Result | Promise<Result>,
): Promise<Result> {
  const folder = temporaryFolder()
  try {
    return await work(folder)
  } finally {
    removePath(folder)
  }
}

export function refuseExisting(path: string): void {
  if (!existsSync(path)) return
  throw new UserError(
    'a file of this name exists; choose another name',
    '同じ名前のファイルがあります。別の名前を選んでください',
  ).at(path)
}

/** Where a chain of links ends. Unlike `realpath`, this also finds a file that is yet to be made. */
function followLinks(path: string): string {
  if (!lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return path
  return followLinks(resolve(realpathSync(dirname(path)), readlinkSync(path)))
}

function flush(path: string): void {
  const file = stubbornFs.retry.openSync(RETRY)(path, 'r+')
  try {
    fsyncSync(file)
  } finally {
    closeSync(file)
  }
}

function copyPermissions({ mode, gid, uid }: Stats, path: string): void {
  try {
    chmodSync(path, mode)
    chownSync(path, -1, gid)
    chownSync(path, uid, -1)
  } catch {
    // Only root may give a file to someone else, and some disks keep no permissions.
  }
}

/**
 * A file or a folder that takes the place of `path` only when whole. It is made in a hidden folder beside it,
 * which also holds any journal that SQLite adds.
 */
export function draftOf(path: string) {
  const replaced = statSync(path, { throwIfNoEntry: false })
  const target = followLinks(path)
  // No export may take the place of a project.
  if ([path, target].some((name) => /\.mekiki$/i.test(name))) refuseExisting(path)
  const folder = join(dirname(target), `.mekiki-${crypto.randomUUID().slice(0, 8)}.part`)
  const draft = join(folder, basename(target))
  try {
    makeTemporaryFolder(folder)
  } catch (error) {
    throw namingOutput(error, path, folder)
  }
  return {
    path: draft,
    finish(): void {
      if (statSync(draft).isFile()) flush(draft)
      if (replaced) copyPermissions(replaced, draft)
      stubbornFs.retry.renameSync(RETRY)(draft, target)
    },
    discard: () => removePath(folder),
  }
}

/** The user knows a file by its final name, not its draft's, and a failed write names no file at all. */
export function namingOutput(error: unknown, path: string, draft = path): unknown {
  if (error instanceof UserError) {
    const renamed = (words: string) => words.replace(draft, () => path)
    return error.message.includes(draft) ? new UserError(renamed(error.message), renamed(error.ja)) : error
  }
  const failure = error as NodeJS.ErrnoException
  const isWrite = /^(write|fsync|close)/.test(failure.syscall ?? '') || failure.code === 'SQLITE_FULL'
  if (failure.path?.startsWith(draft) ?? isWrite) failure.path = path
  return error
}

/** Has `write` make a file at the path it is given, then moves that to `path`. A failure leaves nothing. */
export async function writeAtomically<Result>(
  path: string,
  write: (draft: string) => Result | Promise<Result>,
): Promise<Result> {
  // A pipe or a device, such as /dev/null, is written to and never replaced.
  const draft = statSync(path, { throwIfNoEntry: false })?.isFile() === false ? undefined : draftOf(path)
  try {
    const result = await write(draft?.path ?? path)
    draft?.finish()
    return result
  } catch (error) {
    throw namingOutput(error, path, draft?.path)
  } finally {
    draft?.discard()
  }
}
