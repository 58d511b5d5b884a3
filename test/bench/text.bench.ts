import { readdirSync, readFileSync } from 'node:fs'
import { gunzipSync } from 'node:zlib'
import { crossValidate } from '../../scripts/attachment/cross-validate'
import { readTreebank } from '../../scripts/attachment/treebank'
import { sharedFile } from '../support/shared-data'
import { type Bench, timeMekiki } from './measure'
import { timeMecab } from './mecab'

const TREEBANKS = ['gsd-dev', 'wikipedia-knp']

export default ({ scratch, full, report }: Bench) => {
  const lines = readdirSync(sharedFile('corpus'))
    .filter((file) => file.endsWith('.gz'))
    .flatMap((file) =>
      gunzipSync(readFileSync(sharedFile(`corpus/${file}`)))
        .toString()
        .trimEnd()
        .split('\n'),
    )
  for (const sample of [lines.slice(0, 1), full ? lines : lines.filter((_, index) => index % 4 === 0)]) {
    const file = scratch.write('sentences.txt', `${sample.join('\n')}\n`)
    const peer = timeMecab(file)
    for (const command of ['tokenize', 'triples']) {
      report({
        work: `${command} --json, ${sample.length} sentences`,
        mekiki: timeMekiki([command, file, '--json']),
        peer,
      })
    }
  }
  const scores = crossValidate(TREEBANKS.map((name) => readTreebank(sharedFile(`parse/${name}.jsonl`))))
  TREEBANKS.forEach((name, index) =>
    report({ work: `triples on ${name}, five-fold`, note: scores[index].toString() }),
  )
}
