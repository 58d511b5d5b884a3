import { readFileSync } from 'node:fs'
import { firstIndex } from '../engine/collections'
import { DefaultJudge } from '../engine/paraphrase/judge/default-judge'
import { parseUses, pooled, type UsesOf } from '../engine/paraphrase/lexicon/usage'
import { Grammar } from '../engine/paraphrase/rewriting/grammar'
import { Paraphraser, type Resources } from '../engine/paraphrase/rewriting/paraphraser'
import type { Weights } from '../engine/paraphrase/rewriting/score'
import { loadParser } from './dictionary'
import { packageFile } from './package-files'
import { shippedLexicon } from './shipped-lexicon'

const read = (name: string) => readFileSync(packageFile(`resources/lexicon/${name}`), 'utf8')

const [TAB, NEWLINE] = [9, 10]

/** Looks a word up in a file of sorted lines, by bisection, so that a start pays nothing for the file's size. */
function usageFile(name: string): UsesOf {
  const bytes = readFileSync(packageFile(`resources/lexicon/usage/${name}.tsv`))
  const lineStart = (at: number) => bytes.lastIndexOf(NEWLINE, Math.max(0, at - 1)) + 1
  const wordAt = (start: number) => bytes.toString('utf8', start, bytes.indexOf(TAB, start))
  return (word) => {
    const start = lineStart(firstIndex(bytes.length - 1, (at) => wordAt(lineStart(at)) >= word))
    return parseUses(
      wordAt(start) === word ? bytes.toString('utf8', start, bytes.indexOf(NEWLINE, start)) : '',
    )
  }
}

let shippedUses: UsesOf | undefined

/** The word lists that rewriting needs, with the shipped corpus counts and a project's. */
export function grammarWith(ownUses?: UsesOf): Grammar {
  shippedUses ??= pooled(usageFile('verbs'), usageFile('nouns'))
  const lists = `${read('modifiers.txt')}\n${read('light-verbs.txt')}`
  return new Grammar(read('valency.txt'), lists, shippedUses, ownUses)
}

export const WEIGHTS_FILE = 'resources/models/rewrites.json'

function readWeights(): Weights {
  const { weights } = JSON.parse(readFileSync(packageFile(WEIGHTS_FILE), 'utf8')) as {
    weights: [trait: string, weight: number][]
  }
  return new Map(weights)
}

let grammar: Grammar | undefined
let weights: Weights | undefined

/** What rewriting needs, with a project's lexicon or the shipped one. */
export const rewritingResources = (lexicon = shippedLexicon()): Resources => ({
  parser: loadParser(),
  grammar: (grammar ??= grammarWith()),
  lexicon,
  weights: (weights ??= readWeights()),
})

let paraphraser: Paraphraser | undefined

/** Uses only what ships with Mekiki. */
export const shippedParaphraser = () =>
  (paraphraser ??= new Paraphraser(rewritingResources(), new DefaultJudge(shippedLexicon())))
