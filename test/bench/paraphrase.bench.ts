import { readdirSync, readFileSync } from 'node:fs'
import { devNull } from 'node:os'
import { gunzipSync } from 'node:zlib'
import { mekikiJson } from '../support/cli'
import { linesOf, readMarked } from '../support/marked-sentences'
import { sharedFile } from '../support/shared-data'
import { type Bench, timeCommand, timeMekiki } from './measure'

function accuracyOn(cases: { text: string; accept: string[] }[]): string {
  const rows = mekikiJson(['paraphrase', '-'], cases.map(({ text }) => text).join('\n'))
  const right = cases.filter(({ accept }, index) => {
    const best = rows[index].rewrites[0]
    return best ? accept.includes(best.text) : accept.length === 0
  })
  return `best rewrite right, or none rightly offered: ${right.length} of ${cases.length}`
}

/** Every `step`th sentence of each corpus file. */
const sentences = (step: number) =>
  readdirSync(sharedFile('corpus'))
    .filter((file) => file.endsWith('.gz'))
    .flatMap((file) =>
      gunzipSync(readFileSync(sharedFile(`corpus/${file}`)))
        .toString()
        .trimEnd()
        .split('\n'),
    )
    .filter((_, index) => index % step === 0)

export default ({ scratch, full, report }: Bench) => {
  report({
    work: 'paraphrase, lvc/rewrites.jsonl',
    note: accuracyOn(linesOf(sharedFile('lvc/rewrites.jsonl')).map((line) => JSON.parse(line))),
  })
  report({
    work: 'paraphrase, held-out model-written sentences',
    note: accuracyOn(linesOf('test/bench/rewrites.txt').map(readMarked)),
  })
  const one = scratch.write('one.txt', '市は橋の点検を行った。\n')
  report({ work: 'paraphrase, one sentence from cold', mekiki: timeMekiki(['paraphrase', one, '--json']) })

  const lines = sentences(full ? 1 : 10)
  const file = scratch.write('many.txt', `${lines.join('\n')}\n`)
  report({
    work: `paraphrase, ${lines.length} sentences`,
    mekiki: timeMekiki(['paraphrase', file, '--json']),
    peer: { name: 'mecab, tokenizing only', ...timeCommand(['mecab', file, '-o', devNull]) },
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
