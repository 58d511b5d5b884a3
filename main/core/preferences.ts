import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { userInfo } from 'node:os'
import { join } from 'node:path'
import envPaths from 'env-paths'
import { z } from 'zod'
import { draftOf } from '../formats/temporary-files'
import { personName } from './inputs'
import { personNamed } from './log/roster'
import type { Project } from './project'

/** A folder, made if need be, among this user's own Mekiki files: preferences, backups, dropped files. */
export function homeFolder(...names: string[]): string {
  const folder = join(process.env.MEKIKI_HOME ?? envPaths('mekiki', { suffix: '' }).data, ...names)
  mkdirSync(folder, { recursive: true, mode: 0o700 })
  return folder
}

const RECENT_PROJECTS = 10

export const preferenceFields = z.object({
  language: z.enum(['auto', 'en', 'ja']),
  theme: z.enum(['auto', 'light', 'dark']),
  annotator: personName,
  /** The key for each action that the user has moved. */
  keys: z.record(z.string(), z.string()),
  recent: z.array(z.string()),
})

export type Preferences = z.infer<typeof preferenceFields>

export const preferencesFile = () => join(homeFolder(), 'preferences.json')

function savedPreferences(): Partial<Preferences> {
  try {
    return preferenceFields.partial().parse(JSON.parse(readFileSync(preferencesFile(), 'utf8')))
  } catch {
    // A first start has no file, and nothing in a broken one is worth refusing to start for.
    return {}
  }
}

export function readPreferences(): Preferences {
  const { annotator = userInfo().username, ...saved } = savedPreferences()
  return { language: 'auto', theme: 'auto', keys: {}, recent: [], annotator, ...saved }
}

/** The language that the user chose, or else that of their system. */
export function preferredLanguage(systemLocale: string): 'en' | 'ja' {
  const { language = 'auto' } = savedPreferences()
  if (language !== 'auto') return language
  return systemLocale.startsWith('ja') ? 'ja' : 'en'
}

export function changePreferences(change: Partial<Preferences>): Preferences {
  const draft = draftOf(preferencesFile())
  try {
    writeFileSync(draft.path, JSON.stringify({ ...savedPreferences(), ...change }, null, 2))
    draft.finish()
  } finally {
    draft.discard()
  }
  return readPreferences()
}

export function rememberProject(path: string): void {
  const others = readPreferences().recent.filter((recent) => recent !== path)
  try {
    changePreferences({ recent: [path, ...others].slice(0, RECENT_PROJECTS) })
  } catch {
    // A project opens even when the list of recent ones cannot be saved.
  }
}

/** Who answers: the person that a file was made for, or else the one at this computer. */
export const annotatorOf = (project: Project) =>
  personNamed(project, project.setting<string>('assignee') ?? readPreferences().annotator)

export const hasName = (project: Project) =>
  (project.setting('assignee') ?? savedPreferences().annotator) !== undefined
