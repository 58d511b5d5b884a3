import { readdirSync, statSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { hashText } from '../engine/random'
import { draftOf, namingOutput, refuseExisting, removePath } from '../formats/temporary-files'
import { homeFolder } from './preferences'
import type { Project } from './project'
import { sortOutJournals } from './project-file'

const KEPT_BACKUPS = 10
const BACKUP_NAME = /^(\d+)-(migration|merge|manual)-(\w+)-(\w+)\.mekiki$/

export interface Backup {
  path: string
  reason: 'migration' | 'merge' | 'manual'
  madeAt: string
  bytes: number
}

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

/** Newest first. Found by path, as a damaged file cannot tell its id, and by id, as a file may be moved. */
export function listBackups(projectPath: string, projectId?: string): Backup[] {
  const folder = homeFolder('backups')
  return readdirSync(folder)
    .sort()
    .reverse()
    .flatMap((name) => {
      const [, time, reason, pathTag, idTag] = BACKUP_NAME.exec(name) ?? []
      if (pathTag !== tagOf(resolve(projectPath)) && !(projectId && idTag === tagOf(projectId))) return []
      const path = join(folder, name)
      const madeAt = new Date(Number(time)).toISOString()
      return { path, reason: reason as Backup['reason'], madeAt, bytes: statSync(path).size }
    })
}

export function backUp(project: Project, reason: Backup['reason']): string {
  const name = `${Date.now()}-${reason}-${tagOf(project.path)}-${tagOf(project.id)}.mekiki`
  const path = join(homeFolder('backups'), name)
  saveCopy(project, path)
  // After the clock is set back, the new one would look the oldest.
  const earlier = listBackups(project.path).filter((backup) => backup.path !== path)
  for (const old of earlier.slice(KEPT_BACKUPS - 1)) removePath(old.path)
  return path
}
