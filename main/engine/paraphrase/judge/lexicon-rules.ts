import type { Lexicon } from '../lexicon/lexicon'
import { patternKey } from '../items'
import { type Answer, type Answers, ANY_FORM } from './labels'
import { LexiconIndex } from './lexicon-index'
import { RuleJudge } from './paper-rules'

/** The paper's rules where there are no judgments: the lexicon's classed and listed nouns stand in for them. */
export function rulesFromLexicon(lexicon: Lexicon): RuleJudge {
  const index = new LexiconIndex(lexicon)
  const classed = [...lexicon.classes.values()].flat()
  const answersFor = (forms: readonly string[]): Answers =>
    new Map<string, Answer>(forms.length > 0 ? forms.map((form) => [form, 'yes']) : [[ANY_FORM, 'no-form']])
  return new RuleJudge(lexicon, {
    answersOf: ({ c, v }) => {
      const rules = lexicon.patterns.get(patternKey({ c, v }))?.rules
      const nouns = new Set(rules && [...classed, ...rules.flatMap((rule) => rule.nouns)])
      return [...nouns].map((n) => [n, answersFor(index.entryOf({ n, c, v }).reading.forms)])
    },
  })
}
