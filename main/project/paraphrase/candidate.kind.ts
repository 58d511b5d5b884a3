import { type Candidate, parseCandidateKey, patternKey } from '../../engine/paraphrase/items'
import type { ItemKind } from '../review/contract'
import { CANDIDATE } from './labels'

/** That no form fits ⟨n,c,v⟩, for one of the paper's two reasons. `has-form` lets an adjudicator deny it. */
export default {
  name: CANDIDATE,
  title: { en: 'Candidates with no form', ja: '言い換えのない候補' },
  verdicts: ['no-form', 'no-verb', 'has-form', 'unsure'],
  groupOf: (key) => patternKey(parseCandidateKey(key)),
  unitOf: (key) => key,
  fields: (_project, key) => ({ ...parseCandidateKey(key) }),
  textFields: [],
  card: (_project, key) => ({ content: parseCandidateKey(key), context: null, prediction: null, hint: null }),
} satisfies ItemKind<Candidate, never>
