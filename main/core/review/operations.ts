// All that are at a queue are mutations, so that a slow query elsewhere never holds up the next item.

import { z } from 'zod'
import { mutation, query } from '../operation'
import { annotatorOf } from '../preferences'
import { Review } from './review'

const itemRef = z.object({ kind: z.string(), key: z.string().max(100_000) })
const sentAnswer = itemRef.extend({
  verdict: z.string().nullable(),
  value: z.string().nullish(),
  comment: z.string().max(10_000).nullish(),
})

const atQueue = { queue: z.string() }
/** `show` names the item to show afterwards; without it, the queue's next is shown. */
const moving = { ...atQueue, show: itemRef.optional() }

const inReview = <Shape extends typeof atQueue, Output>(
  input: Shape,
  run: (review: Review, input: z.output<z.ZodObject<Shape>>) => Output,
) =>
  mutation({
    input,
    repeats: true,
    run: ({ project, isBusy }, given) =>
      run(new Review(project, annotatorOf(project), (given as { queue: string }).queue, isBusy), given),
  })

export default {
  review: {
    /** Needs no project, since keys can be moved before one is open. */
    kinds: query({
      access: 'none',
      run: async ({ loadCatalog }) =>
        (await loadCatalog()).kinds.map(({ name, title, question }) => ({ name, title, question })),
    }),
    open: inReview(atQueue, (review) => {
      review.prepare()
      return { ...review.view(), trail: review.trail() }
    }),
    prepare: inReview(atQueue, (review) => review.prepare()),
    view: inReview(moving, (review, { show }) => review.step(() => show)),
    answer: inReview(
      {
        ...moving,
        onShow: itemRef.optional(),
        answers: z.array(sentAnswer).min(1).max(100),
        elapsedMs: z.int().min(0).optional(),
      },
      (review, { answers, elapsedMs, onShow, show }) =>
        review.step((quick) => {
          quick.answer(answers, elapsedMs, onShow)
          return show
        }),
    ),
    skip: inReview({ ...moving, item: itemRef }, (review, { item, show }) => {
      review.skip(item)
      return review.step(() => show)
    }),
    revisitSkipped: inReview(atQueue, (review) => {
      review.revisitSkipped()
      return review.view()
    }),
    undo: inReview(atQueue, (review) => {
      const { onShow, undone } = review.undo()
      return { ...review.step(() => onShow), undone, trail: review.trail() }
    }),
  },
}
