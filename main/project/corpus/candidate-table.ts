import { compareText } from '../../engine/collections'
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

const ASCENDING = {
  count: (a, b) => a.count - b.count,
  finalCount: (a, b) => a.finalCount - b.finalCount,
  noun: (a, b) => compareText(a.n, b.n),
  pattern: (a, b) => compareText(a.c, b.c) || compareText(a.v, b.v),
} satisfies Record<string, (a: CountedCandidate, b: CountedCandidate) => number>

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
  const compare = ASCENDING[sort]
  return counted
    .filter((row) => row.count >= Math.max(1, minCount) && (search === '' || isFound(row)))
    .sort((a, b) => (descending ? compare(b, a) : compare(a, b)))
}
