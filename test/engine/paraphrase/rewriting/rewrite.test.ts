import { describe, expect, test } from 'vitest'
import { isCandidate, verbOf } from '../../../../main/engine/paraphrase/lexicon/lexicon'
import { findConstructions } from '../../../../main/engine/paraphrase/rewriting/constructions'
import { applyEdits } from '../../../../main/engine/paraphrase/rewriting/edits'
import { waysToRewrite } from '../../../../main/engine/paraphrase/rewriting/rewrite'
import { rewritingResources } from '../../../../main/formats/paraphraser'
import { linesOf, readMarked } from '../../../support/marked-sentences'

const { parser, grammar, lexicon } = rewritingResources()

// The form is given, so these cases do not depend on the judge.
function rewrite(text, form) {
  const constructions = findConstructions(parser.parse(text), (triple) =>
    isCandidate(lexicon, triple) ? verbOf(lexicon, triple.n) : undefined,
  )
  const ways = waysToRewrite(constructions.at(-1), grammar)(form)
  return typeof ways === 'string' ? ways : applyEdits(text, ways[0].edits).text
}

const casesIn = (name) =>
  linesOf(new URL(`cases/${name}.txt`, import.meta.url)).map((line) => line.split(' '))

describe.each(['compounds', 'endings', 'modifiers', 'voice'])('%s', (name) => {
  test.each(casesIn(name))('%s %s', (form, marked) => {
    const { text, accept } = readMarked(marked)
    expect(rewrite(text, form)).toBe(accept[0])
  })
})

test.each(casesIn('obstacles'))('%s does not fit %s: %s', (form, text, obstacle) => {
  expect(rewrite(text, form)).toBe(obstacle)
})
