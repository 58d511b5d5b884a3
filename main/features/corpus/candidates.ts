import { cached, type Project } from '../../core/project'
import { getOrCreate, groupBy, range } from '../../engine/collections'
import { unpackSpan } from '../../engine/corpus/tally'
import { parsePhraseKey, type Phrase, phraseKey } from '../../engine/paraphrase/candidates'
import {
  type Candidate,
  candidateKey,
  type CountedCandidate,
  normalizeVerb,
  normalizeWord,
  parseCandidateKey,
} from '../../engine/paraphrase/items'
import type { PackedTally } from '../../formats/corpus/packing'
import { candidateTally, corpusRevision, phraseTally } from './counts'
import { readSentences, type StoredSentence } from './store/sentences'

export interface CorpusCandidate extends CountedCandidate {
  /** How often it is the sentence's last verb with n + c directly before, which is all the paper counts. */
  finalCount: number
}

/** A sentence as written. The phrase runs from `start` to `end`, in code points. */
export interface Example extends StoredSentence {
  start: number
  end: number
}

export function candidateAt(tally: PackedTally, place: number, counts = tally.counts): CorpusCandidate {
  const { n, c, v } = parseCandidateKey(tally.keys[place]!)
  return { n, c, v, count: counts[place]!, finalCount: tally.finalCounts[place]! }
}

/** Most frequent first, then by pattern and noun. */
export const listCandidates = cached((project): readonly CorpusCandidate[] => {
  const tally = candidateTally(project)
  return tally.keys.map((_, place) => candidateAt(tally, place))
}, candidateTally)

export function candidateCount(project: Project, candidate: Candidate): number {
  const tally = candidateTally(project)
  const place = tally.placeOf(candidateKey(candidate))
  return place === undefined ? 0 : tally.counts[place]!
}

function sampledSpans(tally: PackedTally, key: string, limit = Infinity) {
  const place = tally.placeOf(key)
  const spans = new Map<number, number>()
  if (place !== undefined)
    tally.forEachSample(place, (_, id, span) => spans.size < limit && spans.set(id, span))
  return spans
}

function readExamples(project: Project, samples: Map<number, number>[]): Example[][] {
  const sentences = readSentences(
    project,
    samples.flatMap((spans) => [...spans.keys()]),
  )
  return samples.map((spans) =>
    [...spans].flatMap(([id, span]) => {
      const sentence = sentences.get(id)
      return sentence ? { ...sentence, ...unpackSpan(span) } : []
    }),
  )
}

const storedKey = ({ verb, form }: Phrase) => phraseKey({ verb: normalizeVerb(verb), form })

/** A random sample in a fixed order. The span runs from n to the end of v, without its auxiliaries. */
export const candidateExamples = (project: Project, candidate: Candidate, limit = Infinity) =>
  readExamples(project, [sampledSpans(candidateTally(project), candidateKey(candidate), limit)])[0]!

/** A random sample in a fixed order. The span covers the adverb, the verb and the form's ending. */
export const phraseExamples = (project: Project, phrase: Phrase, limit = Infinity) =>
  readExamples(project, [sampledSpans(phraseTally(project), storedKey(phrase), limit)])[0]!

/** The examples of each. Sentences are stored in blocks, and this reads a block once for all of them. */
export function examplesOfAll(project: Project, wanted: readonly (Candidate | Phrase)[]): Example[][] {
  const [candidates, phrases] = [candidateTally(project), phraseTally(project)]
  return readExamples(
    project,
    wanted.map((each) =>
      'verb' in each ? sampledSpans(phrases, storedKey(each)) : sampledSpans(candidates, candidateKey(each)),
    ),
  )
}

const formsByVerb = cached((project) => {
  const verbs = new Map<string, Map<string, number>>()
  const { keys, counts } = phraseTally(project)
  keys.forEach((key, place) => {
    const { verb, form } = parsePhraseKey(key)
    getOrCreate(verbs, verb, () => new Map()).set(form, counts[place]!)
  })
  return verbs
}, corpusRevision)

/** The listed forms in which the corpus has a verb such as 影響する or 動く, with their counts. */
export const attestedForms = (project: Project, verb: string): ReadonlyMap<string, number> =>
  formsByVerb(project).get(normalizeVerb(verb)) ?? new Map()

// The table of candidates. It works on places in the tally, and makes objects only of the rows that are shown.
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
