// A key press never waits for what an import or a merge has changed. The engine catches up after the reply.
import type { Project } from '../project'

/** Longer than a job's slice and its pause, so that no commit in this time means that the job has stopped. */
const QUIET_MS = 30

const hurried = new Map<Project, { isBehind: boolean }>()

/** Whether slow catching up may be left for later. Whoever is told so goes on with what it had. */
export function putOff(project: Project): boolean {
  const haste = hurried.get(project)
  if (haste) haste.isBehind = true
  return haste !== undefined
}

/** A version for `cached` that stays as it was while someone waits for the next item. */
export function lagging(versionOf: (project: Project) => unknown): (project: Project) => unknown {
  const seen = new WeakMap<Project, unknown>()
  return (project) => {
    const version = versionOf(project)
    if (!seen.has(project) || (seen.get(project) !== version && !putOff(project))) seen.set(project, version)
    return seen.get(project)
  }
}

function whenQuiet(project: Project, work: () => void): void {
  const othersCommits = () => project.database.pragma('data_version', { simple: true })
  const before = othersCommits()
  setTimeout(() => {
    try {
      if (othersCommits() === before) work()
    } catch {
      // The project was closed, or has a fault that the next call will meet and report.
    }
  }, QUIET_MS).unref()
}

/** Runs `work`. If that put anything off, `catchUp` follows while the person reads, once no one else writes. */
export function inHaste<Result>(project: Project, work: () => Result, catchUp: () => void): Result {
  const haste = { isBehind: false }
  hurried.set(project, haste)
  try {
    return work()
  } finally {
    hurried.delete(project)
    if (haste.isBehind) whenQuiet(project, catchUp)
  }
}
