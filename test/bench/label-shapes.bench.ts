// `predict` and `suspects` on awkward shapes. With `--full`, each is run again at ten times the size.
import { appendFileSync } from 'node:fs'
import { range, sum } from '../../main/engine/collections'
import { seededRandom, standardNormal } from '../../main/engine/random'
import { corpusRuns, heavilyCopied, longDocuments } from './classify-data'
import { ours, timePredict, writeRows } from './label-commands'
import { type Bench, timeMekiki, timePython } from './measure'

const SHAPES = {
  'sentences in 120 classes': (scale: number) => corpusRuns(133 * scale),
  'documents of 100 sentences': (scale: number) => longDocuments(1000 * scale),
  'copies of 200 sentences': (scale: number) => heavilyCopied(20_000 * scale),
}

function timeShape(bench: Bench, shape: string, rows, hasPeer: boolean) {
  const name = `${rows.length.toLocaleString('en')} ${shape}`
  bench.report({
    work: `predict, from three quarters of ${name}`,
    ...timePredict(bench, rows, hasPeer ? 'svm' : undefined),
  })
  bench.report({
    work: `suspects, ${name}`,
    mekiki: ours(bench, ['suspects', writeRows(bench, 'all', rows)]).timing,
  })
}

const MILLION = 1_000_000

function timeProbabilities({ scratch, report }: Bench, millions: number) {
  const random = seededRandom(0)
  const lineOf = (id: number) => {
    const truth = id % 3
    const odds = range(3).map((k) => Math.exp(1.5 * standardNormal(random) + 3.75 * Number(k === truth)))
    const label = random() < 0.08 ? Math.floor(3 * random()) : truth
    return `${id},${label},${odds.map((each) => (each / sum(odds)).toFixed(6)).join(',')}\n`
  }
  const file = scratch.write('probabilities.csv', 'id,label,p_0,p_1,p_2\n')
  for (const part of range(millions))
    appendFileSync(
      file,
      range(MILLION)
        .map((at) => lineOf(part * MILLION + at))
        .join(''),
    )
  report({
    work: `suspects --probability-prefix, ${millions} million rows`,
    mekiki: timeMekiki(['suspects', file, '--probability-prefix', 'p_', '--json']),
    peer: timePython('pandas and cleanlab', 'label_issues.py', ['given', file]),
  })
}

export default function benchShapes(bench: Bench) {
  for (const scale of bench.full ? [1, 10] : [1]) {
    // The peer takes many minutes on the larger texts.
    for (const [shape, rowsAt] of Object.entries(SHAPES)) timeShape(bench, shape, rowsAt(scale), scale === 1)
    timeProbabilities(bench, scale)
  }
}
