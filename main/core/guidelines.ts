import { randomUUID } from 'node:crypto'
import { UserError } from '../engine/user-error'
import type { Project } from './project'

export const MAX_GUIDELINE_LENGTH = 100_000

export interface Guideline {
  id: string
  number: number
  text: string
  author: string
  createdAt: string
}

/** The one in force first. Two copies may each write a version 3; the id then decides, the same everywhere. */
export const allGuidelines = (project: Project) =>
  project.all<Guideline>(
    'SELECT id, number, text, author, created_at AS createdAt FROM guidelines ORDER BY number DESC, id DESC',
  )

/** Adds the versions that the project lacks, and puts the latest in force. */
export function addGuidelines(project: Project, versions: readonly Guideline[]): void {
  if (versions.length === 0) return
  project.transaction(() => {
    for (const version of versions) {
      project.run(
        `INSERT OR IGNORE INTO guidelines (id, number, text, author, created_at)
       VALUES (@id, @number, @text, @author, @createdAt)`,
        version,
      )
    }
    project.setSetting('guideline', allGuidelines(project)[0]!.id)
  })
}

/** Saves a new version, unless the text is that of the one in force. */
export function writeGuidelines(project: Project, typed: string, author: string): Guideline {
  const text = typed.replace(/\r\n?/g, '\n').trim()
  if (text === '' || text.length > MAX_GUIDELINE_LENGTH) {
    throw new UserError(
      'guidelines must have from 1 to 100,000 characters',
      'ガイドラインは 1 文字以上 100,000 文字以下にしてください',
    )
  }
  return project.transaction(() => {
    const [latest] = allGuidelines(project)
    if (latest?.text === text) return latest
    const number = (latest?.number ?? 0) + 1
    const version = { id: randomUUID(), number, text, author, createdAt: new Date().toISOString() }
    addGuidelines(project, [version])
    return version
  })
}

/** Each version, with how many current answers were given under it. */
export function guidelineHistory(project: Project) {
  const counts = project.all<{ id: string; answers: number }>(
    'SELECT guideline AS id, count(*) AS answers FROM answers WHERE guideline NOTNULL GROUP BY 1',
  )
  return allGuidelines(project).map((version) => ({
    ...version,
    answers: counts.find(({ id }) => id === version.id)?.answers ?? 0,
  }))
}
