import { readFileSync } from 'node:fs'
import { mean, range } from '../../main/engine/collections'
import { spearman } from '../../main/engine/metrics/correlation'
import { closeness, referenceMetrics } from '../../main/library'
import { toJsonLines } from '../support/scratch'
import { corpusLines, sharedLines } from './corpus-lines'
import { type Bench, timeMekiki, timePython } from './measure'

const PAIRS = 100_000

const rowsOf = (lines: string[]) => lines.map((line) => JSON.parse(line))
const rowsIn = (file: string) => rowsOf(readFileSync(file, 'utf8').trim().split('\n'))

/** No two texts are the same, so neither side gains by a cache. Each shares a part with its source. */
function manyPairs() {
  const lines = corpusLines(3).map((line) => Array.from(line))
  const spliced = (source: string[], other: string[], share: number) =>
    [...source.slice(0, source.length * share), ...other.slice(other.length * share)].join('')
  return range(PAIRS).map((id) => ({
    id,
    system: `system ${id % 2}`,
    source: lines[3 * id].join(''),
    candidate: spliced(lines[3 * id], lines[3 * id + 1], 0.7),
    reference: spliced(lines[3 * id], lines[3 * id + 2], 0.5),
  }))
}

function agreementWithPeople(pairs) {
  const people = pairs.map(({ score }) => score)
  const chrf = referenceMetrics(pairs.map((pair) => ({ ...pair, references: [pair.source] }))).pairs
  const rho = (scores: number[]) => spearman(scores, people).toFixed(3)
  const ours = pairs.map(({ source, candidate }) => closeness(source, candidate))
  return `Spearman ${rho(ours)} on ${pairs.length} pairs; chrF against the source ${rho(chrf.map((each) => each.chrf))}`
}

export default ({ scratch, report }: Bench) => {
  const jsts = rowsOf(sharedLines('pairs/jsts.jsonl.gz'))
  const jades = rowsOf(sharedLines('pairs/jades.jsonl.gz')).map((pair) => ({
    ...pair,
    score: mean(pair.ratings.filter(({ question }) => question === 'meaning').map(({ answer }) => answer)),
  }))
  const rated = {
    'JSTS, the half used in development': jsts.filter((_, row) => row % 2 === 0),
    'JSTS, the other half': jsts.filter((_, row) => row % 2 === 1),
    JADES: jades,
    ...Object.fromEntries(
      ['BART', 'EditNTS', 'Reference'].map((name) => [
        `JADES, ${name}`,
        jades.filter(({ system }) => system === name),
      ]),
    ),
  }
  for (const [name, pairs] of Object.entries(rated))
    report({ work: `closeness on ${name}`, note: agreementWithPeople(pairs) })

  const pairs = manyPairs()
  const [file, project] = [scratch.write('pairs.jsonl', toJsonLines(pairs)), scratch.path('pairs.mekiki')]
  const [ours, theirs] = [scratch.path('ours.jsonl'), scratch.path('theirs.jsonl')]
  report({ work: `pairs add, ${PAIRS} pairs`, mekiki: timeMekiki(['pairs', 'add', project, file]) })
  const mekiki = timeMekiki(['pairs', 'metrics', project, '--json'], ours)
  const peer = timePython("sacreBLEU's chrF alone", 'chrf.py', [file], theirs, 'sacrebleu')
  const chrfIn = (output: string) =>
    rowsIn(output)
      .map(({ chrf }) => chrf.toFixed(4))
      .join(', ')
  report({
    work: `pairs metrics, ${PAIRS} pairs`,
    mekiki,
    peer,
    note: `chrF ${chrfIn(ours)}${peer ? `; theirs ${chrfIn(theirs)}` : ''}`,
  })
  const one = scratch.write('one.jsonl', toJsonLines(pairs.slice(0, 1)))
  report({ work: 'pairs score, 1 pair', mekiki: timeMekiki(['pairs', 'score', one, '--json']) })
  report({ work: `pairs score, ${PAIRS} pairs`, mekiki: timeMekiki(['pairs', 'score', file, '--json']) })

  const answers = pairs
    .filter(({ id }) => id % 50 === 0)
    .map(({ id }) => ({ id, question: 'same', answer: id % 3 === 0 ? 'no' : 'yes', annotator: 'A' }))
  timeMekiki(['pairs', 'answer', project, scratch.write('answers.jsonl', toJsonLines(answers))])
  for (const [command, ...options] of [
    ['sample'],
    ['threshold', '--at', '0.7'],
    ['keep', scratch.path('kept.csv'), '--at', '0.7'],
    ['correlate'],
  ])
    report({
      work: `pairs ${command}, ${PAIRS} pairs`,
      mekiki: timeMekiki(['pairs', command, project, ...options]),
    })
}
