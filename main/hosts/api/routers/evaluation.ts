import { z } from 'zod'
import { evaluate, itemsBehind } from '../../../features/light-verbs/evaluation'
import { illustrate } from '../../../features/light-verbs/illustration'
import { projectProcedure, router } from '../trpc'

const scope = z.object({ list: z.string().optional() })

export const evaluation = router({
  scores: projectProcedure.input(scope).query(({ ctx, input }) => evaluate(ctx.project, input)),

  items: projectProcedure
    .input(scope.extend({ pattern: z.string().optional(), cells: z.array(z.enum(['tp', 'fp', 'fn', 'tn'])) }))
    .query(({ ctx, input }) => itemsBehind(ctx.project, input)),

  illustration: projectProcedure
    .input(z.object({ n: z.string(), c: z.string(), v: z.string(), form: z.string() }))
    .query(({ ctx, input }) => {
      const { phrase, examples } = illustrate(ctx.project, input)
      return { phrase, example: examples.at(0) ?? null }
    }),
})
