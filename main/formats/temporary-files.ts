import { randomUUID } from 'node:crypto'
import { closeSync, existsSync, fsyncSync, mkdirSync, openSync, renameSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { basename, dirname, join } from 'node:path'
import { UserError } from '../engine/user-error'

let announce: (path: string) => void = () => {}

/** A process that may be killed passes each temporary path to whoever will clear up after it. */
export function onTemporaryPath(listener: (path: string) => void): void {
  announce = listener
}

export const removePath = (path: string) => rmSync(path, { recursive: true, force: true })

/** Whoever asks for one removes it. */
export function temporaryFolder(): string {
  const folder = join(tmpdir(), `mekiki-${randomUUID()}`)
  announce(folder)
  mkdirSync(folder, { mode: 0o700 })
  return folder
}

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

/** A file that is written under a hidden name beside `path`, and takes its place only when whole. */
export function draftOf(path: string) {
  // No export may take the place of a project.
  if (path.toLowerCase().endsWith('.mekiki')) refuseExisting(path)
  const draft = join(dirname(path), `.${basename(path)}.${randomUUID().slice(0, 8)}.part`)
  announce(draft)
  return {
    path: draft,
    finish(): void {
      const file = openSync(draft, 'r+')
      fsyncSync(file)
      closeSync(file)
      renameSync(draft, path)
    },
    discard: () => removePath(draft),
  }
}

/** Has `write` make a file at the path it is given, then moves that to `path`. A failure leaves nothing. */
export async function writeAtomically<Result>(
  path: string,
  write: (draft: string) => Result | Promise<Result>,
): Promise<Result> {
  const draft = draftOf(path)
  try {
    const result = await write(draft.path)
    draft.finish()
    return result
  } catch (error) {
    // The user knows the file by its final name.
    if (error instanceof Error && 'path' in error && error.path === draft.path) error.path = path
    throw error
  } finally {
    draft.discard()
  }
}
