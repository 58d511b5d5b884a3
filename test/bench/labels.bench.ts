// `suspects` and `predict` on whole texts with known wrong labels, against cleanlab and scikit-learn.
import { mean, range, sum } from '../../main/engine/collections'
import { averagePrecision, groupScores } from '../../main/engine/metrics/ranking'
import { sharedLines } from './corpus-lines'
import { accuraciesText, ours, theirs, timePredict, writeRows } from './label-commands'
import type { Bench } from './measure'

const SETS = [
  'en-books-crowd',
  'en-films-crowd',
  'ja-cola-planted',
  'ja-sentiment-planted',
  'ja-sentiment-one-sided',
  'ja-sentiment-skewed',
]

function suspects(bench: Bench, set: string, rows) {
  const wrong = rows.map(({ label, truth }) => Number(label !== truth))
  const precisionOf = (scored) =>
    averagePrecision(
      groupScores(
        Float64Array.from(scored, ({ score }) => score),
        wrong,
      ),
    )
  const file = writeRows(bench, 'labelled', rows)
  const [own, peer] = [ours(bench, ['suspects', file]), theirs(bench, 'cleanlab', ['suspects', file])]
  const withChances = peer.rows?.map(({ score: _score, ...chances }, at) => ({
    ...chances,
    label: rows[at].label,
  }))
  const given =
    withChances &&
    ours(bench, ['suspects', writeRows(bench, 'given', withChances), '--probability-prefix', 'p_'])
  const precisions = [own, given, peer].map((result) => (result?.rows ? precisionOf(result.rows) : NaN))
  const flaggedIn = ({ rows: scored }) => {
    const flagged = wrong.filter((_, at) => scored[at].score > 0.5)
    return `${sum(flagged)} of ${flagged.length}`
  }
  const expected = sum(own.rows.map(({ score }) => score))
  const reseeded = [1, 2, 3].map((seed) => ours(bench, ['suspects', file, '--seed', String(seed)]))
  const flags =
    [own, ...reseeded].map(flaggedIn).join(', ') + (given ? `, and given ${flaggedIn(given)}` : '')
  bench.report({
    work: `suspects, ${set}`,
    mekiki: own.timing,
    peer: peer.timing,
    note: `${precisionsText(precisions)}; ${sum(wrong)} are wrong, and ${expected.toFixed(0)} expected; wrong among those over .5, by seed: ${flags}`,
  })
  return precisions
}

const precisionsText = (precisions: number[]) => {
  const [own, given, peer] = precisions.map((precision) => precision.toFixed(3))
  return `average precision ${own}, given cleanlab's probabilities ${given}, cleanlab ${peer}`
}

/** With `--full`, each quarter of the rows is scored in turn. */
function predict(bench: Bench, set: string, rows) {
  const runs = range(bench.full ? 4 : 1).map((first) => timePredict(bench, rows, 'predict', first))
  const accuracies = meansOf(runs.map((run) => run.accuracies))
  bench.report({ work: `predict, ${set}`, ...runs[0], note: accuraciesText(accuracies) })
  return accuracies
}

const meansOf = (lists: number[][]) => lists[0].map((_, at) => mean(lists.map((list) => list[at])))

export default function benchLabels(bench: Bench) {
  const sets = SETS.map(
    (set) => [set, sharedLines(`labels/${set}.jsonl.gz`).map((line) => JSON.parse(line))] as const,
  )
  const precisions = sets.map(([set, rows]) => suspects(bench, set, rows))
  bench.report({ work: 'suspects, mean of the six', note: precisionsText(meansOf(precisions)) })
  const accuracies = sets.map(([set, rows]) => predict(bench, set, rows))
  bench.report({ work: 'predict, mean of the six', note: accuraciesText(meansOf(accuracies)) })
}
