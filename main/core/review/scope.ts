import { shortText } from '../inputs'
import type { Project } from '../project'
import { answeredQuestion, declaredQuestions, versionsNamed } from '../questions/history'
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
export const kindFields = {
  kind: kindField,
  question: shortText.optional().describe('the question about pairs, or NAME@N for an earlier version of it'),
}
export type KindChoice = Partial<Record<keyof typeof kindFields, string>>

export const declaredAs = (project: Project, kind: string) =>
  declaredQuestions(project).find((each) => each.kind === kind)

/** The kind that `--question` or `--kind` names, if either is given. Each takes the other's names too. */
export function chosenKind(project: Project, { kind, question }: KindChoice): string | undefined {
  const typed = question ?? kind
  if (typed === undefined) return undefined
  const isBuiltIn = project.catalog.kinds.some(({ name }) => name === typed)
  const isDeclared = versionsNamed(declaredQuestions(project), typed).length > 0
  if (question === undefined ? isDeclared && !isBuiltIn : isDeclared || !isBuiltIn)
    return answeredQuestion(project, typed).kind
  return kindNamed(project, typed).name
}

/** What a user calls a kind, which `chosenKind` reads back: a declared question's name, with its version where that is needed. */
export function typedName(project: Project, kind: string): string {
  const declared = declaredAs(project, kind)
  if (!declared) return kind
  return answeredQuestion(project, declared.name) === declared
    ? declared.name
    : `${declared.name}@${declared.version}`
}

export const scopeFields = {
  ...kindFields,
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
    .map(({ name, title, question }) => ({
      name,
      title,
      type: question.type,
      isDeclared: declaredAs(project, name) !== undefined,
    }))

/** Where no kind is named: the sample's, or else the first in use. */
export function scopeOf(project: Project, { sample, ...choice }: Partial<Scope> & KindChoice): Scope {
  const implied = sample === undefined ? kindsInUse(project)[0]?.name : findSample(project, sample).kind
  return {
    kind: kindNamed(project, chosenKind(project, choice) ?? implied ?? project.catalog.kinds[0]!.name).name,
    sample,
  }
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
