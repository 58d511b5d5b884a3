// `suspects` and `predict` on whole texts with known wrong labels, against cleanlab and scikit-learn.
import { readFileSync } from 'node:fs'
import { mean, range, sum } from '../../main/engine/collections'
import { averagePrecision, groupScores } from '../../main/engine/metrics/ranking'
import { seededRandom, standardNormal } from '../../main/engine/random'
import { toJsonLines } from '../support/scratch'
import { corpusFiles, sharedLines } from './corpus-lines'
import { type Bench, timeMekiki, timePython } from './measure'

const SETS = ['en-books-crowd', 'en-films-crowd', 'ja-cola-planted', 'ja-sentiment-planted', 'ja-sentiment-one-sided', 'ja-sentiment-skewed']

const linesOf = (path: string) => readFileSync(path, 'utf8').trim().split('\n').map((line) => JSON.parse(line))
const write = ({ scratch }: Bench, name: string, rows) =>
  scratch.write(`${name}.jsonl`, toJsonLines(rows.map(({ truth: _truth, ...row }) => row)))

function ours({ scratch }: Bench, args: string[]) {
  const timing = timeMekiki([...args, '--json'], scratch.path('ours.jsonl'))
  return { timing, rows: linesOf(scratch.path('ours.jsonl')) }
}

function theirs({ scratch }: Bench, name: string, args: string[]) {
  const timing = timePython(name, 'label_issues.py', args, scratch.path('theirs.jsonl'))
  return { timing, rows: timing && linesOf(scratch.path('theirs.jsonl')) }
}

function suspects(bench: Bench, set: string, rows) {
  const wrong = rows.map(({ label, truth }) => Number(label !== truth))
  const precisionOf = (scored) => averagePrecision(groupScores(Float64Array.from(scored, ({ score }) => score), wrong))
  const file = write(bench, 'labelled', rows)
  const [own, peer] = [ours(bench, ['suspects', file]), theirs(bench, 'cleanlab', ['suspects', file])]
  const withChances = peer.rows?.map(({ score: _score, ...chances }, at) => ({ ...chances, label: rows[at].label }))
  const given = withChances && ours(bench, ['suspects', write(bench, 'given', withChances), '--probability-prefix', 'p_'])
  const precisions = [own, given, peer].map((result) => (result?.rows ? precisionOf(result.rows) : NaN))
  const flagged = wrong.filter((_, at) => own.rows[at].score > 0.5)
  bench.report({
    work: `suspects, ${set}`,
    mekiki: own.timing,
    peer: peer.timing,
    note: `${precisionsText(precisions)}; ${sum(flagged)} of ${flagged.length} over .5 are among the ${sum(wrong)} wrong`,
  })
  return precisions
}

const precisionsText = (precisions: number[]) => {
  const [own, given, peer] = precisions.map((precision) => precision.toFixed(3))
  return `average precision ${own}, given cleanlab's probabilities ${given}, cleanlab ${peer}`
}

/** Learns from the labels as they came, and is scored against the truth of every fourth row. */
function predict(bench: Bench, work: string, rows, peerWork = 'predict') {
  const held = rows.filter((_, at) => at % 4 === 0)
  const source = write(bench, 'source', rows.filter((_, at) => at % 4 !== 0))
  const target = write(bench, 'target', held)
  const own = ours(bench, ['predict', '--source', source, '--target', target])
  const peer = theirs(bench, 'scikit-learn', [peerWork, source, target])
  const [right, peerRight] = [own, peer].map((result) => mean(held.map(({ truth }, at) => Number(result.rows?.[at].label === truth))))
  const note = `accuracy ${right.toFixed(3)}, scikit-learn ${peerRight.toFixed(3)}`
  bench.report({ work: `predict, ${work}`, mekiki: own.timing, peer: peer.timing, note })
}

/** Each class is a run of sentences from one place in the corpus. Three quarters of them make 12,000. */
function manyClasses() {
  return corpusFiles().flatMap((file) => {
    const lines = sharedLines(`corpus/${file}`)
    return range(10).flatMap((part) => {
      const [start, label] = [Math.floor((part * lines.length) / 10), `${file} ${part}`]
      return lines.slice(start, start + 133).map((text) => ({ text, label, truth: label }))
    })
  })
}

function millionRows(bench: Bench) {
  const random = seededRandom(0)
  const lines = range(1_000_000).map((id) => {
    const truth = id % 3
    const odds = range(3).map((k) => Math.exp(1.5 * standardNormal(random) + 3.75 * Number(k === truth)))
    const label = random() < 0.08 ? Math.floor(3 * random()) : truth
    return [id, label, ...odds.map((each) => (each / sum(odds)).toFixed(6))].join(',')
  })
  const file = bench.scratch.write('million.csv', `id,label,p_0,p_1,p_2\n${lines.join('\n')}\n`)
  bench.report({
    work: 'suspects --probability-prefix, 1,000,000 rows',
    mekiki: timeMekiki(['suspects', file, '--probability-prefix', 'p_', '--json']),
    peer: timePython('pandas and cleanlab', 'label_issues.py', ['given', file]),
  })
}

export default function benchLabels(bench: Bench) {
  const sets = SETS.map((set) => [set, sharedLines(`labels/${set}.jsonl.gz`).map((line) => JSON.parse(line))] as const)
  const precisions = sets.map(([set, rows]) => suspects(bench, set, rows))
  const means = range(3).map((at) => mean(precisions.map((each) => each[at])))
  bench.report({ work: 'suspects, mean of the six', note: precisionsText(means) })
  for (const [set, rows] of sets) predict(bench, set, rows)
  predict(bench, '120 classes, 12,000 sentences', manyClasses(), 'svm')
  millionRows(bench)
}
