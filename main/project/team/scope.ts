import type { Project } from '../project'
import { allLists, listNamed } from '../review/lists'

/** The items of one kind, or only those of them in one sample. */
export interface Scope {
  kind: string
  /** A list's name or id. */
  sample?: string
}

/** SQL on `items i`, which takes `scopeParameters`. A sample is read from its list, not sought among all items. */
export const inScope = ({ sample }: Scope) =>
  sample === undefined
    ? 'i.kind = @kind'
    : '+i.kind = @kind AND i.id IN (SELECT item FROM list_items WHERE list = @list)'

export const samplesOf = (project: Project) =>
  allLists(project).filter(({ purpose }) => purpose !== 'assignment')

export const findSample = (project: Project, nameOrId: string) => listNamed(samplesOf(project), nameOrId)

export const scopeParameters = (project: Project, { kind, sample }: Scope) => ({
  kind,
  list: sample === undefined ? null : findSample(project, sample).id,
})
