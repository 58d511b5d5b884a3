import { z } from 'zod'
import { ANSWER_ORDERS, answerCounts, pageOfAnswers, unjudgedCounts } from '../../../core/answers/table'
import addJudgments from '../../../core/old/add-judgments.job'
import exportJudgments from '../../../core/old/export-judgments.job'
import { parseCandidateKey } from '../../../engine/paraphrase/items'
import { formsOfCandidate, typedItemKey } from '../../../features/light-verbs/illustration'
import { projectProcedure, router, tableView } from '../trpc'

export type { Candidate, ParaphraseItem } from '../../../engine/paraphrase/items'
export type { Illustration } from '../../../features/light-verbs/illustration'
export type { ParaphraseHint } from '../../../features/light-verbs/kinds'
export type { RewrittenSentence } from '../../../features/light-verbs/kinds'

/** The key of a candidate, or of any of its items. */
const ofCandidate = z.object({ key: z.string() })

export const judgments = router({
  counts: projectProcedure.query(({ ctx }) => answerCounts(ctx.project)),

  unjudged: projectProcedure.query(({ ctx }) => unjudgedCounts(ctx.project)),

  page: projectProcedure
    .input(tableView(ANSWER_ORDERS).extend({ kind: z.string(), verdict: z.string().optional() }))
    .query(({ ctx, input }) => pageOfAnswers(ctx.project, input)),

  export: projectProcedure
    .input(z.object({ path: z.string(), kinds: z.array(z.string()) }))
    .mutation(({ ctx, input }) => ctx.startJobHere(exportJudgments, input)),

  add: projectProcedure
    .input(z.object({ path: z.string() }))
    .mutation(({ ctx, input }) =>
      ctx.startJobHere(addJudgments, { ...input, defaultAnnotator: ctx.annotator }),
    ),

  forms: projectProcedure
    .input(ofCandidate)
    .query(({ ctx, input }) => formsOfCandidate(ctx.project, ctx.annotator, parseCandidateKey(input.key))),

  readTypedForm: projectProcedure
    .input(ofCandidate.extend({ typed: z.string().max(200) }))
    .query(({ ctx, input }) => typedItemKey(ctx.project, parseCandidateKey(input.key), input.typed)),
})
