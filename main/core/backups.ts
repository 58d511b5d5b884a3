import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { basename, join, resolve } from 'node:path'
import { hashText } from '../engine/random'
import { draftOf, namingOutput, refuseExisting, removePath } from '../formats/temporary-files'
import { homeFolder } from './preferences'
import type { Project } from './project'
import { sortOutJournals } from './project-file'

const KEPT_AUTOMATIC_BACKUPS = 10
const BACKUP_NAME = /^(\d+)-(migration|merge|manual)-(\w+)-(\w+)\.mekiki$/

export interface Backup {
  path: string
  reason: 'migration' | 'merge' | 'manual'
  madeAt: string
  bytes: number
  /** The names of the files that were about to be merged. */
  merged: string | null
}

/** Kept beside a backup. Those made by version 0.3 and earlier have none. */
interface BackupNote {
  of?: string
  assignee?: string | null
  merged?: string
}

const noteOf = (backup: string) => `${backup}.json`

function readNote(backup: string): BackupNote {
  try {
    return JSON.parse(readFileSync(noteOf(backup), 'utf8')) as BackupNote
  } catch {
    return {}
  }
}

export const ownerOf = (project: Project) => ({
  id: project.id,
  assignee: project.setting<string>('assignee') ?? null,
})

const tagOf = (text: string) => hashText(text, 1).toString(36) + hashText(text, 2).toString(36)

/** Writes a whole copy, whatever else is going on, and without the free pages. */
export function saveCopy(project: Project, path: string): void {
  refuseExisting(path)
  const draft = draftOf(path)
  try {
    project.statement('VACUUM INTO ?').run(draft.path)
    sortOutJournals(path)
    draft.finish()
  } catch (error) {
    throw namingOutput(error, path, draft.path)
  } finally {
    draft.discard()
  }
}

/**
 * Newest first. A damaged file cannot tell its owner, and has those made at its path. Copies and assignments share
 * an id, so a backup made at another path is this file's only if the file has moved from there.
 */
export function listBackups(projectPath: string, owner?: ReturnType<typeof ownerOf>): Backup[] {
  const folder = homeFolder('backups')
  return readdirSync(folder)
    .sort()
    .reverse()
    .flatMap((name) => {
      const [, time, reason, pathTag, idTag] = BACKUP_NAME.exec(name) ?? []
      const [path, isHere] = [join(folder, name), pathTag === tagOf(resolve(projectPath))]
      if (owner ? idTag !== tagOf(owner.id) : !isHere) return []
      const { of = '', assignee = isHere ? owner?.assignee : null, merged = null } = readNote(path)
      if (owner && (assignee !== owner.assignee || (!isHere && existsSync(of)))) return []
      const madeAt = new Date(Number(time)).toISOString()
      return { path, reason: reason as Backup['reason'], madeAt, bytes: statSync(path).size, merged }
    })
}

export const automaticBackups = (project: Project) =>
  listBackups(project.path, ownerOf(project)).filter(({ reason }) => reason !== 'manual')

export function backUp(project: Project, reason: Backup['reason'], merging: readonly string[] = []): string {
  // Listed first: after the clock is set back, the new one would look the oldest.
  const earlier = reason === 'manual' ? [] : automaticBackups(project)
  const name = `${Date.now()}-${reason}-${tagOf(project.path)}-${tagOf(project.id)}.mekiki`
  const path = join(homeFolder('backups'), name)
  saveCopy(project, path)
  const merged = merging.map((file) => basename(file)).join(', ') || undefined
  writeFileSync(
    noteOf(path),
    JSON.stringify({ of: project.path, assignee: ownerOf(project).assignee, merged }),
  )
  for (const old of earlier.slice(KEPT_AUTOMATIC_BACKUPS - 1))
    [old.path, noteOf(old.path)].forEach(removePath)
  return path
}
