// The `ratio` command, and the reports that it prints.

import { z } from 'zod'
import { flag, outputFile } from '../../core/inputs'
import { type Printer, stream } from '../../core/operation'
import { describeTerms, rankingExplainer } from '../../engine/ratio/explain'
import { suspectsOf } from '../../engine/ratio/ranked-rows'
import { decide, defaultThreshold } from '../../engine/ratio/threshold'
import { type Localized, UserError } from '../../engine/user-error'
import { ByteOutput } from '../../formats/byte-output'
import { writeRankingFile } from '../../formats/ratio/ranked-tables'
import { writtenFormatOf } from '../../formats/table/write-table'
import { MEANINGS, printDecision } from './meanings'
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
const PASSES = Buffer.from(',"passes":true')
const FAILS = Buffer.from(',"passes":false')

/** Written as bytes, as a string for each of a million rows would take a fifth of the whole run. */
function jsonScores(
  scores: Float64Array,
  rows: Int32Array,
  threshold?: number,
  onlyPassing?: boolean,
): Uint8Array[] {
  const output = new ByteOutput()
  for (let place = 0; place < rows.length; place++) {
    const score = scores[rows[place]!] ?? NaN
    if (onlyPassing && !(score >= threshold!)) continue
    output.addBytes(OPENING)
    output.addWholeNumber(place + 1)
    output.addBytes(BETWEEN)
    if (Number.isFinite(score)) output.addDecimal(score)
    else output.addBytes(NO_SCORE)
    if (threshold !== undefined) output.addBytes(score >= threshold ? PASSES : FAILS)
    output.addBytes(CLOSING)
  }
  return output.finish()
}

/** Rows are marked as passing only where there is a threshold, or where only those that pass are asked for. */
const cutOf = ({ ranking, threshold }: RankOutcome, passing?: boolean) =>
  (threshold ?? (passing ? defaultThreshold(ranking.models[0]!) : undefined))?.value

/** A row that was rejected, or that a hold-out kept for training, has no score. */
function printScores(outcome: RankOutcome, out: Printer, passing?: boolean): Promise<void> {
  const threshold = cutOf(outcome, passing)
  const { scores } = outcome.ranking
  const rows = inFileOrder(outcome)
  if (out.json) return out.bytes(jsonScores(scores, rows, threshold, passing))
  return out.rows(
    Array.from(rows, (row, place) => ({
      row: place + 1,
      log_ratio: Number.isFinite(scores[row]) ? scores[row] : null,
      ...(threshold !== undefined && { passes: scores[row]! >= threshold }),
    })).filter(({ passes }) => !passing || passes),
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

/** Printed under a table that a person reads. */
const LEGENDS: Record<keyof typeof REPORTS | 'scores', Localized[]> = {
  scores: [MEANINGS.logRatio],
  explanations: [
    {
      en: "Each contribution is the value's log ratio times its weight, and a row's contributions add up to its log ratio.",
      ja: '寄与 (contribution) は値の対数尤度比に重みを掛けたもので、合計がその行の対数尤度比になります。',
    },
    {
      en: 'Positive and negative count the training rows with that value, in the class and outside it.',
      ja: 'positive と negative は、その値を持つ学習行の数 (クラス内とクラス外) です。',
    },
  ],
  evaluation: [
    MEANINGS.auc,
    {
      en: 'Its 95% interval runs from auc_low to auc_high.',
      ja: 'その 95% 区間は auc_low から auc_high までです。',
    },
    MEANINGS.averagePrecision,
  ],
  suspects: [
    {
      en: 'A suspect is a row that scores strongly against its own label. The nearer its doubt is to 1, the more strongly.',
      ja: '疑わしい行は、スコアがラベルと強く食い違う行です。doubt が 1 に近いほど強く食い違います。',
    },
  ],
  unseen: [
    {
      en: 'These are the ranked rows whose value in a column did not occur in training, counted by their own label.',
      ja: '学習データになかった値を持つ行を、列ごと、ラベル別に数えたものです。',
    },
  ],
  weights: [
    MEANINGS.weight,
    {
      en: 'Lambda is how much rare values are discounted.',
      ja: 'lambda は、まれな値を割り引く強さです。',
    },
  ],
  values: [
    {
      en: 'Positive and negative count the training rows with each value, in the class and outside it.',
      ja: 'positive と negative は、各値を持つ学習行の数 (クラス内とクラス外) です。',
    },
    {
      en: 'A log ratio above 0 means that the value is more typical of the class.',
      ja: '対数尤度比が 0 より大きい値は、クラスに典型的です。',
    },
  ],
}

export default {
  ratio: stream({
    access: 'create if named',
    input: {
      ...rankFields,
      show: z
        .enum(['scores', 'threshold', ...(Object.keys(REPORTS) as (keyof typeof REPORTS)[])])
        .default('scores')
        .describe('what to print'),
      passing: flag('print or write only the rows that pass the threshold'),
      output: outputFile
        .optional()
        .describe('write the ranked rows as .csv, .tsv, .xlsx, .jsonl or .parquet'),
      saveModel: outputFile
        .optional()
        .describe('save the model with its name and threshold, to use on another table'),
    },
    excludes: RANK_EXCLUDES,
    // SQLite and the model file's schema load only where they are used.
    async run({ projectPath, open, report }, { output, saveModel, show, passing, ...input }) {
      if (output !== undefined) writtenFormatOf(output)
      const plan = await planOf(input)
      const outcome =
        projectPath === undefined
          ? await rank(plan, { compare: show === 'evaluation' }, report)
          : await (await import('./operations')).rankIntoProject(await open(), plan, report)
      const { ranking, threshold } = outcome
      if (saveModel !== undefined) {
        const { writeModelFile } = await import('../../formats/ratio/model-file')
        const name = input.name ?? ('saved' in plan ? plan.saved.name : undefined)
        await writeModelFile(saveModel, { model: ranking.models[0]!, name, threshold })
      }
      if (output !== undefined) {
        const cut = cutOf(outcome, passing)
        await writeRankingFile(output, ranking, {
          threshold: cut,
          isWanted: (row) => !passing || ranking.scores[row]! >= cut!,
        })
      }
      return outcome
    },
    command: {
      name: 'ratio',
      hasTable: true,
      description:
        'score the rows of a table by their likelihood ratio for a class; a project keeps the ranking, and its mislabelled rows are not learned from',
      arguments: ['table'],
      async print(outcome, out, { show, output, passing, ...others }) {
        outcome.rejections.forEach(out.rejected)
        for (const { file, line, cause } of outcome.cautions) out.note(`${file}:${line}: ${cause.en}`)
        for (const { column, reason } of outcome.ranking.models[0]!.skipped) {
          if (reason === 'id')
            out.note(`column "${column}" looks like an id and is left out (--include keeps it)`)
        }
        if (show === 'threshold')
          return printDecision(decide(outcome.ranking, outcome.threshold, outcome.isInSample), out)
        if (show === 'scores' && output !== undefined && !('saveTable' in others)) return
        await (show === 'scores' ? printScores(outcome, out, passing) : out.rows(REPORTS[show](outcome)))
        if (show === 'evaluation' && outcome.isInSample) out.note(MEANINGS.inSample.en)
        out.explain(LEGENDS[show])
      },
    },
  }),
}
