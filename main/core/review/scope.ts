import { PARAPHRASE } from '../../features/light-verbs/labels'
import type { Project } from '../project'
import { ITEM_KINDS, kindNamed } from './kinds'
import { allLists, listNamed } from './lists'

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

/** The kinds that have answers, paraphrases first. */
export const kindsInUse = (project: Project) =>
  ITEM_KINDS.filter(({ name }) => project.get('SELECT 1 FROM answers WHERE kind = ?', name))
    .map(({ name, title }) => ({ name, title }))
    .sort((a, b) => Number(b.name === PARAPHRASE) - Number(a.name === PARAPHRASE))

/** Where no kind is named: the sample's, or else the first in use. */
export function scopeOf(project: Project, { kind, sample }: Partial<Scope>): Scope {
  const implied = sample === undefined ? kindsInUse(project)[0]?.name : findSample(project, sample).kind
  return { kind: kindNamed(kind ?? implied ?? PARAPHRASE).name, sample }
}
