import { pipeline } from 'node:stream/promises'
import { describeTerms, rankingExplainer } from '../../../engine/ratio/explain'
import { suspectsOf } from '../../../engine/ratio/ranked-rows'
import { UserError } from '../../../engine/user-error'
import type { RankOutcome } from '../../../features/ranking/rank-tables'
import { ByteOutput } from '../../../formats/byte-output'
import { type OutputOptions, printRows } from '../output'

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

const OPENING = Buffer.from('{"row":')
const BETWEEN = Buffer.from(',"log_ratio":')
const NO_SCORE = Buffer.from('null')
const CLOSING = Buffer.from('}\n')

/** Written as bytes, as a string for each of a million rows would take a fifth of the whole run. */
function jsonScores(scores: Float64Array, rows: Int32Array): Uint8Array[] {
  const output = new ByteOutput()
  for (let place = 0; place < rows.length; place++) {
    output.addBytes(OPENING)
    output.addWholeNumber(place + 1)
    output.addBytes(BETWEEN)
    if (Number.isFinite(scores[rows[place]!])) output.addDecimal(scores[rows[place]!]!)
    else output.addBytes(NO_SCORE)
    output.addBytes(CLOSING)
  }
  return output.finish()
}

/** A row that was rejected, or that a hold-out kept for training, has no score. */
function printScores(outcome: RankOutcome, { json }: OutputOptions): Promise<void> {
  const { scores } = outcome.ranking
  const rows = inFileOrder(outcome)
  if (json) return pipeline(jsonScores(scores, rows), process.stdout, { end: false })
  return printRows(
    Array.from(rows, (row, place) => ({
      row: place + 1,
      log_ratio: Number.isFinite(scores[row]) ? scores[row] : null,
    })),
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
