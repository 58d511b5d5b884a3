import { crossValidate } from '../../scripts/attachment/cross-validate'
import { readTreebank } from '../../scripts/attachment/treebank'
import { sharedFile } from '../support/shared-data'
import { corpusLines } from './corpus-lines'
import { type Bench, timeMekiki } from './measure'
import { timeMecab } from './mecab'

const TREEBANKS = ['gsd-dev', 'wikipedia-knp']

export default ({ scratch, full, report }: Bench) => {
  const lines = corpusLines(full ? 1 : 4)
  for (const sample of [lines.slice(0, 1), lines]) {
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
