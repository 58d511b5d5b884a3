import { readdirSync, readFileSync } from 'node:fs'
import { patternKey } from '../engine/paraphrase/items'
import type { Lexicon } from '../engine/paraphrase/lexicon/lexicon'
import { applyNounCorrections, parseClasses, parsePatterns } from '../engine/paraphrase/lexicon/parse'
import { packageFile } from './package-files'

const FOLDER = 'resources/lexicon'

const read = (path: string) => readFileSync(packageFile(path), 'utf8')

function readLexicon(): Lexicon {
  const verbs = new Map<string, string>(JSON.parse(read('out/resources/action-nouns.json')))
  applyNounCorrections(verbs, read(`${FOLDER}/noun-corrections.txt`))
  const patterns = readdirSync(packageFile(`${FOLDER}/patterns`))
    .filter((file) => file.endsWith('.txt'))
    .sort()
    .flatMap((file) => parsePatterns(read(`${FOLDER}/patterns/${file}`)))
  return {
    patterns: new Map(patterns.map((pattern) => [patternKey(pattern), pattern])),
    verbs,
    classes: parseClasses(read(`${FOLDER}/noun-classes.txt`)),
  }
}

let lexicon: Lexicon | undefined

/** The lexicon that ships with Mekiki, read once. */
export const shippedLexicon = () => (lexicon ??= readLexicon())
