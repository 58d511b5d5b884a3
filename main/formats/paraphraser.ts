import { readFileSync } from 'node:fs'
import { DefaultJudge } from '../engine/paraphrase/judge/default-judge'
import { Grammar } from '../engine/paraphrase/rewriting/grammar'
import { Paraphraser, type Resources } from '../engine/paraphrase/rewriting/paraphraser'
import { loadParser } from './dictionary'
import { packageFile } from './package-files'
import { shippedLexicon } from './shipped-lexicon'

const read = (name: string) => readFileSync(packageFile(`resources/lexicon/${name}`), 'utf8')

let grammar: Grammar | undefined

/** The word lists that rewriting needs, read once. */
export const shippedGrammar = () =>
  (grammar ??= new Grammar(read('valency.txt'), read('modifiers.txt') + '\n' + read('light-verbs.txt')))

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
