// Reads a project's pairs.

import { cached, lagging, type Project } from '../../core/project'
import { remembered } from '../../core/remembered'
import { listRuns, runsRevision } from '../../core/runs'
import { compareText, groupBy, sum } from '../../engine/collections'
import type { Pair } from '../../formats/pairs/read-pairs'
import type { JsonRecord } from '../../formats/table/table'
import { sourceOfKey } from './keys'

export const PAIRS_RUN = 'pairs'

export interface StoredPair extends Pair {
  key: string
}

export interface PairFile {
  name: string
  /** Left out where it would tell of another computer. */
  paths?: string[]
}

export interface PairCounts {
  /** By system. */
  systems: [system: string, pairs: number][]
  /** The file's own columns of numbers. They are in each pair's `extra`. */
  scoreColumns: string[]
}

/** Oldest first. */
export const pairFiles = (project: Project) => listRuns<PairFile, PairCounts>(project, PAIRS_RUN).reverse()

export const pairsRevision = (project: Project) => runsRevision(project, PAIRS_RUN)

/** SQL on `pairs`: it is not a row of a file that is still being added, or that was removed. */
export const IS_PUBLISHED = `+run IN (SELECT id FROM runs WHERE kind = '${PAIRS_RUN}' AND published)`

type PairRow = Omit<StoredPair, 'references' | 'extra'> & { refs: string | null; extra: string | null }

const SELECT_PAIRS = 'SELECT key, name AS id, system, source, candidate, context, refs, extra FROM pairs'

const toPair = ({ key, id, system, source, candidate, context, refs, extra }: PairRow): StoredPair => ({
  key,
  id,
  system,
  source,
  candidate,
  context,
  references: refs === null ? [] : (JSON.parse(refs) as string[]),
  extra: extra === null ? null : (JSON.parse(extra) as JsonRecord),
})

/** In the file's order. */
export const pairsOfFile = (project: Project, run: number) =>
  project.all<PairRow>(`${SELECT_PAIRS} WHERE run = ? ORDER BY position`, run).map(toPair)

/** In the order in which they were added. */
export const allPairs = (project: Project) => pairFiles(project).flatMap(({ id }) => pairsOfFile(project, id))

/** One for each system that wrote this candidate. */
export const pairsWithKey = (project: Project, key: string) =>
  project
    .all<PairRow>(`${SELECT_PAIRS} WHERE key = ? AND ${IS_PUBLISHED} ORDER BY run, position`, key)
    .map(toPair)

export const hasPair = (project: Project, key: string) =>
  project.get(`SELECT 1 FROM pairs WHERE key = ? AND ${IS_PUBLISHED}`, key) !== undefined

export type PairName = Pick<StoredPair, 'key' | 'id' | 'system'>

/** Every pair without its texts, in the order of the keys, so that a source's are together. */
export const pairNames = cached(
  (project) =>
    project
      .all<PairName>(`SELECT key, name AS id, system FROM pairs WHERE ${IS_PUBLISHED}`)
      .sort((a, b) => compareText(a.key, b.key)),
  pairsRevision,
)

/** In the order in which they were added. */
export function systemsOf(project: Project): { system: string; pairs: number }[] {
  const counts = groupBy(
    pairFiles(project).flatMap(({ result }) => result.systems),
    ([system]) => system,
  )
  return Array.from(counts, ([system, own]) => ({ system, pairs: sum(own.map(([, pairs]) => pairs)) }))
}

export const scoreColumnsOf = (project: Project) => [
  ...new Set(pairFiles(project).flatMap(({ result }) => result.scoreColumns)),
]

const KEYS_AT_ONCE = 500

/** The keys of each source's distinct candidates, from this source on. It reads a page at a time, so that stopping is cheap. */
export function* keysBySource(project: Project, from = ''): Generator<string[]> {
  const sql = `SELECT DISTINCT key FROM pairs WHERE key > ? AND ${IS_PUBLISHED} ORDER BY key LIMIT ${KEYS_AT_ONCE}`
  let open: string[] = []
  for (let page; (page = project.all<{ key: string }>(sql, open.at(-1) ?? from)).length > 0;) {
    for (const { key } of page) {
      if (open.length > 0 && sourceOfKey(key) !== sourceOfKey(open[0]!)) {
        yield open
        open = []
      }
      open.push(key)
    }
  }
  if (open.length > 0) yield open
}

/** How much there is to judge: identical outputs count once. */
export const pairTotals = cached(
  (project) =>
    remembered(project, 'pair-totals', pairsRevision(project), () =>
      project.get<{ sources: number; outputs: number; comparisons: number }>(
        `SELECT count(*) AS sources, total(outputs) AS outputs, total(outputs * (outputs - 1) / 2) AS comparisons
       FROM (SELECT count(*) AS outputs FROM (SELECT DISTINCT key FROM pairs WHERE ${IS_PUBLISHED})
             GROUP BY substr(key, 1, instr(key, '.')))`,
      )!,
    ),
  lagging(pairsRevision),
)
