import { z } from 'zod'
import { Review } from '../../../core/review/review'
import { projectProcedure, router } from '../trpc'

const itemRef = z.object({ kind: z.string(), key: z.string().max(100_000) })

const reply = itemRef.extend({
  verdict: z.string().nullable(),
  value: z.string().max(1000).nullish(),
  comment: z.string().max(10_000).nullish(),
})

const reviewing = projectProcedure.input(z.object({ queue: z.string() })).use(({ ctx, input, next }) => {
  const isJobRunning = ctx.jobs.statuses(ctx.projectPath).length > 0
  return next({ ctx: { review: new Review(ctx.project, ctx.annotator, input.queue, isJobRunning) } })
})

/** `show` names the item to show afterwards; without it, the queue's next is shown. */
const moving = reviewing.input(z.object({ show: itemRef.optional() }))

// All are mutations, so that a slow query elsewhere never holds up the next item.
export const review = router({
  open: reviewing.mutation(({ ctx }) => {
    ctx.review.prepare()
    return { ...ctx.review.view(), trail: ctx.review.trail() }
  }),

  prepare: reviewing.mutation(({ ctx }) => ctx.review.prepare()),

  view: moving.mutation(({ ctx, input }) => ctx.review.step(() => input.show)),

  answer: moving
    .input(z.object({ replies: z.array(reply).min(1).max(100), elapsedMs: z.int().min(0).optional() }))
    .mutation(({ ctx, input }) =>
      ctx.review.step(() => {
        ctx.review.answer(input.replies, input.elapsedMs)
        return input.show
      }),
    ),

  skip: moving.input(z.object({ item: itemRef })).mutation(({ ctx, input }) =>
    ctx.review.step(() => {
      ctx.review.skip(input.item)
      return input.show
    }),
  ),

  revisitSkipped: reviewing.mutation(({ ctx }) => {
    ctx.review.revisitSkipped()
    return ctx.review.view()
  }),

  undo: reviewing.mutation(({ ctx }) => {
    const undone = ctx.review.undo()
    return { ...ctx.review.step(() => undone[0]), undone: undone.length, trail: ctx.review.trail() }
  }),
})
