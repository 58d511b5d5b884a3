import { z } from 'zod'
import { canUndo } from '../../../core/log/record'
import { DECISION_KIND, instanceWithKey, LABEL_KIND } from '../../../features/training/data/instances'
import { chooseDomains } from '../../../features/training/data/roles'
import { removeThesaurus } from '../../../features/training/data/thesaurus'
import { allLabels, contentOf, labelsOfWord } from '../../../features/training/kinds'
import analyseJob from '../../../features/training/models/analyse'
import evaluateJob from '../../../features/training/models/evaluate'
import {
  confusionOfWord,
  evaluationSettings,
  listComparisons,
  listEvaluations,
  outcomeExamples,
  rightByWord,
  SYSTEMS,
} from '../../../features/training/models/evaluations'
import { currentAnalysis, weightsOf } from '../../../features/training/models/findings'
import addJob from '../../../features/training/old/instances-add.job'
import compareJob from '../../../features/training/old/instances-compare.job'
import decideJob from '../../../features/training/old/instances-decide.job'
import exportJob from '../../../features/training/old/instances-export.job'
import lockJob from '../../../features/training/old/instances-lock.job'
import removeJob from '../../../features/training/old/instances-remove.job'
import thesaurusJob from '../../../features/training/old/instances-thesaurus.job'
import undoJob from '../../../features/training/old/instances-undo.job'
import { classesOf, overviewOf } from '../../../features/training/overview'
import {
  INSTANCE_SORTS,
  instanceFilter,
  listedRow,
  selectInstances,
  sortInstances,
} from '../../../features/training/review/listing'
import { evidenceOn, latestWord, liveEffect } from '../../../features/training/review/live'
import { MARKS_QUEUE, markSchema, saveMark, sweptBy } from '../../../features/training/review/mark'
import { MAX_NAME_LENGTH } from '../../../formats/instances/read-instances'
import { projectProcedure, router, tableView } from '../trpc'
import { columnMapping, tableOptions, tablePath } from './tables'

export type { InstanceContent } from '../../../features/training/kinds'
export type { EvaluationSettings, OutcomeChoice, System } from '../../../features/training/models/evaluations'
export type { Reason } from '../../../features/training/models/findings'
export type { SuspectContent, SuspectHint } from '../../../features/training/kinds'
export type { LabelContent, LabelHint } from '../../../features/training/kinds'
export type { InstanceFilter, InstanceSort } from '../../../features/training/review/listing'
export type { Mark } from '../../../features/training/review/mark'
export type { Passage } from '../../../features/training/data/instances'

const seed = z.int().min(0).default(0)
const ofWord = z.object({ word: z.string() })

const data = router({
  add: projectProcedure
    .input(
      z.object({
        file: tablePath,
        options: tableOptions,
        mapping: columnMapping,
        domain: z.string().max(MAX_NAME_LENGTH).optional(),
      }),
    )
    .mutation(({ ctx, input: { options, mapping, ...input } }) =>
      ctx.startJobHere(addJob, { ...input, options: { ...options, mapping } }),
    ),
  remove: projectProcedure
    .input(z.object({ file: z.int() }))
    .mutation(({ ctx, input }) => ctx.startJobHere(removeJob, input)),
  addThesaurus: projectProcedure
    .input(z.object({ file: tablePath }))
    .mutation(({ ctx, input }) => ctx.startJobHere(thesaurusJob, input)),
  removeThesaurus: projectProcedure.mutation(({ ctx }) => removeThesaurus(ctx.project)),
  chooseDomains: projectProcedure
    .input(z.object({ source: z.string().nullable(), target: z.string().nullable() }))
    .mutation(({ ctx, input }) => chooseDomains(ctx.project, input)),
  lock: projectProcedure
    .input(z.object({ size: z.int().min(1), seed }))
    .mutation(({ ctx, input }) => ctx.startJobHere(lockJob, input)),
  analyse: projectProcedure.mutation(({ ctx }) => ctx.startJobHere(analyseJob, { seed: 0 })),
  export: projectProcedure
    .input(
      z.object({ file: tablePath, training: z.boolean(), weighted: z.boolean(), predictions: z.boolean() }),
    )
    .mutation(({ ctx, input }) => ctx.startJobHere(exportJob, input)),

  classes: projectProcedure.input(ofWord).query(({ ctx, input }) => classesOf(ctx.project, input.word)),
  weights: projectProcedure
    .input(ofWord.partial())
    .query(({ ctx, input }) => weightsOf(ctx.project, input.word)),
  telling: projectProcedure.query(({ ctx }) => currentAnalysis(ctx.project)?.result.telling ?? null),
})

