// Makes a gold version. The labels are read at one moment, and saved as a staged change while people go on judging.

import { randomUUID } from 'node:crypto'
import { UserError } from '../engine/user-error'
import type { Cell } from './columns'
import { answeredIn, type GoldVersion, goldVersions, labelledByRule, previewGold, tallyFrozen } from './gold'
import { stageAndApply, type StagedChange } from './log/staged'
import type { ReportProgress } from './operation'
import type { Project } from './project'
import { type Average, hasOwnGoldRule } from './review/gold-label'
import { itemOf, kindNamed } from './review/kinds'
import { addedKeys, findSample, inScope, type Scope, scopeParameters, typedName } from './review/scope'

const LABELS_A_CHANGE = 100

function versionOf(project: Project, name: string, createdAt: string, scope: Scope): GoldVersion {
  const guidelines = project.value<string>(
    `SELECT json_group_array(id) FROM guidelines g WHERE EXISTS (
       SELECT 1 FROM answers a CROSS JOIN items i ON i.id = a.item WHERE a.guideline = g.id AND ${inScope(scope)})`,
    scopeParameters(project, scope),
  )!
  return { id: randomUUID(), name, kind: scope.kind, createdAt, guidelines }
}

type Label = Record<'verdict' | 'value' | 'basis' | 'votes', string | null> & { item: number }

function labelChanges(project: Project, { id }: GoldVersion, scope: Scope, average: Average): StagedChange[] {
  const { predictor, question } = kindNamed(project, scope.kind)
  // The engine never learns from a test sample, so what it was not asked in time it can still be asked.
  const changes = addedKeys(project, scope).flatMap((key): StagedChange[] => {
    const prediction = predictor?.(project)(key)
    return prediction
      ? [{ type: 'prediction', item: itemOf(project, { kind: scope.kind, key }), prediction }]
      : []
  })
  const labels: Label[] = hasOwnGoldRule(question)
    ? labelledByRule(project, scope, average)
    : project.all(
        `SELECT i.id AS item, i.verdict, i.value, i.basis, i.votes FROM ${answeredIn(scope)}`,
        scopeParameters(project, scope),
      )
  const rows = labels
    .sort((a, b) => a.item - b.item)
    .map(({ item, verdict, value, basis, votes }): Cell[] => [id, item, verdict, value, basis, votes])
  for (let from = 0; from < rows.length; from += LABELS_A_CHANGE)
    changes.push({ type: 'labels', rows: rows.slice(from, from + LABELS_A_CHANGE) })
  return changes
}

function refuseTakenName(project: Project, name: string): void {
  if (!goldVersions(project).some((each) => each.name === name)) return
  throw new UserError(
    `a gold version called ${name} exists, and never changes; choose another name`,
    `${name} という版はすでにあり、変更できません。別の名前を付けてください`,
  )
}

function nothingToFreeze(project: Project, scope: Scope | undefined): UserError {
  if (scope?.sample === undefined)
    return new UserError('no item has a label to freeze', '確定できるラベルがありません')
  const sample = findSample(project, scope.sample).name
  return new UserError(
    `no item of the sample ${sample} has a label to freeze; --all freezes every answered item`,
    `サンプル ${sample} には確定できるラベルがありません。回答のある全項目を確定することもできます (--all)`,
  )
}

/** Freezes each scope that has a label, under one name. Gives the first, with the counts of them all. */
export async function freezeGold(
  project: Project,
  typed: string,
  scopes: Scope | Scope[],
  average: Average = 'mean',
  report?: ReportProgress,
) {
  const all = [scopes].flat()
  const name = typed.trim().normalize()
  if (name === '')
    throw new UserError('the gold version needs a name', '正解データの版に名前を付けてください')
  refuseTakenName(project, name)
  const createdAt = new Date().toISOString()
  const frozen = project.reading(() =>
    all
      .filter((scope) => previewGold(project, scope).items > 0)
      .map((scope) => {
        const gold = versionOf(project, name, createdAt, scope)
        return { gold, changes: labelChanges(project, gold, scope, average) }
      }),
  )
  const golds = frozen.map(({ gold }) => gold)
  if (!golds[0]) throw nothingToFreeze(project, all[0])
  const changes = [
    ...frozen.flatMap((each) => each.changes),
    ...golds.map((gold): StagedChange => ({ type: 'gold', gold, labels: [] })),
  ]
  await stageAndApply(project, changes, report, () => refuseTakenName(project, name))
  const kinds = golds.map(({ kind }) => typedName(project, kind))
  return { id: golds[0].id, name, kind: kinds.join(', '), createdAt, ...tallyFrozen(project, golds) }
}
