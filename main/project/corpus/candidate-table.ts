import { groupBy } from '../../engine/collections'
import { normalizeVerb, normalizeWord, patternKey } from '../../engine/paraphrase/items'
import type { Project } from '../project'
import { type CountedCandidate, listCandidates } from './candidates'

export const CANDIDATE_ORDERS = ['count', 'finalCount', 'noun', 'pattern'] as const

export interface CandidateQuery {
  search?: string
  /** Count as the paper does. */
  sentenceFinal?: boolean
  minCount?: number
  sort?: (typeof CANDIDATE_ORDERS)[number]
  descending?: boolean
}

const SORT_KEYS = {
  count: (row) => row.count,
  finalCount: (row) => row.finalCount,
  noun: (row) => row.n,
  pattern: patternKey,
} satisfies Record<string, (row: CountedCandidate) => string | number>

/** Rows share few keys, so sorting the keys is much faster than comparing rows. */
function sortedBy(rows: CountedCandidate[], sort: keyof typeof SORT_KEYS, descending: boolean) {
  const groups = [...groupBy<CountedCandidate, string | number>(rows, SORT_KEYS[sort])]
  const sorted: CountedCandidate[] = []
  for (const [, group] of groups.sort(([a], [b]) => (a < b === descending ? 1 : -1))) {
    for (const row of group) sorted.push(row)
  }
  return sorted
}

/** The text as typed and, as candidates have one spelling for a verb, with its verb in that spelling. */
function spellingsOf(search: string): string[] {
  const text = normalizeWord(search)
  return [
    ...new Set([text, ...Array.from(text, (_, at) => text.slice(0, at) + normalizeVerb(text.slice(at)))]),
  ]
}

/** Most frequent first unless ordered otherwise, and among equals. */
export function selectCandidates(project: Project, query: CandidateQuery): CountedCandidate[] {
  const { search = '', sentenceFinal, minCount = 1, sort = 'count', descending = true } = query
  const all = listCandidates(project)
  const counted = sentenceFinal ? all.map((row) => ({ ...row, count: row.finalCount })) : all
  const spellings = spellingsOf(search)
  const isFound = (row: CountedCandidate) =>
    spellings.some((text) => (row.n + patternKey(row)).includes(text))
  const rows = counted.filter((row) => row.count >= Math.max(1, minCount) && (search === '' || isFound(row)))
  return sortedBy(rows, sort, descending)
}
