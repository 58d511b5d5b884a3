import { z } from 'zod'
import { compareText } from '../../../engine/collections'
import { phraseOf } from '../../../engine/paraphrase/forms'
import { normalizeWord } from '../../../engine/paraphrase/items'
import { RULE_TYPES } from '../../../engine/paraphrase/judge/paper-rules'
import { describeReason } from '../../../engine/paraphrase/judge/verdict'
import { requirePattern } from '../../../engine/paraphrase/lexicon/parse'
import { verbOrGuess } from '../../../features/light-verbs/illustration'
import { nounsWithNoVerb } from '../../../features/light-verbs/labels'
import { nounRows, patternRows } from '../../../features/light-verbs/lexicon/browse'
import * as edit from '../../../features/light-verbs/lexicon/edit'
import { lexiconEdits, projectForms, projectLexicon } from '../../../features/light-verbs/lexicon/lexicon'
import { projectJudge } from '../../../features/light-verbs/model'
import { inducedRules } from '../../../features/light-verbs/rules'
import { projectProcedure, router, tableView } from '../trpc'

const VERDICTS_SHOWN = 4
const TYPICAL_NOUNS = 4

const word = z.string().max(200)
const words = z.array(word).max(10_000)
const reading = { forms: words, arguable: words }
const onPattern = projectProcedure.input(z.object({ pattern: word }))
const onForm = projectProcedure.input(z.object({ form: word }))

export const lexicon = router({
  patterns: projectProcedure.query(({ ctx }) => patternRows(ctx.project)),
  savePattern: onPattern
    .input(
      z.object({
        ...reading,
        isOpen: z.boolean(),
        rules: z.array(z.object({ nouns: words, classes: words, ...reading })),
      }),
    )
    .mutation(({ ctx, input }) => edit.savePattern(ctx.project, input.pattern, input)),
  createPattern: onPattern.mutation(({ ctx, input }) => edit.createPattern(ctx.project, input.pattern)),
  removePattern: onPattern.mutation(({ ctx, input }) => edit.removePattern(ctx.project, input.pattern)),
  resetPattern: onPattern.mutation(({ ctx, input }) => edit.resetPattern(ctx.project, input.pattern)),

  /** What the default judge now says of a noun with the pattern. */
  tryNoun: onPattern.input(z.object({ noun: word })).query(({ ctx, input }) => {
    const judge = projectJudge(ctx.project)
    const n = normalizeWord(input.noun)
    const verb = verbOrGuess(ctx.project, n)
    return judge
      .verdicts({ n, ...requirePattern(input.pattern) })
      .slice(0, VERDICTS_SHOWN)
      .map((verdict) => ({
        ...verdict,
        phrase: phraseOf(verb, verdict.form),
        reason: describeReason(verdict.reason),
      }))
  }),

  rules: projectProcedure.query(({ ctx }) => {
    const chosen = new Map(lexiconEdits(ctx.project).ruleTypes)
    return {
      patterns: inducedRules(ctx.project).map(({ c, v, ...ruleSet }) => ({
        pattern: c + v,
        ...ruleSet,
        isChosen: chosen.has(c + v),
      })),
      withNoVerb: [...nounsWithNoVerb(ctx.project)],
    }
  }),
  setRuleType: onPattern
    .input(z.object({ type: z.enum(RULE_TYPES).nullable() }))
    .mutation(({ ctx, input }) => edit.setRuleType(ctx.project, input.pattern, input.type)),

  classes: projectProcedure.query(({ ctx }) =>
    [...projectLexicon(ctx.project).classes].map(([name, nouns]) => ({
      name,
      size: nouns.length,
      typical: nouns.slice(0, TYPICAL_NOUNS),
    })),
  ),
  nouns: projectProcedure
    .input(tableView(['noun', 'verb', 'count', 'origin']).extend({ inClass: word.nullable() }))
    .query(({ ctx, input: { search, sort, descending, offset, limit, inClass } }) => {
      const sought = normalizeWord(search)
      const found = nounRows(ctx.project)
        .filter(({ noun, verb }) => noun.includes(sought) || verb?.includes(sought))
        .filter(({ classes }) => inClass === null || classes.includes(inClass))
        .sort(
          (a, b) =>
            (sort === 'count' ? a.count - b.count : compareText(a[sort] ?? '', b[sort] ?? '')) *
            (descending ? -1 : 1),
        )
      return { total: found.length, rows: found.slice(offset, offset + limit) }
    }),
  saveNoun: projectProcedure
    .input(z.object({ noun: word, verb: word.nullable(), classes: words.optional() }))
    .mutation(({ ctx, input }) => edit.saveNoun(ctx.project, input.noun, input)),

  forms: projectProcedure.query(({ ctx }) => {
    const added = new Map(lexiconEdits(ctx.project).forms)
    return projectForms(ctx.project).map(({ form, gloss }) => ({
      form,
      gloss,
      example: phraseOf('誘う', form),
      isAdded: added.has(form),
    }))
  }),
  addForm: onForm
    .input(z.object({ gloss: word }))
    .mutation(({ ctx, input }) => edit.addForm(ctx.project, input.form, input.gloss)),
  removeForm: onForm.mutation(({ ctx, input }) => edit.removeForm(ctx.project, input.form)),
})
