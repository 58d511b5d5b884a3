import { type Candidate, normalizeCandidate } from './items'
import { isCandidate, type Lexicon } from './lexicon/lexicon'

/** The candidate that a parsed triple is, in its one spelling; undefined if it is none. */
export function candidateOf(lexicon: Lexicon, triple: Candidate): Candidate | undefined {
  const candidate = normalizeCandidate(triple)
  return isCandidate(lexicon, candidate) ? candidate : undefined
}

/** ⟨v(n), f⟩: a verb in its dictionary form, and a form written as an ending on する. */
export interface Phrase {
  verb: string
  form: string
}

export const phraseKey = ({ verb, form }: Phrase) => `${verb}\t${form}`

export function parsePhraseKey(key: string): Phrase {
  const [verb = '', form = ''] = key.split('\t')
  return { verb, form }
}
