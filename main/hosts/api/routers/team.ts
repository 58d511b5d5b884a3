import { z } from 'zod'
import { describeGold, goldVersions, previewGold } from '../../../core/gold'
import { allGuidelines, guidelineHistory, writeGuidelines } from '../../../core/guidelines'
import { kindNamed } from '../../../core/review/kinds'
import { kindsInUse } from '../../../core/review/scope'
import { agreementReport } from '../../../features/team/agreement'
import { previewAssignment } from '../../../features/team/assign/assign'
import { assignmentProgress } from '../../../features/team/assign/assignments'
import { availableSources } from '../../../features/team/assign/sources'
import { conflictsOf, countDisputes } from '../../../features/team/disputes'
import { ANSWER_CHOICES, SUBJECTS } from '../../../features/team/interchange/offer'
import addSystem from '../../../features/team/old/add-system.job'
import assignJob from '../../../features/team/old/assign.job'
import exportTasks from '../../../features/team/old/export-tasks.job'
import freezeJob from '../../../features/team/old/freeze-gold.job'
import importTasks from '../../../features/team/old/import-tasks.job'
import mergeJob from '../../../features/team/old/merge.job'
import publishJob from '../../../features/team/publish/publish'
import { removeSystem, scorerFor } from '../../../features/team/systems'
import { EXPORT_FORMATS, READ_FORMATS } from '../../../formats/interchange/formats'
import { projectProcedure, router } from '../trpc'
import { tablePath } from './tables'

export type { Agreement, Coefficient } from '../../../engine/metrics/agreement'
export type { Measure } from '../../../engine/team/scoring'
export type { ExportFormat, ReadFormat } from '../../../formats/interchange/formats'
export type { AssignmentProgress } from '../../../features/team/assign/assignments'
export type { MergeSummary } from '../../../features/team/merge/merge'
export type { Scope } from '../../../core/review/scope'

const name = z.string().max(200)
const scope = z.object({ kind: name, sample: name.optional() })
const ofGold = z.object({ gold: name })

const plan = z.object({
  sample: name.optional(),
  queue: name.optional(),
  size: z.int().min(1).optional(),
  annotators: z.array(name).max(200),
  overlap: z.number(),
  copies: z.int().optional(),
  blind: z.boolean(),
  name: name.optional(),
  seed: z.int(),
})

const guidelines = router({
  inForce: projectProcedure.query(({ ctx }) => allGuidelines(ctx.project)[0] ?? null),
  history: projectProcedure.query(({ ctx }) => guidelineHistory(ctx.project)),
  write: projectProcedure
    .input(z.object({ text: z.string() }))
    .mutation(({ ctx, input }) => writeGuidelines(ctx.project, input.text, ctx.annotator)),
})

const assignments = router({
  sources: projectProcedure.query(({ ctx }) => availableSources(ctx.project)),
  preview: projectProcedure.input(plan).query(({ ctx, input }) => previewAssignment(ctx.project, input)),
  write: projectProcedure
    .input(z.object({ plan, folder: tablePath }))
    .mutation(({ ctx, input }) => ctx.startJobHere(assignJob, input)),
  progress: projectProcedure.query(({ ctx }) => assignmentProgress(ctx.project)),
})

const gold = router({
  versions: projectProcedure.query(({ ctx: { project } }) =>
    goldVersions(project).map((each) => ({
      ...describeGold(project, each),
      title: kindNamed(each.kind).title,
    })),
  ),
  preview: projectProcedure.input(scope).query(({ ctx, input }) => previewGold(ctx.project, input)),
  freeze: projectProcedure
    .input(scope.extend({ name }))
    .mutation(({ ctx, input }) => ctx.startJobHere(freezeJob, input)),
  publish: projectProcedure
    .input(ofGold.extend({ folder: tablePath, language: z.enum(['en', 'ja']), names: z.boolean() }))
    .mutation(({ ctx, input }) => ctx.startJobHere(publishJob, input)),
})

const systems = router({
  scores: projectProcedure.input(ofGold).query(({ ctx, input }) => {
    const { names, score } = scorerFor(ctx.project, input.gold)
    return names.map(score)
  }),
  compare: projectProcedure
    .input(ofGold.extend({ first: name, second: name }))
    .query(({ ctx, input }) => scorerFor(ctx.project, input.gold).compare(input.first, input.second)),
  add: projectProcedure
    .input(ofGold.extend({ path: tablePath }))
    .mutation(({ ctx, input }) => ctx.startJobHere(addSystem, input)),
  remove: projectProcedure
    .input(z.object({ kind: name, name }))
    .mutation(({ ctx, input }) => removeSystem(ctx.project, input.kind, input.name)),
})

const interchange = router({
  read: projectProcedure
    .input(z.object({ path: tablePath, format: z.enum(READ_FORMATS), annotator: name.optional() }))
    .mutation(({ ctx, input }) => ctx.startJobHere(importTasks, input)),
  write: projectProcedure
    .input(
      z.object({
        path: tablePath,
        format: z.enum(EXPORT_FORMATS),
        subject: z.enum(SUBJECTS).optional(),
        sample: name.optional(),
        answers: z.enum(ANSWER_CHOICES),
      }),
    )
    .mutation(({ ctx, input }) => ctx.startJobHere(exportTasks, input)),
})

export const team = router({
  guidelines,
  assignments,
  gold,
  systems,
  interchange,

  merge: projectProcedure
    .input(z.object({ paths: z.array(tablePath).min(1), preview: z.boolean() }))
    .mutation(({ ctx, input }) => ctx.startJobHere(mergeJob, input)),

  conflicts: projectProcedure.query(({ ctx: { project } }) =>
    conflictsOf(project).map((each) => ({ ...each, fields: kindNamed(each.kind).fields(project, each.key) })),
  ),

  kinds: projectProcedure.query(({ ctx }) => kindsInUse(ctx.project)),

  agreement: projectProcedure.input(scope).query(({ ctx, input }) => agreementReport(ctx.project, input)),

  openDisputes: projectProcedure
    .input(scope)
    .query(({ ctx, input }) => countDisputes(ctx.project, input.kind, 'open')),
})
