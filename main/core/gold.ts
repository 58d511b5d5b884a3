// Frozen, named sets of labels.
import { randomUUID } from 'node:crypto'
import { sum } from '../engine/collections'
import { type Answer, BASES, type Basis, type Vote } from '../engine/log/derive'
import { UserError } from '../engine/user-error'
import { shortText } from './inputs'
import { ensureItem, fillPrediction, type Item } from './log/items'
import type { Project } from './project'
import { itemOf, kindNamed } from './review/kinds'
import { addedKeys, findSample, inScope, type Scope, scopeParameters } from './review/scope'

export interface GoldVersion {
  id: string
  name: string
  kind: string
  createdAt: string
  /** JSON: the ids of the guidelines that its answers were given under. */
  guidelines: string
}

/** An answered item as it stood. It has no verdict and no basis after a tie, or if all were unsure. */
export interface FrozenItem extends Item {
  verdict: string | null
  value: string | null
  basis: Basis | null
  votes: Vote[]
}

export type GoldLabel = FrozenItem & Answer

const answeredIn = (scope: Scope) => `items i WHERE ${inScope(scope)} AND i.votes NOTNULL`

function tally(rows: { basis: string | null; count: number }[]) {
  const countOf = (basis: string | null) => rows.find((row) => row.basis === basis)?.count ?? 0
  const bases = Object.fromEntries(BASES.map((basis) => [basis, countOf(basis)])) as Record<Basis, number>
  return { items: sum(Object.values(bases)), ...bases, leftOut: countOf(null) }
}

/** What freezing now would hold. */
export const previewGold = (project: Project, scope: Scope) =>
  tally(
    project.all(
      `SELECT basis, count(*) AS count FROM ${answeredIn(scope)} GROUP BY 1`,
      scopeParameters(project, scope),
    ),
  )

/** Newest first, so that a version which a merge brings late does not become the default. */
export const goldVersions = (project: Project) =>
  project.all<GoldVersion>(
    'SELECT id, name, kind, created_at AS createdAt, guidelines FROM golds ORDER BY created_at DESC, rowid DESC',
  )

export const describeGold = (project: Project, { guidelines: _guidelines, ...gold }: GoldVersion) => ({
  ...gold,
  ...tally(
    project.all('SELECT basis, count(*) AS count FROM gold_labels WHERE gold = ? GROUP BY 1', gold.id),
  ),
})

export const goldField = shortText.optional().describe('the gold version (default: the newest)')

/** By name or id; without either, the newest. */
export function findGold(project: Project, nameOrId?: string): GoldVersion {
  const versions = goldVersions(project)
  const found = versions.filter(({ id, name }) => nameOrId === id || nameOrId?.normalize() === name)
  if (found.length > 1) {
    const ids = found.map(({ id }) => id).join(', ')
    throw new UserError(
      `two copies each froze a gold called ${nameOrId}; give its id (${ids})`,
      `${nameOrId} という正解データが複数あります。ID で指定してください (${ids})`,
    )
  }
  const gold = nameOrId === undefined ? versions[0] : found[0]
  if (gold) return gold
  if (versions.length === 0) {
    throw new UserError('no gold version has been frozen yet', '正解データの版がまだありません')
  }
  const names = versions.map(({ name }) => name).join(', ')
  throw new UserError(
    `no gold version is called ${nameOrId} (${names})`,
    `${nameOrId} という正解データはありません (${names})`,
  )
}

/** In key order. */
export const frozenItems = (project: Project, gold: string): FrozenItem[] =>
  project
    .all<Omit<FrozenItem, 'votes'> & { votes: string }>(
      `SELECT i.kind, i.key, i.grp AS "group", g.verdict, g.value, g.basis, g.votes
       FROM gold_labels g JOIN items i ON i.id = g.item WHERE g.gold = ? ORDER BY i.key`,
      gold,
    )
    .map((label) => ({ ...label, votes: JSON.parse(label.votes) as Vote[] }))

export const goldLabels = (project: Project, gold: string) =>
  frozenItems(project, gold).filter((item): item is GoldLabel => item.verdict !== null)

const insertVersion = (project: Project, gold: GoldVersion) =>
  project.run(
    'INSERT OR IGNORE INTO golds (id, name, kind, created_at, guidelines) VALUES (@id, @name, @kind, @createdAt, @guidelines)',
    gold,
  ).changes

export function freezeGold(project: Project, typedName: string, scope: Scope) {
  const name = typedName.trim().normalize()
  if (name === '')
    throw new UserError('the gold version needs a name', '正解データの版に名前を付けてください')

  return project.transaction(() => {
    if (goldVersions(project).some((each) => each.name === name)) {
      throw new UserError(
        `a gold version called ${name} exists, and never changes; choose another name`,
        `${name} という版はすでにあり、変更できません。別の名前を付けてください`,
      )
    }
    const guidelines = project.value<string>(
      `SELECT json_group_array(id) FROM guidelines g WHERE EXISTS (
         SELECT 1 FROM answers a CROSS JOIN items i ON i.id = a.item WHERE a.guideline = g.id AND ${inScope(scope)})`,
      scopeParameters(project, scope),
    )!
    const gold = { id: randomUUID(), name, kind: scope.kind, createdAt: new Date().toISOString(), guidelines }
    insertVersion(project, gold)
    // The engine never learns from a test sample, so what it was not asked in time it can still be asked.
    for (const key of addedKeys(project, scope)) {
      const prediction = kindNamed(project, scope.kind).predictor?.(project)(key)
      if (prediction) fillPrediction(project, itemOf(project, { kind: scope.kind, key }), prediction)
    }
    project.run(
      `INSERT INTO gold_labels (gold, item, verdict, value, basis, votes)
       SELECT @gold, i.id, i.verdict, i.value, i.basis, i.votes FROM ${answeredIn(scope)}`,
      { ...scopeParameters(project, scope), gold: gold.id },
    )
    const frozen = describeGold(project, gold)
    if (frozen.items > 0) return frozen
    if (scope.sample === undefined)
      throw new UserError('no item has a label to freeze', '確定できるラベルがありません')
    const sample = findSample(project, scope.sample).name
    throw new UserError(
      `no item of the sample ${sample} has a label to freeze; --all freezes every answered item`,
      `サンプル ${sample} には確定できるラベルがありません。回答のある全項目を確定することもできます (--all)`,
    )
  })
}

/** Adds a version frozen in another copy, unless it is here already. Call inside a transaction. */
export function addGold(project: Project, gold: GoldVersion, labels: readonly FrozenItem[]): void {
  if (insertVersion(project, gold) === 0) return
  for (const { verdict, value, basis, votes, ...item } of labels) {
    const row = [gold.id, ensureItem(project, item).id, verdict, value, basis, JSON.stringify(votes)]
    project.run(
      `INSERT INTO gold_labels (gold, item, verdict, value, basis, votes)
       VALUES (?, ?, ?, ?, ?, ?)`,
      row,
    )
  }
}
