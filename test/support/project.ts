import * as opening from '../../main/core/open'
import { perform } from '../../main/core/perform'
import { loadCatalog } from '../../main/features'

export const catalog = await loadCatalog()

export const openProject = (path: string, options = {}) => opening.openProject(path, { catalog, ...options })

export const withProject = (path: string, work, options = {}) =>
  opening.withProject(path, { catalog, ...options }, work)

export const readProject = (path: string, work) => withProject(path, work, { onlyReads: true })

/** Carries out an operation as a host would. `project` is a project or its path. */
export const run = (operation, project, input = {}, report?) =>
  perform(operation, input, { projectPath: project?.path ?? project, loadCatalog, report })
