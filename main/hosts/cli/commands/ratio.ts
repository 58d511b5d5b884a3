import { type Command, Option } from 'commander'
import { defineJob, type ReportProgress } from '../../../core/job'
import { ESTIMATORS } from '../../../engine/ratio/estimator'
import { DEFAULT_LAMBDA, type ModelSettings } from '../../../engine/ratio/model'
import { UserError } from '../../../engine/user-error'
import {
  rankBySavedModel,
  type RankOutcome,
  trainAndRank,
  type TrainingPlan,
} from '../../../features/ranking/rank-tables'
import type { TableSource } from '../../../features/ranking/read-tables'
import { writeRankingFile } from '../../../formats/ratio/write-ranking'
import { writtenFormatOf } from '../../../formats/table/write-table'
import { decimalNumber, jsonOption, seedOption, wholeNumber } from '../options'
import { type OutputOptions, printNote } from '../output'
import { printReport, type Report, REPORT_NAMES } from '../ratio/print-ranking'
import { runJob } from '../run-job'
import { addTableOptions, printRejected, type TableFlags, tableOptionsOf } from '../table-input'

interface Options extends Omit<ModelSettings, 'label' | 'positive'>, TableFlags, OutputOptions {
  label?: string
  positive?: string
  score?: string
  folds: number
  holdOut?: number
  model?: string
  saveModel?: string
  output?: string
  project?: string
  show: Report
  seed: number
}

type Plan = TrainingPlan | { model: string; source: TableSource }

const modelFiles = () => import('../../../formats/ratio/model-file')
const repeated = (value: string, earlier: string[] = []) => [...earlier, value]

function planOf(table: string, options: Options): Plan {
  const { label, positive, estimator, lambda, bins, exclude, include, categorical, score, holdOut, folds } =
    options
  const sourceOf = (path: string) => ({ path, options: tableOptionsOf(options) })
  if (options.model !== undefined) return { model: options.model, source: sourceOf(table) }
  if (label === undefined || positive === undefined) {
    throw new UserError(
      'name the class column with --label and the class of interest with --positive, or give a --model',
      'クラスの列を --label で、注目するクラスを --positive で指定するか、--model を指定してください',
    )
  }
  const split =
    holdOut === undefined
      ? { kind: 'cross-validation' as const, folds }
      : { kind: 'hold-out' as const, share: holdOut }
  return {
    source: sourceOf(table),
    settings: { label, positive, estimator, lambda, bins, exclude, include, categorical },
    test: score === undefined ? split : { kind: 'file', source: sourceOf(score) },
    seed: options.seed,
  }
}

/** SQLite and the model file's schema load only where they are used. */
async function rank(plan: Plan, { project, show }: Options, report: ReportProgress): Promise<RankOutcome> {
  if (project !== undefined) {
    const [{ withProject }, { rankIntoProject }] = await Promise.all([
      import('../../../core/open'),
      import('../../../features/ranking/old/rank-table.job'),
    ])
    return withProject(project, (open) => rankIntoProject(open, plan, report), { create: true })
  }
  if (!('model' in plan)) return trainAndRank(plan, { compare: show === 'evaluation' }, report)
  return rankBySavedModel(await (await modelFiles()).readModelFile(plan.model), plan.source, report)
}

async function run(table: string, options: Options): Promise<void> {
  const { output, saveModel } = options
  if (output !== undefined) writtenFormatOf(output)
  const job = defineJob({
    name: 'ratio',
    title: { en: 'Ranking', ja: 'ランキング' },
    run: (plan: Plan, report) => rank(plan, options, report),
  })
  const outcome = await runJob(job, planOf(table, options))
  const model = outcome.ranking.models[0]!
  outcome.rejections.forEach(printRejected)
  for (const { file, line, cause } of outcome.cautions) printNote(`${file}:${line}: ${cause.en}`)
  for (const { column, reason } of model.skipped) {
    if (reason === 'id') printNote(`column "${column}" looks like an id and is left out (--include keeps it)`)
  }
  if (saveModel !== undefined) await (await modelFiles()).writeModelFile(saveModel, model)
  if (output !== undefined) await writeRankingFile(output, outcome.ranking)
  if (output === undefined || options.show !== 'scores') await printReport(options.show, outcome, options)
}

export default function register(program: Command): void {
  const training = [
    'label',
    'positive',
    'score',
    'holdOut',
    'folds',
    'estimator',
    'lambda',
    'bins',
    'exclude',
    'include',
    'categorical',
  ]
  const command = program
    .command('ratio')
    .description('score the rows of a table by their likelihood ratio for a class')
    .argument('<table>', 'the table to learn from, or with --model the table to score')
    .option('--label <column>', 'the class column: its name, or its number from 1')
    .option('--positive <value>', 'the class of interest')
    .option('--score <table>', "the table to score (default: the table's own rows, by cross-validation)")
    .addOption(
      new Option('--folds <number>', 'folds of the cross-validation')
        .argParser(wholeNumber)
        .default(5)
        .conflicts('score'),
    )
    .addOption(
      new Option('--hold-out <share>', 'score only this share of the rows, such as 0.3')
        .argParser(decimalNumber)
        .conflicts(['score', 'folds']),
    )
    .addOption(
      new Option('--estimator <name>', "the default, or one of the paper's")
        .choices(ESTIMATORS)
        .default('auto'),
    )
    .option('--lambda <number>', 'λ of the estimators conservative and both', decimalNumber, DEFAULT_LAMBDA)
    .option('--bins <number>', 'bins for each numeric column (default: chosen for each)', wholeNumber)
    .option('--exclude <column>', 'leave a column out (repeatable)', repeated)
    .option('--include <column>', 'keep a column that looks like an id (repeatable)', repeated)
    .option('--categorical <column>', 'do not bin a numeric column (repeatable)', repeated)
    .addOption(new Option('--show <report>', 'what to print').choices(REPORT_NAMES).default('scores'))
    .option('--output <file>', 'write the ranked rows as .csv, .tsv, .xlsx or .jsonl')
    .option('--save-model <file>', 'save the model, to use on another table')
    .addOption(new Option('--model <file>', 'use a saved model').conflicts(training))
    .option(
      '--project <project>',
      'keep the ranking in a project, and learn nothing from rows judged mislabelled there',
    )
  addTableOptions(command).addOption(seedOption()).addOption(jsonOption()).action(run)
}
