import { z } from 'zod'
import { goldVersions } from '../../../core/gold'
import { confusionCell } from '../../../engine/metrics/scores'
import { COMPARED_MODELS, itemsIn, SCOPES } from '../../../engine/paraphrase/study/comparison'
import { PARAPHRASE } from '../../../features/light-verbs/labels'
import compareJudges from '../../../features/light-verbs/old/compare-judges.job'
import drawSample from '../../../features/light-verbs/old/draw-sample.job'
import learningCurve from '../../../features/light-verbs/old/learning-curve.job'
import { MAX_SAMPLE_SIZE, previewSample } from '../../../features/light-verbs/samples'
import { GOLD_SOURCES, latestStudy } from '../../../features/light-verbs/studies/studies'
import { projectProcedure, router } from '../trpc'
import { lexicon } from './judging-lexicon'

const samplePlan = z.object({
  purpose: z.enum(['training', 'test']),
  name: z.string().max(100).optional(),
  size: z.int().min(1).max(MAX_SAMPLE_SIZE).optional(),
  minCount: z.int().min(1).optional(),
  sentenceFinal: z.boolean().optional(),
  attestedOnly: z.boolean().optional(),
  withRuleOnly: z.boolean().optional(),
  seed: z.int().min(0).optional(),
})

const study = z.object({ gold: z.enum(GOLD_SOURCES).optional(), frozen: z.string().optional() })

const tableCell = z.object({
  model: z.enum(COMPARED_MODELS),
  scope: z.enum(SCOPES),
  outcomes: z.array(z.enum(['tp', 'fp', 'fn', 'tn'])),
})

export const judging = router({
  lexicon,

  previewSample: projectProcedure
    .input(samplePlan)
    .query(({ ctx, input }) => previewSample(ctx.project, input)),
  drawSample: projectProcedure
    .input(samplePlan)
    .mutation(({ ctx, input }) => ctx.startJobHere(drawSample, input)),

  frozenGolds: projectProcedure.query(({ ctx }) =>
    goldVersions(ctx.project).filter(({ kind }) => kind === PARAPHRASE),
  ),

  curve: projectProcedure.query(({ ctx }) => latestStudy(ctx.project, 'paraphrase-curve')),
  runCurve: projectProcedure
    .input(study)
    .mutation(({ ctx, input }) => ctx.startJobHere(learningCurve, input)),

  comparison: projectProcedure.query(({ ctx }) => {
    const latest = latestStudy(ctx.project, 'paraphrase-comparison')
    return latest && { ...latest, items: undefined }
  }),
  runComparison: projectProcedure
    .input(study)
    .mutation(({ ctx, input }) => ctx.startJobHere(compareJudges, input)),

  /** The items behind one number of the comparison. */
  comparedItems: projectProcedure.input(tableCell).query(({ ctx, input }) =>
    itemsIn(latestStudy(ctx.project, 'paraphrase-comparison')?.items ?? [], input.scope)
      .map(({ acceptedBy, ...item }) => ({ ...item, predicted: acceptedBy.includes(input.model) }))
      .filter(({ predicted, actual }) => input.outcomes.includes(confusionCell(predicted, actual))),
  ),
})
