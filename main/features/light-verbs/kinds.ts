import type { Prediction } from '../../core/log/items'
import type { ItemKind } from '../../core/review/kinds'
import {
  type Candidate,
  candidateKey,
  parseCandidateKey,
  parseItemKey,
  patternKey,
} from '../../engine/paraphrase/items'
import { describeReason, type Verdict } from '../../engine/paraphrase/judge/verdict'
import type { Localized } from '../../engine/user-error'
import { candidateTally } from '../corpus/counts'
import { illustrate, type Illustration } from './illustration'
import { CANDIDATE, countUntouched, PARAPHRASE } from './labels'
import { projectJudge } from './model'

export interface ParaphraseHint {
  synonymous: boolean
  score: number
  why: Localized
}

export const predictionOf = ({ synonymous, score }: Verdict): Prediction => ({
  verdict: synonymous ? 'yes' : 'no',
  score,
})

/** Whether ⟨n,c,v⟩ can mean v(n) in one form. */
export const paraphraseKind = {
  name: PARAPHRASE,
  title: { en: 'Paraphrases', ja: '言い換え' },
  verdicts: ['yes', 'no', 'unsure'],
  groupOf: (key) => patternKey(parseItemKey(key)),
  unitOf: (key) => key.slice(0, key.lastIndexOf('\t')),
  fields: (_project, key) => ({ ...parseItemKey(key) }),
  textFields: [],
  keyTerms: (search) => /^(.+?)(から|[がをにでとへ])(.+)$/.exec(search)?.slice(1),
  unjudged(project) {
    const count = countUntouched(project, candidateTally(project).keys)
    return { count, what: { en: 'candidates', ja: '候補' } }
  },
  card(project, key) {
    const item = parseItemKey(key)
    const content = illustrate(project, item)
    const verdict = projectJudge(project).verdict(item)
    const [shown] = content.examples
    return {
      content,
      context: shown && {
        sentence: shown.text,
        start: shown.start,
        end: shown.end,
        source: shown.source,
        line: shown.line,
      },
      prediction: predictionOf(verdict),
      hint: { synonymous: verdict.synonymous, score: verdict.score, why: describeReason(verdict.reason) },
    }
  },
} satisfies ItemKind<Illustration, ParaphraseHint>

/** That no form fits ⟨n,c,v⟩, for one of the paper's two reasons. `has-form` lets an adjudicator deny it. */
export const candidateKind = {
  name: CANDIDATE,
  title: { en: 'Candidates with no form', ja: '言い換えのない候補' },
  verdicts: ['no-form', 'no-verb', 'has-form', 'unsure'],
  groupOf: (key) => patternKey(parseCandidateKey(key)),
  unitOf: (key) => key,
  fields: (_project, key) => ({ ...parseCandidateKey(key) }),
  textFields: [],
  card: (_project, key) => ({ content: parseCandidateKey(key), context: null, prediction: null, hint: null }),
} satisfies ItemKind<Candidate, never>

export interface RewrittenSentence {
  sentence: string
  rewritten: string
}

/** The key is the paraphrase item's, a tab, and the two sentences as JSON, which holds no tab. */
function sentencesOf(key: string): RewrittenSentence {
  const [sentence, rewritten] = JSON.parse(key.slice(key.lastIndexOf('\t') + 1)) as [string, string]
  return { sentence, rewritten }
}

/** That one sentence was rewritten badly. A kind of its own, so that it never counts against the form. */
export const rewriteKind = {
  name: 'rewrite',
  title: { en: 'Badly rewritten sentences', ja: '書き換えの不備' },
  verdicts: ['bad', 'good', 'unsure'],
  groupOf: (key) => patternKey(parseItemKey(key)),
  unitOf: (key) => candidateKey(parseItemKey(key)),
  fields: (_project, key) => ({ ...parseItemKey(key), ...sentencesOf(key) }),
  textFields: ['sentence', 'rewritten'],
  card: (_project, key) => ({ content: sentencesOf(key), context: null, prediction: null, hint: null }),
} satisfies ItemKind<RewrittenSentence, never>
