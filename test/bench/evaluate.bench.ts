// `instances evaluate` on many classes and on many texts, with a target domain and with one labelled file.

import { range } from '../../main/engine/collections'
import { seededRandom } from '../../main/engine/random'
import { mekikiJson } from '../support/cli'
import { toJsonLines } from '../support/scratch'
import { corpusInstances } from './classify-data'
import { type Bench, timeMekiki } from './measure'

/** Sentences of the corpus, each with two made-up keywords. Each is one of its class's five, seven times in ten. */
function withClasses(count: number, classes: number) {
  const random = seededRandom(1)
  const below = (limit: number) => Math.floor(random() * limit)
  const keyword = (label: number) =>
    `キー${(5 * (random() < 0.7 ? label : below(classes)) + below(5)).toString(26).replace(/\d/g, (digit) => 'qrstuvwxyz'[digit])}`
  return corpusInstances('texts', count).map(({ text }, at) => ({
    text: `${range(2)
      .map(() => keyword(at % classes))
      .join('と')}は${text}`,
    label: `c${at % classes}`,
  }))
}

function timeEvaluation({ scratch, report }: Bench, name: string, rows, hasTarget: boolean) {
  const project = scratch.path(`${name}-${hasTarget}.mekiki`)
  const random = seededRandom(2)
  const placed = rows.map((row, id) => ({ ...row, id, domain: hasTarget && random() < 0.2 ? 'b' : 'a' }))
  mekikiJson(['instances', 'add', project, scratch.write('rows.jsonl', toJsonLines(placed))])
  mekikiJson(['instances', 'lock', project])
  const marks = placed.filter(({ id, domain }) => domain === 'a' && id % 97 === 0).map(({ id }) => id)
  const training = new Set(mekikiJson(['instances', 'export', project, '--training']).map(({ id }) => id))
  const decisions = marks.filter((id) => training.has(id)).map((id) => ({ id, decision: 'misleading' }))
  mekikiJson(['instances', 'mark', project, scratch.write('marks.jsonl', toJsonLines(decisions))])
  report({
    work: `instances evaluate, ${name}, ${hasTarget ? 'with a labelled target' : 'one file with a held-out part'}`,
    mekiki: timeMekiki(['instances', 'evaluate', project]),
  })
}

export default function (bench: Bench) {
  for (const count of [1000, 10_000])
    timeEvaluation(bench, `150 classes, ${count} rows`, withClasses(count, 150), true)
  timeEvaluation(bench, '150 classes, 10000 rows', withClasses(10_000, 150), false)
  if (bench.full) timeEvaluation(bench, '100000 texts of 12 classes', corpusInstances('texts', 100_000), true)
}
