import { z } from 'zod'
import { normalizeWord } from '../../../engine/paraphrase/items'
import { corpusVersion } from '../../../features/corpus/counts'
import learnJob from '../../../features/light-verbs/similarity/learn'
import {
  latestFit,
  MAX_PHRASE_LENGTH,
  phraseSimilarity,
} from '../../../features/light-verbs/similarity/model'
import { projectProcedure, router } from '../trpc'

export type { Neighbour } from '../../../engine/similarity/phrases'
export type Fit = NonNullable<ReturnType<typeof latestFit>>

const NEIGHBOURS_SHOWN = 50
const VERBS_SUGGESTED = 12
const phrase = z.string().max(MAX_PHRASE_LENGTH)

export const similarity = router({
  status: projectProcedure.query(({ ctx: { project } }) => ({
    hasCorpus: corpusVersion(project) > 0,
    fit: latestFit(project) ?? null,
  })),

  learn: projectProcedure
    .input(z.object({ classes: z.int().optional(), minCount: z.int().min(1).optional() }))
    .mutation(({ ctx, input }) => ctx.startJobHere(learnJob, input)),

  /** The most frequent verbs that start so. */
  suggestions: projectProcedure.input(phrase).query(({ ctx: { project }, input }) => {
    const start = normalizeWord(input)
    const { verbs } = phraseSimilarity(project).model
    return verbs.filter((verb) => verb.startsWith(start)).slice(0, VERBS_SUGGESTED)
  }),

  neighbours: projectProcedure.input(phrase).query(({ ctx: { project }, input }) => {
    const phrases = phraseSimilarity(project)
    const verbs = phrases.verbsOf(input)
    return {
      verbs: verbs.map((verb) => ({ verb, frequency: phrases.model.frequency(verb) })),
      neighbours: phrases.neighbours(verbs, NEIGHBOURS_SHOWN),
    }
  }),
})
