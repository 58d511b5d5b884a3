// The `ratio` command, and the reports that it prints.

import { z } from 'zod'
import { outputFile } from '../../core/inputs'
import { type Printer, stream } from '../../core/operation'
import { describeTerms, rankingExplainer } from '../../engine/ratio/explain'
import { suspectsOf } from '../../engine/ratio/ranked-rows'
import { UserError } from '../../engine/user-error'
import { ByteOutput } from '../../formats/byte-output'
import { writeRankingFile } from '../../formats/ratio/ranked-tables'
import { writtenFormatOf } from '../../formats/table/write-table'
import { planOf, rank, RANK_EXCLUDES, rankFields, type RankOutcome } from './rank-tables'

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
function printScores(outcome: RankOutcome, out: Printer): Promise<void> {
  const { scores } = outcome.ranking
  const rows = inFileOrder(outcome)
  if (out.json) return out.bytes(jsonScores(scores, rows))
  return out.rows(
    Array.from(rows, (row, place) => ({
      row: place + 1,
      log_ratio: Number.isFinite(scores[row]) ? scores[row] : null,
    })),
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

export default {
  ratio: stream({
    access: 'create if named',
    input: {
      ...rankFields,
      show: z
        .enum(['scores', ...(Object.keys(REPORTS) as (keyof typeof REPORTS)[])])
        .default('scores')
        .describe('what to print'),
      output: outputFile
        .optional()
        .describe('write the ranked rows as .csv, .tsv, .xlsx, .jsonl or .parquet'),
      saveModel: outputFile.optional().describe('save the model, to use on another table'),
    },
    excludes: RANK_EXCLUDES,
    // SQLite and the model file's schema load only where they are used.
    async run({ projectPath, open, report }, { output, saveModel, show, ...input }) {
      if (output !== undefined) writtenFormatOf(output)
      const plan = await planOf(input)
      const outcome =
        projectPath === undefined
          ? await rank(plan, { compare: show === 'evaluation' }, report)
          : await (await import('./operations')).rankIntoProject(await open(), plan, report)
      if (saveModel !== undefined)
        await (
          await import('../../formats/ratio/model-file')
        ).writeModelFile(saveModel, outcome.ranking.models[0]!)
      if (output !== undefined) await writeRankingFile(output, outcome.ranking)
      return outcome
    },
    command: {
      name: 'ratio',
      description:
        'score the rows of a table by their likelihood ratio for a class; a project keeps the ranking, and its mislabelled rows are not learned from',
      arguments: ['table'],
      print(outcome, out, { show, output }) {
        outcome.rejections.forEach(out.rejected)
        for (const { file, line, cause } of outcome.cautions) out.note(`${file}:${line}: ${cause.en}`)
        for (const { column, reason } of outcome.ranking.models[0]!.skipped) {
          if (reason === 'id')
            out.note(`column "${column}" looks like an id and is left out (--include keeps it)`)
        }
        if (show !== 'scores') return out.rows(REPORTS[show](outcome))
        return output === undefined && printScores(outcome, out)
      },
    },
  }),
}
