import { cached, type Project } from '../../core/project'
import { getOrCreate } from '../../engine/collections'
import { unpackSpan } from '../../engine/corpus/tally'
import { parsePhraseKey, type Phrase, phraseKey } from '../../engine/paraphrase/candidates'
import {
  type Candidate,
  candidateKey,
  type CountedCandidate,
  normalizeVerb,
  parseCandidateKey,
} from '../../engine/paraphrase/items'
import type { PackedTally } from '../../formats/corpus/packed-tally'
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

function examplesIn(project: Project, tally: PackedTally, key: string, limit: number): Example[] {
  const place = tally.placeOf(key)
  const spans = new Map<number, number>()
  if (place !== undefined)
    tally.forEachSample(place, (_, id, span) => spans.size < limit && spans.set(id, span))
  const sentences = readSentences(project, spans.keys())
  return [...spans].flatMap(([id, span]) => {
    const sentence = sentences.get(id)
    return sentence ? { ...sentence, ...unpackSpan(span) } : []
  })
}

/** A random sample in a fixed order. The span runs from n to the end of v, without its auxiliaries. */
export const candidateExamples = (project: Project, candidate: Candidate, limit = Infinity) =>
  examplesIn(project, candidateTally(project), candidateKey(candidate), limit)

/** A random sample in a fixed order. The span covers the adverb, the verb and the form's ending. */
export const phraseExamples = (project: Project, { verb, form }: Phrase, limit = Infinity) =>
  examplesIn(project, phraseTally(project), phraseKey({ verb: normalizeVerb(verb), form }), limit)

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
