import { statSync } from 'node:fs'
import { resolve } from 'node:path'
import { z } from 'zod'
import { inputFile, seed, share, tableFields, tableOptionsOf } from '../../core/inputs'
import type { ReportProgress } from '../../core/operation'
import { WorkerPool } from '../../core/threads'
import type { ColumnTable } from '../../engine/ratio/column'
import { ESTIMATORS } from '../../engine/ratio/estimator'
import { evaluate } from '../../engine/ratio/evaluation'
import { classCautions, findClass, unlabelledCautions, wordCautions } from '../../engine/ratio/labels'
import { DEFAULT_LAMBDA, type ModelSettings, type RatioModel } from '../../engine/ratio/model'
import {
  isTrainingTable,
  labelsIn,
  type Ranking,
  rankOtherTable,
  rankOwnRows,
  rankWithModel,
  type Split,
  type Training,
  trainOnAll,
} from '../../engine/ratio/ranking'
import { type Threshold, thresholdChosenOn } from '../../engine/ratio/threshold'
import { UserError } from '../../engine/user-error'
import type { SavedModel } from '../../formats/ratio/model-file'
import { alignColumns, optionsToScore } from '../../formats/ratio/ranked-tables'
import { findColumn } from '../../formats/table/columns'
import { readColumns } from '../../formats/table/read-table'
import { announce, type TableInfo, type TableOptions } from '../../formats/table/table'
import type { RankingNotes } from './rankings'

export interface TableSource {
  path: string
  options: TableOptions
}

type ReadTable = Awaited<ReturnType<typeof readColumns>>

const READING = { en: 'Reading the table', ja: '表を読み込んでいます' }
/** A smaller file is read sooner than a thread starts. */
const BYTES_WORTH_A_THREAD = 12 << 20

function withRows(table: ReadTable): ReadTable {
  if (table.lines.length > 0) return table
  const [first] = table.rejected
  if (first) throw new UserError(first.cause.en, first.cause.ja).at(table.file, first.line)
  throw new UserError('the table has no rows', '表に行がありません').at(table.file)
}

/** `onOpen` is told the columns before the rows are read. */
async function readSource(
  { path, options }: TableSource,
  report: ReportProgress,
  onOpen?: (table: TableInfo) => void,
) {
  report({ stage: READING })
  const onProgress = (fraction: number) => report({ stage: READING, fraction })
  return withRows(await readColumns(path, { ...options, onProgress }, onOpen))
}

/** Starts to read a large table on another thread. The function that it gives waits for the table. */
function readAhead(source: TableSource, report: ReportProgress): () => Promise<ReadTable> {
  const size = statSync(source.path, { throwIfNoEntry: false })?.size ?? 0
  if (size < BYTES_WORTH_A_THREAD) return () => readSource(source, report)
  const pool = new WorkerPool<TableSource, ReadTable>('read-columns', undefined, 1)
  const reading = pool.run(source).finally(() => pool.close())
  // If the other table turns out to be at fault, no one waits for this one.
  reading.catch(() => {})
  return async () => {
    const table = await reading
    announce(table.file, table.passedOver)
    return withRows(table)
  }
}

/** `settings` may give columns by number or in another case, and the class as it was typed. */
export interface TrainingPlan {
  source: TableSource
  settings: ModelSettings
  test: Split | { kind: 'file'; source: TableSource }
  seed: number
}

const columns = (description: string) =>
  z.array(z.string()).optional().describe(`${description} (repeatable)`)

export const rankingName = z.string().trim().min(1).max(200)

