import { describeTerms, rankingExplainer } from '../../engine/ratio/explain'
import { suspectsOf } from '../../engine/ratio/ranked-rows'
import { UserError } from '../../engine/user-error'
import type { RankOutcome } from '../../jobs/ratio/rank-tables'
import { type OutputOptions, printLines, printRows } from '../output'

/** The index of each row among the table's, in the file's order; -1 holds the place of a rejected row. */
function inFileOrder({ ranking, rejections }: RankOutcome): Int32Array {
  const { lines } = ranking.table
  const { rejected } = rejections.at(-1)!
  const rows = new Int32Array(lines.length + rejected.length).fill(-1)
  for (let row = 0, before = 0; row < lines.length; row++) {
    while (before < rejected.length && rejected[before]!.line < lines[row]!) before++
    rows[row + before] = row
  }
  return rows
}

/** A row that was rejected, or that a hold-out kept for training, has no score. */
function printScores(outcome: RankOutcome, { json }: OutputOptions): Promise<void> {
  const { scores } = outcome.ranking
  const rows = inFileOrder(outcome)
  const scoreAt = (place: number) => (Number.isFinite(scores[rows[place]!]) ? scores[rows[place]!]! : null)
  // Twelve decimals take half the time of `JSON.stringify`, which shows at a million rows.
  if (json)
    return printLines(
      rows.keys(),
      (place) => `{"row":${place + 1},"log_ratio":${scoreAt(place)?.toFixed(12) ?? null}}`,
    )
  return printRows(
    Array.from(rows, (_, place) => ({ row: place + 1, log_ratio: scoreAt(place) })),
    {},
  )
}

function* explanations(outcome: RankOutcome) {
  const { scores } = outcome.ranking
  const explain = rankingExplainer(outcome.ranking)
  for (const [place, row] of inFileOrder(outcome).entries()) {
    if (!Number.isFinite(scores[row])) continue
    for (const { columns, values, logRatio, ...counts } of explain(row)) {
      const value = values.map(({ written, bin }) => (bin ? `${written} (${bin})` : written)).join(' × ')
      yield { row: place + 1, attribute: columns.join(' × '), value, value_log_ratio: logRatio, ...counts }
    }
  }
}

function evaluation({ ranking }: RankOutcome) {
  if (!ranking.evaluation) {
    throw new UserError(
      'evaluating needs rows of both classes that were not learned from',
      '評価には、学習に使っていない両方のクラスの行が必要です',
    ).at(ranking.table.file)
  }
  const { sizes, results } = ranking.evaluation
  return results.map(({ estimator, auc, interval, averagePrecision }) => ({
    estimator,
    auc,
    auc_low: interval?.low ?? null,
    auc_high: interval?.high ?? null,
    average_precision: averagePrecision,
    ...sizes,
  }))
}

function suspects(outcome: RankOutcome) {
  const { scores, table } = outcome.ranking
  const numbers = new Int32Array(scores.length)
  inFileOrder(outcome).forEach((row, place) => row >= 0 && (numbers[row] = place + 1))
  return suspectsOf(outcome.ranking).map(({ row, doubt }) => ({
    row: numbers[row],
    line: table.lines[row],
    log_ratio: scores[row],
    doubt,
  }))
}

const terms = ({ ranking }: RankOutcome) => describeTerms(ranking.models[0]!)

const REPORTS = {
  explanations,
  evaluation,
  suspects,
  unseen: ({ ranking }: RankOutcome) => ranking.unseen,
  weights: (outcome: RankOutcome) =>
    terms(outcome).map(({ columns, kind, levelCount, weight }) => ({
      attribute: columns.join(' × '),
      kind,
      values: levelCount,
      weight,
      lambda: outcome.ranking.models[0]!.scorer.smoothing.lambda,
    })),
  values: (outcome: RankOutcome) =>
    terms(outcome).flatMap(({ columns, levels }) =>
      levels.map(({ logRatio, ...level }) => ({ attribute: columns[0], ...level, log_ratio: logRatio })),
    ),
}

export type Report = 'scores' | keyof typeof REPORTS
export const REPORT_NAMES = ['scores', ...Object.keys(REPORTS)]

export const printReport = (report: Report, outcome: RankOutcome, options: OutputOptions) =>
  report === 'scores' ? printScores(outcome, options) : printRows(REPORTS[report](outcome), options)
