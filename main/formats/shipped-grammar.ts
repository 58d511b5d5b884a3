import { readFileSync } from 'node:fs'
import { Grammar } from '../engine/paraphrase/rewriting/grammar'
import { packageFile } from './package-files'

const read = (name: string) => readFileSync(packageFile(`resources/lexicon/${name}`), 'utf8')

let grammar: Grammar | undefined

/** The word lists that rewriting needs, read once. */
export const shippedGrammar = () =>
  (grammar ??= new Grammar(read('valency.txt'), read('modifiers.txt') + '\n' + read('light-verbs.txt')))
