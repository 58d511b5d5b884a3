import { z } from 'zod'
import { phraseOf } from '../../../engine/paraphrase/forms'
import { describeReason } from '../../../engine/paraphrase/judge/verdict'
import { applyEdits } from '../../../engine/paraphrase/rewriting/edits'
import { OBSTACLES } from '../../../engine/paraphrase/rewriting/obstacles'
import { findInPassage } from '../../../engine/paraphrase/rewriting/passage'
import { UserError } from '../../../engine/user-error'
import { projectParaphraser } from '../../../features/light-verbs/model'
import exportPrh from '../../../features/light-verbs/old/export-prh.job'
import { projectProcedure, router } from '../trpc'

const MAX_TEXT_LENGTH = 200_000

const tooLong = () =>
  new UserError(
    `This screen takes up to ${MAX_TEXT_LENGTH.toLocaleString('en')} characters. For more, use “mekiki paraphrase”.`,
    `この画面で扱えるのは ${MAX_TEXT_LENGTH / 1e4} 万文字までです。それより長い文章には「mekiki paraphrase」を使ってください。`,
  )

const withText = z.object({ text: z.string() })
const edit = z.object({ start: z.int().min(0), end: z.int().min(0), text: z.string() })

export const rewriting = router({
  /** The constructions of a text, in order, each with its sentence. */
  find: projectProcedure.input(withText).query(({ ctx, input: { text } }) => {
    if (text.length > MAX_TEXT_LENGTH) throw tooLong()
    const findings = findInPassage(projectParaphraser(ctx.project), text).map(
      ({ reason, obstacle, forms, verb, ...finding }) => ({
        ...finding,
        phrases: forms.map((form) => phraseOf(verb, form)),
        reason: describeReason(reason),
        obstacle: obstacle && OBSTACLES[obstacle],
      }),
    )
    return { text, findings }
  }),

  /** The text with the accepted rewrites. */
  result: projectProcedure
    .input(withText.extend({ edits: z.array(edit) }))
    .query(({ input }) => applyEdits(input.text, input.edits)),

  exportPrh: projectProcedure
    .input(z.object({ path: z.string().min(1), text: z.string().max(MAX_TEXT_LENGTH) }))
    .mutation(({ ctx, input }) => ctx.startJobHere(exportPrh, input)),
})
