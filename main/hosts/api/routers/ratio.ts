import { z } from 'zod'
import sweep from '../../../core/old/sweep.job'
import { retireRun } from '../../../core/runs'
import { ESTIMATORS } from '../../../engine/ratio/estimator'
import { rankingExplainer } from '../../../engine/ratio/explain'
import { classesOf } from '../../../engine/ratio/labels'
import { cellsOf, filterPlaces } from '../../../engine/ratio/ranked-rows'
import { PAPER_DESIGN } from '../../../engine/ratio/study/design'
import { demoPlan } from '../../../features/ranking/old/demo-ranking'
import exportRanking from '../../../features/ranking/old/export-ranking.job'
import rankTable from '../../../features/ranking/old/rank-table.job'
import study from '../../../features/ranking/old/ratio-study.job'
import { findRanking, listRankings, loadRanking, rankingSummary } from '../../../features/ranking/rankings'
import { findColumn } from '../../../formats/table/columns'
import { readColumns } from '../../../formats/table/read-columns'
import { procedure, projectProcedure, router, tableView } from '../trpc'
import { tableOptions, tablePath } from './tables'

export type { CurvePoint } from '../../../engine/metrics/ranking'
export type { EstimatorName } from '../../../engine/ratio/estimator'
export type { Contribution } from '../../../engine/ratio/explain'
export type { RowFilter } from '../../../engine/ratio/ranked-rows'
export type { Setting, StudyDesign } from '../../../engine/ratio/study/design'
export type { ConditionResult } from '../../../engine/ratio/study/study'
export type { RowContent, RowHint } from '../../../features/ranking/rows'

const CLASSES_OFFERED = 200

const source = z.object({ path: tablePath, options: tableOptions })
const ofRanking = z.object({ id: z.int() })
const columns = z.array(z.string()).optional()
const numbers = z.array(z.number().nonnegative()).max(10)

const trainingPlan = z.object({
  source,
  settings: z.object({
    label: z.string(),
    positive: z.string(),
    estimator: z.enum(ESTIMATORS),
    lambda: z.number(),
    bins: z.int().optional(),
    exclude: columns,
    include: columns,
    categorical: columns,
  }),
  test: z.discriminatedUnion('kind', [
    z.object({ kind: z.literal('cross-validation'), folds: z.int() }),
    z.object({ kind: z.literal('hold-out'), share: z.number() }),
    z.object({ kind: z.literal('file'), source }),
  ]),
  seed: z.int(),
})

const studyDesign = z.object({
  instances: z.int(),
  training: z.int(),
  test: z.int(),
  bins: numbers,
  balances: numbers,
  sigmas: numbers,
  lambdas: numbers,
  repeats: z.int(),
  seed: z.int(),
})

export const ratio = router({
  /** The whole file is read, since a sorted table may have its rare class last. */
  classes: procedure.input(source.extend({ label: z.string() })).query(async ({ input }) => {
    const { file, columns: read } = await readColumns(input.path, input.options)
    const label = findColumn({ file, columns: read.map(({ name }) => name) }, input.label)
    return classesOf(read[label]!).slice(0, CLASSES_OFFERED)
  }),

  rank: projectProcedure
    .input(z.union([trainingPlan, z.object({ model: z.union([tablePath, z.int()]), source })]))
    .mutation(({ ctx, input }) => ctx.startJobHere(rankTable, { plan: input })),

  rankDemo: projectProcedure.mutation(({ ctx }) => ctx.startJobHere(rankTable, { plan: demoPlan() })),

  list: projectProcedure.query(({ ctx }) =>
    listRankings(ctx.project).map(({ id, result, createdAt }) => ({ id, ...result, createdAt })),
  ),

  summary: projectProcedure.input(ofRanking).query(({ ctx, input }) => rankingSummary(ctx.project, input.id)),

  rows: projectProcedure
    .input(
      tableView(['score']).extend({
        id: z.int(),
        label: z.literal([0, 1]).optional(),
        from: z.number().optional(),
        under: z.number().optional(),
      }),
    )
    .query(({ ctx, input }) => {
      const ranking = loadRanking(ctx.project, input.id)
      const places = filterPlaces(ranking, ranking.order, input)
      if (!input.descending) places.reverse()
      const rows = Array.from(places.subarray(input.offset, input.offset + input.limit), (place) => {
        const row = ranking.order[place]!
        return {
          row,
          rank: place + 1,
          line: ranking.table.lines[row]!,
          score: ranking.scores[row]!,
          label: ranking.labels[row]!,
          cells: cellsOf(ranking, row),
        }
      })
      return { total: places.length, rows }
    }),

  explain: projectProcedure.input(ofRanking.extend({ row: z.int().min(0) })).query(({ ctx, input }) => {
    const ranking = loadRanking(ctx.project, input.id)
    const { sizes } = ranking.models[ranking.modelOfRow[input.row]!]!.scorer
    return { sizes, contributions: rankingExplainer(ranking)(input.row) }
  }),

  export: projectProcedure
    .input(ofRanking.extend({ path: tablePath, what: z.enum(['rows', 'model']) }))
    .mutation(({ ctx, input }) => ctx.startJobHere(exportRanking, input)),

  remove: projectProcedure.input(ofRanking).mutation(({ ctx, input }) => {
    retireRun(ctx.project, findRanking(ctx.project, input.id).id)
    return ctx.startJobHere(sweep, {})
  }),

  paperDesign: procedure.query(() => PAPER_DESIGN),

  study: procedure.input(studyDesign).mutation(({ ctx, input }) => ctx.startJob(study, input)),
})
