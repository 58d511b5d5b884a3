import { DefaultJudge } from '../engine/paraphrase/judge/default-judge'
import { Paraphraser, type Resources } from '../engine/paraphrase/rewriting/paraphraser'
import { loadParser } from './dictionary'
import { shippedGrammar } from './shipped-grammar'
import { shippedLexicon } from './shipped-lexicon'

/** What rewriting needs, with a project's lexicon or the shipped one. */
export const rewritingResources = (lexicon = shippedLexicon()): Resources => ({
  parser: loadParser(),
  grammar: shippedGrammar(),
  lexicon,
})

let paraphraser: Paraphraser | undefined

/** Uses only what ships with Mekiki. */
export const shippedParaphraser = () =>
  (paraphraser ??= new Paraphraser(rewritingResources(), new DefaultJudge(shippedLexicon())))
