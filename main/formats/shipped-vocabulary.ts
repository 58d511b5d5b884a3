import { readFileSync } from 'node:fs'
import { Vocabulary } from '../engine/pairs/closeness/vocabulary'
import { WordVectors } from '../engine/pairs/closeness/word-vectors'
import { loadTokenizer } from './dictionary'
import { packageFile } from './package-files'

const LISTS = ['people-and-things.txt', 'actions-and-ideas.txt']

const read = (name: string) => readFileSync(packageFile(`resources/closeness/${name}`))

let vocabulary: Vocabulary | undefined

/** The word knowledge behind the closeness score, read once on each thread. */
export const shippedVocabulary = () =>
  (vocabulary ??= new Vocabulary(
    loadTokenizer(),
    new WordVectors(read('word-vectors.bin')),
    LISTS.map(read).join('\n'),
  ))
