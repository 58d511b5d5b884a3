import { compareText, getOrCreate } from '../../engine/collections'
import { SAMPLE_STRIDE, type Tally, unpackSpan } from '../../engine/corpus/tally'
import { parsePhraseKey, type Phrase, phraseKey } from '../../engine/paraphrase/candidates'
import { type Candidate, candidateKey, normalizeVerb, parseCandidateKey } from '../../engine/paraphrase/items'
import { cached, type Project } from '../project'
import { readSentences, type StoredSentence } from './sentences'
import { candidateTally, corpusVersion, phraseTally } from './stored'

export interface CountedCandidate extends Candidate {
  count: number
  /** How often it is the sentence's last verb with n + c directly before, which is all the paper counts. */
  finalCount: number
}

/** A sentence as written. The phrase runs from `start` to `end`, in code points. */
export interface Example extends StoredSentence {
  start: number
  end: number
}

/** Most frequent first, then by pattern and noun. */
export const listCandidates: (project: Project) => readonly CountedCandidate[] = cached(
  (project) =>
    [...candidateTally(project).entries]
      .sort((a, b) => b[1].count - a[1].count || compareText(a[0], b[0]))
      .map(([key, { count, finalCount }]) => ({ ...parseCandidateKey(key), count, finalCount })),
  corpusVersion,
)

export const candidateCount = (project: Project, candidate: Candidate): number =>
  candidateTally(project).entries.get(candidateKey(candidate))?.count ?? 0

function examplesIn(project: Project, tally: Tally, key: string, limit: number): Example[] {
  const samples = tally.entries.get(key)?.samples.slice(0, limit * SAMPLE_STRIDE) ?? []
  const ids = samples.filter((_, at) => at % SAMPLE_STRIDE === 1)
  const sentences = readSentences(project, ids)
  return ids.flatMap((id, index) => {
    const sentence = sentences.get(id)
    return sentence ? { ...sentence, ...unpackSpan(samples[index * SAMPLE_STRIDE + 2]!) } : []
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
  for (const [key, { count }] of phraseTally(project).entries) {
    const { verb, form } = parsePhraseKey(key)
    getOrCreate(verbs, verb, () => new Map()).set(form, count)
  }
  return verbs
}, corpusVersion)

/** The listed forms in which the corpus has a verb such as 影響する or 動く, with their counts. */
export const attestedForms = (project: Project, verb: string): ReadonlyMap<string, number> =>
  formsByVerb(project).get(normalizeVerb(verb)) ?? new Map()
