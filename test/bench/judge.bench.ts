import { groupBy, mean, range, sum } from '../../main/engine/collections'
import { quantile } from '../../main/engine/metrics/resampling'
import { scoresOf } from '../../main/engine/metrics/scores'
import { DefaultJudge } from '../../main/engine/paraphrase/judge/default-judge'
import { loadForms, shippedLexicon } from '../../main/formats/shipped-lexicon'
import { mekikiJson } from '../support/cli'
import { confusionOn, labelledTriples, pairsOf, QUEUES, simulateQueue } from '../support/lvc'
import { toJsonLines } from '../support/scratch'
import { serveProject } from '../support/server'
import { sharedFile } from '../support/shared-data'
import { type Bench, timeMekiki } from './measure'

/** The lexicon was written after reading the labels of this many first triples, so they are not scored. */
const TRIPLES_READ = 40
const STEP = 10
const BUDGETS = [100, 200, 300, 400]
const PAPER_CANDIDATES = 39_000
const KEY_PRESSES = 300

const itemsOf = (pairs) => pairs.map(({ n, c, v, form }) => ({ n, c, v, form }))

function reportQuality({ report }: Bench) {
  const judge = new DefaultJudge(shippedLexicon())
  const pairs = pairsOf(labelledTriples().slice(TRIPLES_READ))
  const { precision, recall, f } = scoresOf(confusionOn(judge, pairs))
  const scored = pairs.map((pair) => ({ score: judge.verdict(pair).score, actual: Number(pair.actual) }))
  const bins = [...groupBy(scored, ({ score }) => Math.floor(score * 10)).values()]
  const error =
    sum(bins.map((bin) => Math.abs(sum(bin.map(({ score, actual }) => score - actual))))) / pairs.length
  const brier = mean(scored.map(({ score, actual }) => (score - actual) ** 2))
  const figures = Object.entries({ precision, recall, F: f, 'calibration error': error, Brier: brier })
  report({
    work: `judge, shipped model, ${pairs.length} pairs`,
    note: figures.map(([name, value]) => `${name} ${value.toFixed(3)}`).join(', '),
  })
}

function reportQueues({ report, full }: Bench) {
  const plan = { steps: BUDGETS.at(-1) / STEP, step: STEP, seeds: full ? 10 : 2 }
  const ordered = simulateQueue(QUEUES.ordered, labelledTriples(), plan)
  const peers = { 'random pairs': QUEUES.random, "random candidates' best forms": QUEUES.randomCandidate }
  for (const [name, queue] of Object.entries(peers)) {
    const curve = simulateQueue(queue, labelledTriples(), plan)
    const notes = BUDGETS.map((budget) => {
      const f = curve[budget / STEP - 1]
      const needed = (ordered.findIndex((reached) => reached >= f) + 1) * STEP
      return `F ${f.toFixed(2)}: ${needed || 'never'} against ${budget}`
    })
    report({ work: `judgments that the ordered queue needs, against ${name}`, note: notes.join('; ') })
  }
}

function timeCommands({ report, scratch }: Bench) {
  const pairs = pairsOf(labelledTriples())
  for (const copies of [1, 100]) {
    const items = range(copies).flatMap(() => itemsOf(pairs))
    const file = scratch.write('items.jsonl', toJsonLines(items))
    report({ work: `judge, ${items.length} items`, mekiki: timeMekiki(['judge', file, '--json']) })
  }
  const project = scratch.path('study.mekiki')
  const answers = pairs.map(({ n, c, v, form, actual }) => ({
    n,
    c,
    v,
    form,
    verdict: actual ? 'yes' : 'no',
  }))
  const file = scratch.write('answers.jsonl', toJsonLines(answers))
  mekikiJson(['corpus', 'add', project, sharedFile('corpus/diet-2024-2025.txt.gz')])
  mekikiJson(['judgments', 'add', project, file, '--annotator', 'A'])
  const commands = {
    'judge --model rules': ['judge', file, '--project', project, '--model', 'rules'],
    'judge --model MOD.skew': ['judge', file, '--project', project, '--model', 'MOD.skew'],
    'compare-judges': ['compare-judges', project],
    'learning-curve': ['learning-curve', project],
    'sample draw': ['sample', 'draw', project, 'test'],
    queue: ['queue', project],
  }
  for (const [name, args] of Object.entries(commands)) {
    report({ work: `${name}, ${answers.length} judgments`, mekiki: timeMekiki(args) })
  }
}

/** As many candidates as the paper's, a few patterns having most of them, with `count` answers on the first. */
function paperSizedProject({ scratch }: Bench, count: number) {
  const { patterns, verbs } = shippedLexicon()
  const nouns = [...verbs]
    .filter(([noun, verb]) => noun.length === 2 && verb === `${noun}する`)
    .map(([noun]) => noun)
  const candidates = [...patterns.values()]
    .flatMap(({ c, v }, rank) =>
      nouns.slice(0, 8000 / (rank + 1) + 20).map((n, place) => ({ n, c, v, place })),
    )
    .sort((a, b) => a.place - b.place)
    .slice(0, PAPER_CANDIDATES)
  const project = scratch.path(`queue-${count}.mekiki`)
  const text = candidates.map(({ n, c, v }) => `市が${n}${c}${v}。\n`).join('')
  mekikiJson(['corpus', 'add', project, scratch.write('candidates.txt', text)])
  const answers = candidates
    .slice(0, count / loadForms().length + 1)
    .flatMap(({ n, c, v }) =>
      loadForms().map(({ form }, index) => ({ n, c, v, form, verdict: index ? 'no' : 'yes' })),
    )
  const file = scratch.write('answers.jsonl', toJsonLines(answers.slice(0, count)))
  mekikiJson(['judgments', 'add', project, file, '--annotator', 'A'])
  return project
}

async function timeLearningQueue(bench: Bench, count: number) {
  const server = await serveProject(paperSizedProject(bench, count))
  const seconds = []
  const timed = async (procedure, input) => {
    const start = performance.now()
    const { item } = await server.mutate(procedure, { queue: 'learn', ...input })
    seconds.push((performance.now() - start) / 1000)
    return item
  }
  try {
    let item = await timed('review.open', {})
    for (const _ of range(KEY_PRESSES)) {
      const verdict = item.hint.synonymous ? 'yes' : 'no'
      item = await timed('review.answer', { answers: [{ kind: item.kind, key: item.key, verdict }] })
    }
  } finally {
    await server.stop()
  }
  const [first, ...presses] = seconds
  presses.sort((a, b) => a - b)
  const ms = (value) => `${(value * 1000).toFixed(0)} ms`
  bench.report({
    work: `learning queue, answer to next item (95th percentile), ${count} judgments stored`,
    mekiki: { seconds: quantile(presses, 0.95) },
    note: `median ${ms(quantile(presses, 0.5))}, worst ${ms(presses.at(-1))}, first item after start ${ms(first)}`,
  })
}

export default async function run(bench: Bench) {
  reportQuality(bench)
  reportQueues(bench)
  timeCommands(bench)
  for (const count of bench.full ? [1000, 1_000_000] : [1000]) await timeLearningQueue(bench, count)
}