export const rankFields = {
  table: inputFile.describe('the table to learn from, or with --model the table to score'),
  label: z.string().optional().describe('the class column: its name, or its number from 1'),
  positive: z.string().optional().describe('the class of interest'),
  score: inputFile
    .optional()
    .describe("the table to score (default: the table's own rows, by cross-validation)"),
  scoreSheet: tableFields.sheet.describe('the sheet of the table to score (default: that of --sheet)'),
  /** How `score` is read, where that differs from `table`. */
  scoreOptions: z.object(tableFields).optional(),
  folds: z.int().min(2).max(20).default(5).describe('folds of the cross-validation'),
  holdOut: z.number().gt(0).lt(1).optional().describe('score only this share of the rows, such as 0.3'),
  estimator: z
    .enum(ESTIMATORS)
    .default('auto')
    .describe(
      'auto learns its settings; baseline is naive Bayes, weighted discounts redundant columns, conservative discounts rare values, and both does both',
    ),
  lambda: share
    .default(DEFAULT_LAMBDA)
    .describe('how much the estimators conservative and both discount rare values'),
  bins: z
    .int()
    .min(2)
    .max(1000)
    .optional()
    .describe('bins for each numeric column (default: chosen for each)'),
  exclude: columns('leave a column out'),
  include: columns('keep a column that looks like an id'),
  categorical: columns('do not bin a numeric column'),
  model: inputFile.optional().describe('use a saved model'),
  threshold: z
    .number()
    .optional()
    .describe("a row passes if its log ratio is at least this (default: the saved model's)"),
  name: rankingName.optional().describe('what to call the ranking and its model'),
  ...tableFields,
  seed,
}

export const RANK_EXCLUDES = {
  folds: ['score', 'scoreSheet', 'holdOut'],
  holdOut: ['score', 'scoreSheet'],
  model: [
    'label',
    'positive',
    'score',
    'scoreSheet',
    'holdOut',
    'folds',
    'estimator',
    'lambda',
    'bins',
    'exclude',
    'include',
    'categorical',
  ],
} as const

export type RankInput = z.output<z.ZodObject<typeof rankFields>>

export type RankPlan = (TrainingPlan | { saved: SavedModel; source: TableSource }) &
  Pick<RankInput, 'name' | 'threshold'>

export async function planOf(input: RankInput): Promise<RankPlan> {
  const { label, positive, estimator, lambda, bins, exclude, include, categorical, holdOut, folds, seed } =
    input
  const source = { path: input.table, options: tableOptionsOf(input) }
  const { name, threshold } = input
  if (input.model !== undefined) {
    const { readModelFile } = await import('../../formats/ratio/model-file')
    return { source, name, threshold, saved: await readModelFile(input.model) }
  }
  if (label === undefined || positive === undefined) {
    throw new UserError(
      'name the class column with --label and the class of interest with --positive, or give a --model',
      'クラスの列を --label で、注目するクラスを --positive で指定するか、--model を指定してください',
    )
  }
  const score = input.score ?? (input.scoreSheet === undefined ? undefined : input.table)
  const split: Split =
    holdOut === undefined ? { kind: 'cross-validation', folds } : { kind: 'hold-out', share: holdOut }
  return {
    source,
    name,
    threshold,
    settings: { label, positive, estimator, lambda, bins, exclude, include, categorical },
    test:
      score === undefined
        ? split
        : {
            kind: 'file',
            source: {
              path: score,
              options: input.scoreOptions ?? { ...source.options, sheet: input.scoreSheet ?? input.sheet },
            },
          },
    seed,
  }
}

export type RankOutcome = RankingNotes & { ranking: Ranking; threshold?: Threshold }

const FITTING = { en: 'Fitting and scoring', ja: '学習して採点しています' }

function outcomeOf(ranking: Ranking, read: ReadTable[], training?: Training): RankOutcome {
  const tables = [...new Set(read)]
  return {
    ranking,
    rejections: tables.map(({ file, rejected }) => ({ file, rejected })),
    cautions: [
      ...(training ? unlabelledCautions(training.table, labelsIn(training.table, training.settings)) : []),
      ...tables.flatMap((table) => [
        ...classCautions(table, ranking.models[0]!),
        ...wordCautions(table, ranking.models[0]!),
      ]),
    ],
    doubted: training?.doubted?.length ?? 0,
  }
}