const review = router({
  evidence: projectProcedure
    .input(z.object({ key: z.string() }))
    .query(({ ctx, input }) => evidenceOn(ctx.project, input.key)),
  /** On the given word, or else on that of the latest answer. */
  effect: projectProcedure
    .input(ofWord.partial().extend({ kind: z.enum([DECISION_KIND, LABEL_KIND]) }))
    .query(({ ctx, input }) => {
      const word = input.word ?? latestWord(ctx.project, input.kind)
      return word === undefined ? null : liveEffect(ctx.project, input.kind, word)
    }),
  labels: projectProcedure
    .input(ofWord.partial())
    .query(({ ctx, input: { word } }) =>
      word === undefined ? allLabels(ctx.project) : labelsOfWord(ctx.project, word),
    ),
  passage: projectProcedure
    .input(z.object({ key: z.string() }))
    .query(({ ctx, input }) => contentOf(ctx.project, instanceWithKey(ctx.project, input.key))),
  table: projectProcedure
    .input(tableView(INSTANCE_SORTS).extend({ filter: instanceFilter }))
    .query(({ ctx, input }) => {
      const selected = selectInstances(ctx.project, { ...input.filter, search: input.search })
      const page = sortInstances(selected, input.sort, input.descending).slice(
        input.offset,
        input.offset + input.limit,
      )
      return {
        total: selected.length,
        swept: sweptBy(input.filter, selected).length,
        rows: page.map(listedRow),
        canUndo: canUndo(ctx.project, { annotator: ctx.annotator, queue: MARKS_QUEUE }),
      }
    }),
  decideOne: projectProcedure
    .input(z.object({ key: z.string(), mark: markSchema }))
    .mutation(({ ctx, input }) => {
      const { key } = instanceWithKey(ctx.project, input.key)
      return saveMark(ctx.project, ctx.annotator, key, input.mark)
    }),
  decideAll: projectProcedure
    .input(z.object({ filter: instanceFilter, mark: markSchema }))
    .mutation(({ ctx, input }) => ctx.startJobHere(decideJob, { ...input, annotator: ctx.annotator })),
  undo: projectProcedure.mutation(({ ctx }) => ctx.startJobHere(undoJob, { annotator: ctx.annotator })),
})

const outcomeChoice = z.object({
  run: z.int(),
  system: z.enum(SYSTEMS),
  word: z.string().optional(),
  actual: z.string().optional(),
  answer: z.string().optional(),
})

const runs = router({
  evaluate: projectProcedure
    .input(evaluationSettings)
    .mutation(({ ctx, input }) => ctx.startJobHere(evaluateJob, { settings: input })),
  compare: projectProcedure
    .input(z.object({ variants: z.boolean(), seed }))
    .mutation(({ ctx, input }) => ctx.startJobHere(compareJob, input)),

  evaluations: projectProcedure.query(({ ctx }) => listEvaluations(ctx.project)),
  comparisons: projectProcedure.query(({ ctx }) => listComparisons(ctx.project)),
  words: projectProcedure
    .input(z.object({ run: z.int() }))
    .query(({ ctx, input }) => rightByWord(ctx.project, input.run)),
  confusion: projectProcedure
    .input(outcomeChoice)
    .query(({ ctx, input }) => confusionOfWord(ctx.project, input)),
  examples: projectProcedure
    .input(outcomeChoice)
    .query(({ ctx, input }) => outcomeExamples(ctx.project, input)),
})

export const instances = router({
  overview: projectProcedure.query(({ ctx }) => overviewOf(ctx.project)),
  data,
  review,
  runs,
})
