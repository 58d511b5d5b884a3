import { shortText } from '../inputs'
import type { Project } from '../project'
import { kindNamed, kindsOf } from './kinds'
import { allLists, type ItemList, listNamed } from './lists'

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
    : `+i.kind = @kind AND i.id IN (SELECT item FROM list_items WHERE list = @list
         UNION ALL SELECT items.id FROM json_each(@added) added CROSS JOIN items ON kind = @kind AND items.key = added.value)`

export const kindField = shortText
  .optional()
  .describe('the kind of item, such as paraphrase, instance or label (default: the one in use)')
export const scopeFields = {
  kind: kindField,
  sample: shortText.optional().describe('only the items of this sample'),
}

export const samplesOf = (project: Project) =>
  allLists(project).filter(({ purpose }) => purpose !== 'assignment')

export const findSample = (project: Project, nameOrId: string) => listNamed(samplesOf(project), nameOrId)

export function addedKeys(project: Project, { kind, sample }: Scope): string[] {
  const list = sample === undefined ? undefined : findSample(project, sample)
  return (list?.purpose === 'test' && kindNamed(project, kind).addedTo?.(project, list.id)) || []
}

export const scopeParameters = (project: Project, scope: Scope) => ({
  kind: scope.kind,
  list: scope.sample === undefined ? null : findSample(project, scope.sample).id,
  added: JSON.stringify(addedKeys(project, scope)),
})

/** The kinds that people have answered, in the features' order. An entailed one counts once people differ on it. */
export const kindsInUse = (project: Project) =>
  kindsOf(project)
    .filter(({ name, isEntailed }) =>
      project.get(
        `SELECT 1 FROM ${isEntailed ? 'items WHERE dispute NOTNULL AND' : 'answers WHERE'} kind = ?`,
        name,
      ),
    )
    .map(({ name, title }) => ({ name, title }))

/** Where no kind is named: the sample's, or else the first in use. */
export function scopeOf(project: Project, { kind, sample }: Partial<Scope>): Scope {
  const implied = sample === undefined ? kindsInUse(project)[0]?.name : findSample(project, sample).kind
  return { kind: kindNamed(project, kind ?? implied ?? project.catalog.kinds[0]!.name).name, sample }
}

/** The newest test sample, of that kind if one is named. One that has answers comes before one that has none. */
export function defaultTestSample(project: Project, kind?: string) {
  const samples = samplesOf(project).filter(
    (list) => list.purpose === 'test' && list.kind === (kind ?? list.kind),
  )
  const isAnswered = ({ id }: ItemList) =>
    project.get('SELECT 1 FROM list_items JOIN answers USING (item) WHERE list = ?', id)
  return samples.findLast(isAnswered) ?? samples.at(-1)
}
