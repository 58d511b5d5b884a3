// Frozen, named sets of labels.
import { compareText, getOrCreate, groupBy, sum } from '../engine/collections'
import { type Answer, BASES, type Basis, type Vote } from '../engine/log/derive'
import { UserError } from '../engine/user-error'
import { type Cell, insertRows } from './columns'
import { shortText } from './inputs'
import { ensureItem, type Item } from './log/items'
import type { Project } from './project'
import { declaredQuestions, versionsNamed } from './questions/history'
import { type Average, AVERAGES, type GoldBasis, goldLabelOf, hasOwnGoldRule } from './review/gold-label'
import { kindNamed } from './review/kinds'
import { chosenKind, inScope, type KindChoice, type Scope, scopeParameters, typedName } from './review/scope'

/** The labels of one kind. Several questions that are frozen together give one each, with one name and time. */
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
  basis: GoldBasis | null
  votes: Vote[]
}

export type GoldLabel = FrozenItem & Answer

export const answeredIn = (scope: Scope) => `items i WHERE ${inScope(scope)} AND i.votes NOTNULL`

function tally(rows: { basis: string | null; count: number }[]) {
  const countOf = (basis: string | null) => sum(rows.map((row) => (row.basis === basis ? row.count : 0)))
  const bases = Object.fromEntries(BASES.map((basis) => [basis, countOf(basis)])) as Record<Basis, number>
  const averaged = sum(AVERAGES.map(countOf))
  return {
    items: sum(Object.values(bases)) + averaged,
    ...bases,
    ...(averaged > 0 && { averaged }),
    leftOut: countOf(null),
  }
}

/** Each answered item with the label that a question's own rule gives it. Rulings take the place of the votes. */
export function labelledByRule(project: Project, scope: Scope, average: Average) {
  const { question } = kindNamed(project, scope.kind)
  const known = new Map<string, ReturnType<typeof goldLabelOf>>()
  const labelFor = (json: string) =>
    getOrCreate(known, json, () => goldLabelOf(question, JSON.parse(json) as Vote[], average))
  return project
    .all<{ item: number; votes: string; rulings: string }>(
      `SELECT i.id AS item, i.votes, (SELECT json_group_array(json_array(a.annotator, a.verdict, a.value))
         FROM answers a WHERE a.item = i.id AND a.adjudicates AND NOT a.conflict) AS rulings FROM ${answeredIn(scope)}`,
      scopeParameters(project, scope),
    )
    .map(({ item, votes, rulings }) => {
      const isRuled = rulings !== '[]'
      const { verdict = null, value = null, basis = null } = labelFor(isRuled ? rulings : votes) ?? {}
      return { item, votes, verdict, value, basis: basis && (isRuled ? 'adjudicated' : basis) }
    })
}

function countByBasis(project: Project, scope: Scope): Parameters<typeof tally>[0] {
  if (!hasOwnGoldRule(kindNamed(project, scope.kind).question))
    return project.all(
      `SELECT basis, count(*) AS count FROM ${answeredIn(scope)} GROUP BY 1`,
      scopeParameters(project, scope),
    )
  const bases = groupBy(labelledByRule(project, scope, 'mean'), ({ basis }) => basis)
  return Array.from(bases, ([basis, { length }]) => ({ basis, count: length }))
}

/** What freezing these now would hold. */
export const previewGold = (project: Project, scopes: Scope | Scope[]) =>
  tally([scopes].flat().flatMap((scope) => countByBasis(project, scope)))

/** Newest first, so that a version which a merge brings late does not become the default. Those of one freeze are in the order of the questions. */
export function goldVersions(project: Project): GoldVersion[] {
  const place = ({ kind }: GoldVersion) => declaredQuestions(project).findIndex((each) => each.kind === kind)
  return project
    .all<GoldVersion>(
      'SELECT id, name, kind, created_at AS createdAt, guidelines FROM golds ORDER BY rowid DESC',
    )
    .sort((a, b) => compareText(b.createdAt, a.createdAt) || place(a) - place(b))
}

export const tallyFrozen = (project: Project, golds: readonly { id: string }[]) =>
  tally(
    golds.flatMap(({ id }) =>
      project.all('SELECT basis, count(*) AS count FROM gold_labels WHERE gold = ? GROUP BY 1', id),
    ),
  )

export const describeGold = (project: Project, { guidelines: _guidelines, ...gold }: GoldVersion) => ({
  ...gold,
  ...tallyFrozen(project, [gold]),
})

export const goldField = shortText.optional().describe('the gold version (default: the newest)')

const isFrozenWith = (a: GoldVersion, b: GoldVersion) => a.name === b.name && a.createdAt === b.createdAt

/** All that one freeze holds, in the order of the questions. */
export const frozenWith = (project: Project, gold: GoldVersion) =>
  goldVersions(project).filter((each) => isFrozenWith(each, gold))

/** By name or id; without either, the newest. Of several questions that were frozen together, the chosen one or else the first. */
export function findGold(
  project: Project,
  nameOrId?: string,
  { kind, question = kind }: KindChoice = {},
): GoldVersion {
  if (question === undefined) return findFreeze(project, nameOrId)
  // A name means whichever version of the question was frozen.
  const wanted = [
    chosenKind(project, { question }),
    ...versionsNamed(declaredQuestions(project), question).map((each) => each.kind),
  ]
  const newest = goldVersions(project).find((each) => wanted.includes(each.kind))
  const together = frozenWith(project, findFreeze(project, nameOrId ?? newest?.id))
  const [gold] = wanted.flatMap((name) => together.filter((each) => each.kind === name))
  if (gold) return gold
  const [name, held] = [together[0]!.name, together.map((each) => typedName(project, each.kind)).join(', ')]
  throw new UserError(
    `the gold version ${name} does not hold ${question} (${held})`,
    `正解データ ${name} に ${question} は入っていません (${held})`,
  )
}

function findFreeze(project: Project, nameOrId?: string): GoldVersion {
  const versions = goldVersions(project)
  const found = versions.filter(({ id, name }) => nameOrId === id || nameOrId?.normalize() === name)
  if (found.some((each) => !isFrozenWith(each, found[0]!))) {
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
  const names = [...new Set(versions.map(({ name }) => name))].join(', ')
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

/** Each row is a version's id, an item's id, and its verdict, value, basis and votes. Call inside a transaction. */
export const addLabels = (project: Project, rows: readonly Cell[][]) =>
  insertRows(project, 'gold_labels (gold, item, verdict, value, basis, votes)', rows)

/** Adds a version, unless it is here already. Call inside a transaction. */
export function addGold(project: Project, gold: GoldVersion, labels: readonly FrozenItem[]): void {
  const { changes } = project.run(
    'INSERT OR IGNORE INTO golds (id, name, kind, created_at, guidelines) VALUES (@id, @name, @kind, @createdAt, @guidelines)',
    gold,
  )
  if (changes === 0) return
  addLabels(
    project,
    labels.map(({ verdict, value, basis, votes, ...item }) => [
      gold.id,
      ensureItem(project, item).id,
      verdict,
      value,
      basis,
      JSON.stringify(votes),
    ]),
  )
}
