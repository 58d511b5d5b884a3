import { readFileSync } from 'node:fs'
import { mean } from '../../main/engine/collections'
import { groupScores, rocAuc } from '../../main/engine/metrics/ranking'
import { seededRandom, shuffled } from '../../main/engine/random'
import { readTable } from '../../main/formats/table/read-table'
import { recordOf } from '../../main/formats/table/table'
import { writeTable } from '../../main/formats/table/write-table'
import { generatedTable } from '../support/generated-table'
import { hasSharedData, sharedFile } from '../support/shared-data'
import { type Bench, timeMekiki, timePython } from './measure'

const PEER = 'pandas + CategoricalNB'
const REAL_TABLES = [
  ['car.data', 'unacc'],
  ['adult.data.gz', '>50K'],
  ['mushroom.arff', 'p'],
  ['soybean.arff', 'frog-eye-leaf-spot'],
]

const ratio = ([training, label, positive, scored]) => [
  'ratio',
  training,
  '--label',
  label,
  '--positive',
  positive,
  '--score',
  scored,
  '--json',
]
const linesOf = (file) =>
  readFileSync(file, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))

function speed({ scratch, report }: Bench, rows: number, { columns = 20, numeric = false } = {}) {
  const [training, scored] = [1, 2].map((seed) =>
    scratch.write(`${seed}.csv`, generatedTable({ rows, columns, seed, numeric })),
  )
  const task = [training, 'class', 'yes', scored] as const
  report({
    work: `ratio, ${rows.toLocaleString('en')} × ${columns.toLocaleString('en')} ${numeric ? 'numbers' : 'categories'} learned and as many scored`,
    mekiki: timeMekiki(ratio(task)),
    peer: timePython(PEER, 'categorical_nb.py', numeric ? [...task, '16'] : [...task]),
  })
}

/** Learns from two thirds of a table and scores the rest. The peer takes each number as a category. */
async function quality({ scratch, report }: Bench, name: string, positive: string) {
  const { columns, rows } = await readTable(sharedFile(`tables/${name}`))
  const records = shuffled(rows, seededRandom(0)).map((row) => recordOf(columns, row))
  const tested = records.splice(0, Math.floor(records.length / 3))
  // Names, as a header of bare numbers could be a row of data.
  const named = (record) => Object.fromEntries(columns.map((column) => [`c ${column}`, record[column]]))
  await writeTable(scratch.path('train.csv'), records.map(named))
  await writeTable(scratch.path('test.csv'), tested.map(named))
  const task = [scratch.path('train.csv'), `c ${columns.at(-1)}`, positive, scratch.path('test.csv')] as const
  const labels = tested.map((record) => Number(record[columns.at(-1)] === positive))
  const output = scratch.path('scores.jsonl')
  const auc = () =>
    rocAuc(
      groupScores(
        Float64Array.from(linesOf(output), (row) => row.log_ratio),
        labels,
      ),
    ).toFixed(4)
  const mekiki = timeMekiki(ratio(task), output)
  const ours = auc()
  const peer = timePython(PEER, 'categorical_nb.py', [...task], output)
  report({ work: `ratio, ${name}`, mekiki, peer, note: `AUC ${ours}${peer ? `, naive Bayes ${auc()}` : ''}` })
}

function study({ scratch, report }: Bench) {
  const mekiki = timeMekiki(['ratio-study', '--auto', '--json'], scratch.path('study.jsonl'))
  const rows = linesOf(scratch.path('study.jsonl'))
  const fromPaper = rows.filter(({ paper }) => paper !== null).map(({ auc, paper }) => Math.abs(auc - paper))
  const isAlike = (a, b) => ['experiment', 'bins', 'balance', 'sigma'].every((key) => a[key] === b[key])
  const behind = rows
    .filter(({ estimator }) => estimator === 'auto')
    .map((auto) => Math.max(...rows.filter((row) => isAlike(row, auto)).map(({ auc }) => auc)) - auto.auc)
  const figures = (gaps) => `at most ${Math.max(...gaps).toFixed(4)}, mean ${mean(gaps).toFixed(4)}`
  report({
    work: 'ratio-study',
    mekiki,
    note: `AUC off the paper: ${figures(fromPaper)}; default behind the best: ${figures(behind)}`,
  })
}

export default async (bench: Bench) => {
  for (const rows of bench.full ? [1000, 100_000, 1_000_000] : [1000, 100_000]) speed(bench, rows)
  if (bench.full) speed(bench, 1_000_000, { numeric: true })
  for (const rows of bench.full ? [2000, 20_000] : [2000]) speed(bench, rows, { columns: 2000 })
  if (hasSharedData) for (const [name, positive] of REAL_TABLES) await quality(bench, name, positive)
  study(bench)
}
