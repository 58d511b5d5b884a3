import { createHash } from 'node:crypto'
import { getOrCreate } from '../../main/engine/collections'
import { mekikiJson } from '../support/cli'
import { scoreRealSentences } from '../support/lvc'
import { linesOf, readMarked } from '../support/marked-sentences'
import { sharedFile } from '../support/shared-data'
import { corpusLines, sharedLines } from './corpus-lines'
import { type Bench, timeMekiki } from './measure'
import { timeMecab } from './mecab'

function accuracyOn(cases: { text: string; accept: string[] }[]): string {
  const rows = mekikiJson(['paraphrase', '-'], cases.map(({ text }) => text).join('\n'))
  const right = cases.filter(({ accept }, index) => {
    const best = rows[index].rewrites[0]
    return best ? accept.includes(best.text) : accept.length === 0
  })
  return `best rewrite right, or none rightly offered: ${right.length} of ${cases.length}`
}

function heldOutTargets() {
  const files = new Map<string, string[]>()
  return linesOf('test/bench/held-out-rewrites.tsv').map((row) => {
    const [file, line, start, end, rewritable, digests] = row.split('\t')
    return {
      text: getOrCreate(files, file, () => sharedLines(`corpus/${file}.txt.gz`))[Number(line) - 1],
      span: [Number(start), Number(end)],
      isRewritable: rewritable === 'yes',
      accepts: (rewritten: string) =>
        digests.includes(createHash('sha256').update(rewritten).digest('hex').slice(0, 8)),
    }
  })
}

const describe = ({ precision, recall, sure, sureAndRight }: ReturnType<typeof scoreRealSentences>) =>
  `precision ${precision.toFixed(3)}, recall ${recall.toFixed(3)}, ${sureAndRight} of ${sure} sure ones right`

export default ({ scratch, full, report }: Bench) => {
  report({
    work: 'paraphrase, held-out corpus sentences',
    note: describe(scoreRealSentences(heldOutTargets())),
  })
  report({ work: 'paraphrase, lvc/sentences.jsonl', note: describe(scoreRealSentences()) })
  report({
    work: 'paraphrase, lvc/rewrites.jsonl',
    note: accuracyOn(linesOf(sharedFile('lvc/rewrites.jsonl')).map((line) => JSON.parse(line))),
  })
  report({
    work: 'paraphrase, plain model-written sentences',
    note: accuracyOn(linesOf('test/bench/rewrites.txt').map(readMarked)),
  })
  const one = scratch.write('one.txt', '市は橋の点検を行った。\n')
  report({ work: 'paraphrase, one sentence from cold', mekiki: timeMekiki(['paraphrase', one, '--json']) })

  const lines = corpusLines(full ? 1 : 10)
  const file = scratch.write('many.txt', `${lines.join('\n')}\n`)
  report({
    work: `paraphrase, ${lines.length} sentences`,
    mekiki: timeMekiki(['paraphrase', file, '--json']),
    peer: timeMecab(file),
    note: 'no peer rewrites these constructions',
  })

  const project = scratch.path('p.mekiki')
  mekikiJson(['corpus', 'add', project, file])
  report({
    work: 'paraphrase --project, one sentence',
    mekiki: timeMekiki(['paraphrase', one, '--project', project]),
  })
  report({
    work: `prh, project of ${lines.length} sentences`,
    mekiki: timeMekiki(['prh', project, scratch.path('prh.yml')]),
  })
}
