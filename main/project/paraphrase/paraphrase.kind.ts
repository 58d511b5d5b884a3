import { parseItemKey, patternKey } from '../../engine/paraphrase/items'
import { describeReason, type Verdict } from '../../engine/paraphrase/judge/verdict'
import type { Localized } from '../../engine/user-error'
import { candidateTally } from '../corpus/stored'
import type { Prediction } from '../log/items'
import type { ItemKind } from '../review/contract'
import { illustrate, type Illustration } from './illustration'
import { countUntouched, PARAPHRASE } from './labels'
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
export default {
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
