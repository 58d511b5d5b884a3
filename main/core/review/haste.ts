// A key press never waits for what an import or a merge has changed. The engine catches up after the reply.
import type { Project } from '../project'

/** Longer than a job's slice and its pause while someone judges, so that no commit in this time means that the job has stopped. */
const QUIET_MS = 30

const hurried = new Set<Project>()

/** Whether someone is waiting for the next item. If so, go on with what you have and leave slow catching up. */
export const isHurried = (project: Project) => hurried.has(project)

export function inHaste<Result>(project: Project, work: () => Result): Result {
  hurried.add(project)
  try {
    return work()
  } finally {
    hurried.delete(project)
  }
}

/** A version for `cached` that stays as it was in haste. */
export function lagging(versionOf: (project: Project) => unknown): (project: Project) => unknown {
  const seen = new WeakMap<Project, unknown>()
  return (project) => {
    if (!seen.has(project) || !isHurried(project)) seen.set(project, versionOf(project))
    return seen.get(project)
  }
}

/** Runs `work` while the person reads. It too is in haste while a job runs or someone else writes, as it would soon be out of date. */
export function afterReply(project: Project, work: () => void, isJobRunning = false): void {
  const before = project.othersVersion
  setTimeout(() => {
    try {
      if (!isJobRunning && project.othersVersion === before) work()
      else inHaste(project, work)
    } catch {
      // The project was closed, or has a fault that the next call will meet and report.
    }
  }, QUIET_MS).unref()
}