/** The engine knows no files, so its faults are placed here. */
function inFile<Result>(file: string, work: () => Result): Result {
  try {
    return work()
  } catch (error) {
    throw error instanceof UserError ? error.at(file) : error
  }
}

function exactSettings(table: ColumnTable, typed: ModelSettings): ModelSettings {
  const names = { file: table.file, columns: table.columns.map((column) => column.name) }
  const columnOf = (column: string) => table.columns[findColumn(names, column)]!
  const exact = (columns: readonly string[] = []) => columns.map((column) => columnOf(column).name)
  const label = columnOf(typed.label)
  return {
    ...typed,
    label: label.name,
    positive: inFile(table.file, () => findClass(label, typed.positive)),
    exclude: exact(typed.exclude),
    include: exact(typed.include),
    categorical: exact(typed.categorical),
  }
}

const isSameTable = (a: TableSource, b: TableSource) =>
  resolve(a.path) === resolve(b.path) && a.options.sheet === b.options.sheet

export interface RankOptions {
  /** Evaluate every estimator on a second file, which costs several times as much as scoring it. */
  compare: boolean
  /** The training rows that are not to be learned from. */
  doubtedIn?: (table: ColumnTable, label: string) => number[]
}

/** Learns from a table, and ranks its own rows or a second file's. */
export async function trainAndRank(
  plan: TrainingPlan,
  { compare, doubtedIn }: RankOptions,
  report: ReportProgress,
): Promise<RankOutcome> {
  const { source, test, seed } = plan

  const other = test.kind === 'file' && !isSameTable(test.source, source) ? test.source : undefined
  let readOther: (() => Promise<ReadTable>) | undefined
  const options = { expectedColumns: [plan.settings.label], ...source.options }
  const table = await readSource({ ...source, options }, report, (opened) => {
    if (other) readOther = readAhead({ ...other, options: optionsToScore(opened, other.options) }, report)
  })
  const settings = exactSettings(table, plan.settings)
  const training = { table, settings, doubted: doubtedIn?.(table, settings.label) ?? [] }
  if (test.kind !== 'file') {
    const onProgress = (fraction: number) => report({ stage: FITTING, fraction })
    const ranking = inFile(table.file, () => rankOwnRows(training, test, seed, onProgress))
    return outcomeOf(ranking, [table], training)
  }

  report({ stage: FITTING })
  const trained = inFile(table.file, () => trainOnAll(training))
  const model = trained.modelOf(settings.estimator)
  const scored = readOther ? alignColumns(await readOther(), model, other?.options) : table
  // Figures on the training rows themselves would flatter the model.
  const ranking = rankOtherTable(trained, model, scored, { compare: compare && scored !== table })
  return { ...outcomeOf(ranking, [table, scored], training), isInSample: scored === table }
}

/** Ranks a table with a model that was fitted earlier. */
async function rankBySavedModel(
  model: RatioModel,
  source: TableSource,
  report: ReportProgress,
): Promise<RankOutcome> {
  const read = await readSource({ ...source, options: optionsToScore(model, source.options) }, report)
  const table = alignColumns(read, model, source.options)
  const ranking = rankWithModel(model, table)
  const evaluation = evaluate({ [model.scorer.estimator]: ranking.scores }, ranking.labels)
  return { ...outcomeOf({ ...ranking, evaluation }, [table]), isInSample: isTrainingTable(ranking) }
}

export async function rank(
  plan: RankPlan,
  options: RankOptions,
  report: ReportProgress,
): Promise<RankOutcome> {
  const outcome = await ('saved' in plan
    ? rankBySavedModel(plan.saved.model, plan.source, report)
    : trainAndRank(plan, options, report))
  const carried = 'saved' in plan ? plan.saved.threshold : undefined
  return {
    ...outcome,
    threshold: plan.threshold === undefined ? carried : thresholdChosenOn(outcome.ranking, plan.threshold),
  }
}
