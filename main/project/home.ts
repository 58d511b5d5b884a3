import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import envPaths from 'env-paths'

/** A folder, made if need be, among this user's own Mekiki files: preferences, backups, dropped files. */
export function homeFolder(...names: string[]): string {
  const folder = join(process.env.MEKIKI_HOME ?? envPaths('mekiki', { suffix: '' }).data, ...names)
  mkdirSync(folder, { recursive: true, mode: 0o700 })
  return folder
}
