import { resolve } from 'node:path'
import type { ReportProgress } from '../../core/job'
import { unlabelledCautions, wordCautions } from '../../engine/ratio/cautions'
import type { ColumnTable } from '../../engine/ratio/column'
import { evaluate } from '../../engine/ratio/evaluation'
import { findClass } from '../../engine/ratio/labels'
import type { ModelSettings, RatioModel } from '../../engine/ratio/model'
import {
  labelsIn,
  type Ranking,
  rankOtherTable,
  rankOwnRows,
  rankWithModel,
  type Split,
  type Training,
  trainOnAll,
} from '../../engine/ratio/ranking'
import { UserError } from '../../engine/user-error'
import { alignColumns, optionsToScore } from '../../formats/ratio/scored-table'
import { findColumn } from '../../formats/table/columns'
import type { RankingNotes } from './rankings'
import { readAhead, readSource, type ReadTable, type TableSource } from './read-tables'

/** `settings` may give columns by number or in another case, and the class as it was typed. */
export interface TrainingPlan {
  source: TableSource
  settings: ModelSettings
  test: Split | { kind: 'file'; source: TableSource }
  seed: number
}

export type RankOutcome = RankingNotes & { ranking: Ranking }

const FITTING = { en: 'Fitting and scoring', ja: '学習して採点しています' }

function outcomeOf(ranking: Ranking, read: ReadTable[], training?: Training): RankOutcome {
  const tables = [...new Set(read)]
  return {
    ranking,
    rejections: tables.map(({ file, rejected }) => ({ file, rejected })),
    cautions: [
      ...(training ? unlabelledCautions(training.table, labelsIn(training.table, training.settings)) : []),
      ...tables.flatMap((table) => wordCautions(table, ranking.models[0]!)),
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

function checkPlan({ settings: { lambda, bins }, test }: TrainingPlan): void {
  const check = (isRight: boolean, en: string, ja: string) => {
    if (!isRight) throw new UserError(en, ja)
  }
  check(lambda >= 0 && lambda <= 1, 'λ runs from 0 to 1', 'λ は 0〜1 で指定してください')
  check(
    bins === undefined || (bins >= 2 && bins <= 1000),
    'a column can have 2 to 1,000 bins',
    'ビンの数は 2〜1,000 で指定してください',
  )
  if (test.kind === 'cross-validation')
    check(
      test.folds >= 2 && test.folds <= 20,
      'cross-validation takes 2 to 20 folds',
      '交差検証の分割数は 2〜20 で指定してください',
    )
  if (test.kind === 'hold-out')
    check(
      test.share > 0 && test.share < 1,
      'the share held out lies between 0 and 1',
      '評価用に取り分ける割合は 0 と 1 の間で指定してください',
    )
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
  checkPlan(plan)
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
  const scored = readOther ? alignColumns(await readOther(), model) : table
  // Figures on the training rows themselves would flatter the model.
  const ranking = rankOtherTable(trained, model, scored, { compare: compare && scored !== table })
  return outcomeOf(ranking, [table, scored], training)
}

/** Ranks a table with a model that was fitted earlier. */
export async function rankBySavedModel(
  model: RatioModel,
  source: TableSource,
  report: ReportProgress,
): Promise<RankOutcome> {
  const read = await readSource({ ...source, options: optionsToScore(model, source.options) }, report)
  const table = alignColumns(read, model)
  const ranking = rankWithModel(model, table)
  const evaluation = evaluate({ [model.scorer.estimator]: ranking.scores }, ranking.labels)
  return outcomeOf({ ...ranking, evaluation }, [table])
}
