import { PARAPHRASE } from '../paraphrase/labels'
import type { Project } from '../project'
import { ITEM_KINDS, kindNamed } from '../review/kinds'
import { findSample, type Scope } from './scope'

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
