import { readFileSync } from 'node:fs'
import { PAPER_METHODS } from '../../main/engine/classify/methods'
import { groupBy, mean } from '../../main/engine/collections'
import { averagePrecision, groupScores } from '../../main/engine/metrics/ranking'
import { toJsonLines } from '../support/scratch'
import { corpusInstances, readSenses, withChangedLabels } from './classify-data'
import { type Bench, timeMekiki, timePython } from './measure'

const SETS = ['ja-aozora', 'ja-keyaki', 'en-noad']
const TEN_METHODS = ['--method', ...PAPER_METHODS]

/** Times a command with `--json`, and reads what it printed. */
function run({ scratch }: Bench, args: string[]) {
  const output = scratch.path('output.jsonl')
  const timing = timeMekiki([...args, '--json'], output)
  const rows = readFileSync(output, 'utf8').trim().split('\n')
  return { timing, rows: rows.map((line) => JSON.parse(line)) }
}

const write = ({ scratch }: Bench, name: string, instances: object[]) =>
  scratch.write(`${name}.jsonl`, toJsonLines(instances))

/** The feature values were chosen on the first, third, fifth… word of each set. */
function halvesOf(instances) {
  const words = [...new Set<string>(instances.map(({ word }) => word))].sort()
  return [0, 1].map((half) => instances.filter(({ word }) => words.indexOf(word) % 2 === half))
}

const halvesText = ([tuned, other]: number[]) =>
  `${((tuned + other) / 2).toFixed(3)} (development words ${tuned.toFixed(3)}, the others ${other.toFixed(3)})`

function accuracy(bench: Bench, set: string) {
  const results = halvesOf(readSenses(set)).map(
    (half) => run(bench, ['compare', write(bench, 'half', half), '--method', 'default', 'Base-S']).rows[0],
  )
  const of = (method: string) => halvesText(results.map(({ methods }) => methods[method].accuracy))
  bench.report({ work: `accuracy, ${set}`, note: `default ${of('default')}; Base-S ${of('Base-S')}` })
}

function precisionOf(instances, scores: Map<string, number>) {
  const byWord = [...groupBy(instances, ({ word }) => word).values()]
  const precisionIn = (rows) =>
    averagePrecision(
      groupScores(
        Float64Array.from(rows, ({ id }) => scores.get(id)),
        rows.map(({ isChanged }) => Number(isChanged)),
      ),
    )
  return mean(byWord.map(precisionIn))
}

function suspects(bench: Bench, set: string) {
  const seeds = bench.full ? [0, 1, 2, 3, 4] : [0]
  const runs = seeds.map((seed) => {
    const instances = withChangedLabels(readSenses(set), seed)
    const { timing, rows } = run(bench, ['suspects', write(bench, 'changed', instances)])
    const scores = new Map<string, number>(rows.map(({ id, score }) => [id, score]))
    return { timing, precisions: halvesOf(instances).map((half) => precisionOf(half, scores)) }
  })
  const precisions = [0, 1].map((half) => mean(runs.map((result) => result.precisions[half])))
  bench.report({
    work: `suspects, ${set}`,
    mekiki: runs.at(-1).timing,
    peer: set.startsWith('ja')
      ? timePython('MeCab and cleanlab', 'classify.py', ['suspects', bench.scratch.path('changed.jsonl')])
      : undefined,
    note: `average precision at 10% changed labels ${halvesText(precisions)}`,
  })
}

function againstScikit(bench: Bench, name: string, instances) {
  const file = write(bench, 'all', instances)
  const domains = ['literary', 'period']
  const [source, target] = domains.map((domain) =>
    write(
      bench,
      domain,
      instances.filter((instance) => instance.domain === domain),
    ),
  )
  const sides = ['--source', source, '--target', target]
  const peer = (args: string[]) => timePython('MeCab and scikit-learn', 'classify.py', args)
  bench.report({ work: `predict, ${name}`, mekiki: run(bench, ['predict', ...sides]).timing })
  bench.report({
    work: `compare, ten methods, ${name}`,
    mekiki: run(bench, ['compare', file, ...TEN_METHODS]).timing,
    peer: peer(['compare', file]),
  })
  bench.report({
    work: `misleading --method Base-S, ${name}`,
    mekiki: run(bench, ['misleading', ...sides, '--method', 'Base-S']).timing,
    peer: peer(['misleading', file, ...domains]),
  })
  if (bench.full)
    bench.report({ work: `misleading, ${name}`, mekiki: run(bench, ['misleading', ...sides]).timing })
}

function atScale(bench: Bench, kind: 'texts' | 'spans') {
  const instances = corpusInstances(kind, 105_000)
  const held = instances.slice(100_000)
  const [source, target] = [write(bench, 'source', instances.slice(0, 100_000)), write(bench, 'target', held)]
  for (const method of ['default', 'Ours-L-S', 'Mtd-L-S', 'Ours-G-M']) {
    const { timing, rows } = run(bench, [
      'predict',
      '--source',
      source,
      '--target',
      target,
      '--method',
      method,
    ])
    const right = mean(rows.map(({ label }, at) => Number(label === held[at].label)))
    bench.report({
      work: `predict --method ${method}, 100,000 ${kind}`,
      mekiki: timing,
      note: `accuracy ${right.toFixed(3)}`,
    })
  }
  bench.report({ work: `suspects, 100,000 ${kind}`, mekiki: run(bench, ['suspects', source]).timing })
}

export default function benchClassify(bench: Bench) {
  for (const set of SETS) accuracy(bench, set)
  for (const set of SETS) suspects(bench, set)
  const aozora = readSenses('ja-aozora')
  againstScikit(
    bench,
    'one word',
    aozora.filter(({ word }) => word === '上'),
  )
  if (!bench.full) return
  againstScikit(bench, 'ja-aozora', aozora)
  atScale(bench, 'texts')
  atScale(bench, 'spans')
}
