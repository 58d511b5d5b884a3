import { basename, extname } from 'node:path'
import type { Project } from './project'
import { isBlindFile } from './review/kinds'
import { allLists } from './review/lists'

/** Differs after any commit, by this connection or by another program. */
export const revisionOf = (project: Project) =>
  project.value<string>("SELECT data_version || ':' || total_changes() FROM pragma_data_version")!

export const summaryOf = (project: Project, annotator: string) => ({
  id: project.id,
  annotator,
  path: project.path,
  name: basename(project.path, extname(project.path)),
  /** Set in a file made for one annotator, which opens straight onto their queue. */
  assignee: project.setting<string>('assignee') ?? null,
  isBlind: isBlindFile(project),
  isDemo: project.setting<boolean>('demo') === true,
  lists: allLists(project),
})
