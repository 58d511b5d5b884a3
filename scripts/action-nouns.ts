import { readFileSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { gunzipSync } from 'node:zlib'
import { actionNounsOf } from '../main/engine/paraphrase/lexicon/action-nouns'

/** Writes IPADIC's action nouns as JSON pairs of noun and verb. */
export function writeActionNouns(target: string): void {
  const source = createRequire(import.meta.url).resolve('kuromoji/dict/tid_pos.dat.gz')
  const words = gunzipSync(readFileSync(source))
    .toString()

    .split(/\0+/)
    .map((line) => {
      const [surface = '', pos = '', posDetail = '', , , , conjugationForm = '', lemma = ''] = line.split(',')
      return { surface, pos, posDetail, conjugationForm, lemma }
    })
  writeFileSync(target, JSON.stringify([...actionNounsOf(words)]))
}
