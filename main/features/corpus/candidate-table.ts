// The table of candidates. It works on places in the tally, and makes objects only of the rows that are shown.
import { cached, type Project } from '../../core/project'
import { groupBy, range } from '../../engine/collections'
import { normalizeVerb, normalizeWord } from '../../engine/paraphrase/items'
import type { PackedTally } from '../../formats/corpus/packed-tally'
import { candidateAt } from './candidates'
import { candidateTally } from './counts'

export const CANDIDATE_ORDERS = ['count', 'finalCount', 'noun', 'pattern'] as const

export interface CandidateQuery {
  search?: string
  /** Count as the paper does. */
  sentenceFinal?: boolean
  minCount?: number
  sort?: (typeof CANDIDATE_ORDERS)[number]
  descending?: boolean
  offset?: number
  limit?: number
}

const nounOf = (key: string) => key.slice(key.lastIndexOf('\t') + 1)
const patternOf = (key: string) => key.slice(0, key.lastIndexOf('\t'))

export function countPatterns({ keys }: PackedTally): number {
  const patterns = new Set<string>()
  for (const key of keys) patterns.add(patternOf(key))
  return patterns.size
}

/** Rows share few values, so sorting the values is much faster than comparing rows. */
function sortedBy(places: number[], valueAt: (place: number) => string | number, descending: boolean) {
  const sorted: number[] = []
  for (const [, group] of [...groupBy(places, valueAt)].sort(([a], [b]) => (a < b === descending ? 1 : -1))) {
    for (const place of group) sorted.push(place)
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

const wordings = cached(
  (project) => candidateTally(project).keys.map((key) => nounOf(key) + patternOf(key).replace('\t', '')),
  candidateTally,
)

function placesFound(project: Project, search: string): number[] {
  const all = range(candidateTally(project).keys.length)
  if (search === '') return all
  const [spellings, texts] = [spellingsOf(search), wordings(project)]
  return all.filter((place) => spellings.some((text) => texts[place]!.includes(text)))
}

/** Most frequent first unless ordered otherwise, and among equals. */
export function selectCandidates(project: Project, query: CandidateQuery) {
  const { search = '', minCount = 1, sort = 'count', descending = true, offset = 0, limit = Infinity } = query
  const tally = candidateTally(project)
  const counts = query.sentenceFinal ? tally.finalCounts : tally.counts
  const valueAt = {
    count: (place: number) => counts[place]!,
    finalCount: (place: number) => tally.finalCounts[place]!,
    noun: (place: number) => nounOf(tally.keys[place]!),
    pattern: (place: number) => patternOf(tally.keys[place]!),
  }[sort]
  const places = placesFound(project, search).filter((place) => counts[place]! >= Math.max(1, minCount))
  const isAsStored = sort === 'count' && descending && counts === tally.counts
  const page = (isAsStored ? places : sortedBy(places, valueAt, descending)).slice(offset, offset + limit)
  return { total: places.length, rows: page.map((place) => candidateAt(tally, place, counts)) }
}
