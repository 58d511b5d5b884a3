// Every score of a project's pairs, ours and the user's, by pair and by system.
import { cached, lagging, type Project } from '../../../core/project'
import { getOrCreate, groupBy, mean, range } from '../../../engine/collections'
import {
  addCounts,
  emptyCounts,
  type ReferenceMetric,
  referenceScores,
} from '../../../engine/pairs/reference-metrics'
import { type Localized, UserError } from '../../../engine/user-error'
import { columnNamed, foldName, listSome } from '../../../formats/table/columns'
import type { JsonRecord } from '../../../formats/table/table'
import { scoreIn } from '../files'
import { IS_PUBLISHED, pairFiles, pairsRevision, scoreColumnsOf, systemsOf } from '../pairs'
import type { ScoreGroup } from './batches'
import { scoresOf } from './stored'

export type Score = { name: string; title: Localized } & (
  { group: ScoreGroup } | { group?: undefined; column: string }
)

const asWritten = (text: string) => ({ en: text, ja: text })

export const REFERENCE_SCORES: Score[] = ['chrF', 'BLEU', 'SARI'].map((title) => ({
  name: title.toLowerCase(),
  title: asWritten(title),
  group: 'reference',
}))
const CLOSENESS: Score = {
  name: 'closeness',
  title: { en: 'Closeness', ja: '意味の近さ' },
  group: 'closeness',
}

export const hasReferences = cached(
  (project) => project.get(`SELECT 1 FROM pairs WHERE refs NOTNULL AND ${IS_PUBLISHED}`) !== undefined,
  lagging(pairsRevision),
)

/** Those that some pair has. A column of the user's that is named like one of ours is `own-NAME`. */
export function availableScores(project: Project): Score[] {
  const ours = [...(hasReferences(project) ? REFERENCE_SCORES : []), CLOSENESS]
  const taken = new Set(['id', 'system', ...[...REFERENCE_SCORES, CLOSENESS].map(({ name }) => name)])
  const own = scoreColumnsOf(project).map((column) => {
    const name = taken.has(foldName(column)) ? `own-${column}` : column
    return { name, title: asWritten(name), column }
  })
  return [...ours, ...own]
}

export function scoreNamed(project: Project, typed: string): Score {
  const scores = availableScores(project)
  const names = scores.map(({ name }) => name)
  const found = scores[columnNamed(names, typed)]
  if (found) return found
  throw REFERENCE_SCORES.some(({ name }) => name === foldName(typed))
    ? new UserError(
        `${typed} needs references, and no pair has one`,
        `${typed} には参照文が必要ですが、参照文のあるペアがありません`,
      )
    : new UserError(
        `no score is called ${typed} (${listSome(names)})`,
        `${typed} というスコアはありません (${listSome(names)})`,
      )
}

export function checkSystem(project: Project, typed: string | undefined): string | undefined {
  const names = systemsOf(project).map(({ system }) => system)
  const found = typed === undefined ? undefined : names[columnNamed(names, typed)]
  if (typed === undefined || found !== undefined) return found
  throw new UserError(
    `no system is called ${typed} (${listSome(names)})`,
    `${typed} というシステムはありません (${listSome(names)})`,
  )
}

export const groupsOf = (scores: readonly Score[]) => [...new Set(scores.flatMap(({ group }) => group ?? []))]

const inOrder = <Row>(project: Project, columns: string) =>
  pairFiles(project).flatMap(({ id }) =>
    project.all<Row>(`SELECT ${columns} FROM pairs WHERE run = ? ORDER BY position`, id),
  )

/** In the order of `allPairs`. A pair's place here is its row. */
export const pairRows = cached(
  (project) => inOrder<{ key: string; system: string }>(project, 'key, system'),
  lagging(pairsRevision),
)

/** The rows of each of these keys. Identical outputs of several systems share one. */
export function rowsByKey(project: Project, keys: { has: (key: string) => boolean }): Map<string, number[]> {
  const rows = new Map<string, number[]>()
  pairRows(project).forEach(({ key }, row) => keys.has(key) && getOrCreate(rows, key, () => []).push(row))
  return rows
}

const columns = cached(() => new Map<string, Float64Array>(), lagging(pairsRevision))

/** By row; NaN where a pair lacks the score. */
export const valuesOf = (project: Project, score: Score) =>
  getOrCreate(columns(project), score.name, () => {
    const values = score.group
      ? scoresOf(project, score.group).flatMap((batch) => batch.values[score.name]!)
      : inOrder<{ extra: string | null }>(project, 'extra').map(({ extra }) =>
          scoreIn((JSON.parse(extra ?? '{}') as JsonRecord)[score.column]),
        )
    return Float64Array.from(values, (value) => value ?? Number.NaN)
  })

const orders = cached(() => new Map<string, number[]>(), lagging(pairsRevision))

/** The rows that have the score, lowest first. */
export const rowsByScore = (project: Project, score: Score): readonly number[] =>
  getOrCreate(orders(project), score.name, () => {
    const values = valuesOf(project, score)
    return range(values.length)
      .filter((row) => !Number.isNaN(values[row]))
      .sort((a, b) => values[a]! - values[b]!)
  })

const rowsBySystem = cached((project) => {
  const rows = pairRows(project)
  return groupBy(range(rows.length), (row) => rows[row]!.system)
}, lagging(pairsRevision))

/** chrF, BLEU and SARI are of the system's pairs taken together, and any other score is their mean. */
export function systemValues(project: Project, score: Score): Map<string, number> {
  if (score.group === 'reference') {
    const parts = groupBy(
      scoresOf(project, score.group).flatMap(({ counts }) => counts),
      ([system]) => system,
    )
    return new Map(
      Array.from(parts, ([system, own]) => {
        const total = own.reduce((sums, [, counts]) => addCounts(sums, counts), emptyCounts())
        return [system, referenceScores(total, 'system')[score.name as ReferenceMetric]]
      }),
    )
  }
  const values = valuesOf(project, score)
  const means = Array.from(rowsBySystem(project), ([system, rows]): [string, number] => [
    system,
    mean(rows.map((row) => values[row]!).filter((value) => !Number.isNaN(value))),
  ])
  return new Map(means.filter(([, value]) => !Number.isNaN(value)))
}

/** A row for each system. `values` are in the order of `scores`, and `unreferenced` pairs have no part in chrF, BLEU or SARI. */
export function systemTable(project: Project, scores: readonly Score[]) {
  const bySystem = scores.map((score) =>
    score.group === 'reference' && !hasReferences(project) ? undefined : systemValues(project, score),
  )
  const lacking = new Map(
    project
      .all<{ system: string; pairs: number }>(
        `SELECT system, count(*) AS pairs FROM pairs WHERE refs ISNULL AND ${IS_PUBLISHED} GROUP BY system`,
      )
      .map(({ system, pairs }) => [system, pairs]),
  )
  return systemsOf(project).map(({ system, pairs }) => ({
    system,
    pairs,
    unreferenced: lacking.get(system) ?? 0,
    values: bySystem.map((values) => values?.get(system) ?? null),
  }))
}
