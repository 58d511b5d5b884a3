// `instances evaluate` on many classes and on many texts, with a target domain and with one labelled file.

import { mean, range } from '../../main/engine/collections'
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

const SEEDS = 20

/** Gives 600 texts random labels, flips those of the first 60 suspects, and counts the gains found. */
function countFalseGains({ scratch, report }: Bench) {
  const texts = corpusInstances('texts', 600)
  const runs = range(SEEDS).map((seed) => {
    const [project, random] = [scratch.path(`noise-${seed}.mekiki`), seededRandom(seed)]
    const rows = texts.map(({ text }, id) => ({ id, text, label: random() < 0.5 ? 'heads' : 'tails' }))
    const file = scratch.write('noise.jsonl', toJsonLines(rows))
    mekikiJson(['instances', 'add', project, file])
    const suspects = mekikiJson(['suspects', file]).sort((a, b) => b.score - a.score)
    const marks = suspects
      .slice(0, 60)
      .map(({ id }) => ({ id, decision: 'relabel', label: rows[id].label === 'heads' ? 'tails' : 'heads' }))
    mekikiJson(['instances', 'mark', project, '-'], toJsonLines(marks))
    return mekikiJson(['instances', 'evaluate', project])[0].systems
  })
  for (const name of ['cleaned', 'hindsight']) {
    const scores = runs.map((systems) => systems.find(({ system }) => system === name))
    const points = 100 * mean(scores.map(({ accuracy }, at) => accuracy - runs[at][0].accuracy))
    const counted = (verdict) => scores.filter(({ change }) => change?.verdict === verdict).length
    report({
      work: `cleaning random labels, ${name}`,
      note: `${points.toFixed(1)} points; of ${SEEDS} runs, ${counted('gain')} gains, ${counted('loss')} losses, ${counted(undefined)} unknown`,
    })
  }
}

export default function (bench: Bench) {
  for (const count of [1000, 10_000])
    timeEvaluation(bench, `150 classes, ${count} rows`, withClasses(count, 150), true)
  timeEvaluation(bench, '150 classes, 10000 rows', withClasses(10_000, 150), false)
  timeEvaluation(bench, '10000 texts of 12 classes', corpusInstances('texts', 10_000), true)
  if (!bench.full) return
  countFalseGains(bench)
  timeEvaluation(bench, '100000 texts of 12 classes', corpusInstances('texts', 100_000), true)
  timeEvaluation(bench, '150 classes, 100000 rows', withClasses(100_000, 150), true)
}
