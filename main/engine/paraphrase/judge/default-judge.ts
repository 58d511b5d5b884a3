import { type Candidate, type ParaphraseItem, patternKey } from '../items'
import { type Lexicon, verbOf } from '../lexicon/lexicon'
import { LexiconIndex } from './lexicon-index'
import type { Judge, Verdict } from './verdict'

const VOICES = ['する', 'させる', 'される']

export class DefaultJudge implements Judge {
  private readonly index: LexiconIndex

  constructor(readonly lexicon: Lexicon) {
    this.index = new LexiconIndex(lexicon)
  }

  verdict({ form, ...candidate }: ParaphraseItem): Verdict {
    const pattern = this.lexicon.patterns.get(patternKey(candidate))
    if (!verbOf(this.lexicon, candidate.n))
      return { form, score: 0.01, synonymous: false, reason: { kind: 'no-verb' } }
    if (!pattern) return { form, score: 0.02, synonymous: false, reason: { kind: 'unknown-pattern' } }
    const { reading, reason } = this.index.entryOf(pattern, candidate.n)
    const rank = reading.forms.indexOf(form)
    const score = rank >= 0 ? 0.9 - rank * 0.05 : reading.arguable.includes(form) ? 0.4 : 0.02
    return { form, score, synonymous: score > 0.5, reason }
  }

  verdicts(candidate: Candidate): Verdict[] {
    const pattern = this.lexicon.patterns.get(patternKey(candidate))
    const reading = pattern && this.index.entryOf(pattern, candidate.n).reading
    const forms = new Set([...(reading?.forms ?? []), ...(reading?.arguable ?? []), ...VOICES])
    return [...forms].map((form) => this.verdict({ ...candidate, form })).sort((a, b) => b.score - a.score)
  }
}
