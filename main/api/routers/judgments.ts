import { z } from 'zod'
import { parseCandidateKey } from '../../engine/paraphrase/items'
import addJudgments from '../../jobs/judgments/add-judgments.job'
import exportJudgments from '../../jobs/judgments/export-judgments.job'
import { ANSWER_ORDERS, answerCounts, pageOfAnswers, unjudgedCounts } from '../../project/log/answer-table'
import { formsOfCandidate, typedItemKey } from '../../project/paraphrase/own-forms'
import { projectProcedure, router, tableView } from '../trpc'

export type { Candidate, ParaphraseItem } from '../../engine/paraphrase/items'
export type { Illustration } from '../../project/paraphrase/illustration'
export type { ParaphraseHint } from '../../project/paraphrase/paraphrase.kind'
export type { RewrittenSentence } from '../../project/paraphrase/rewrite.kind'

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
