import { initTRPC } from '@trpc/server'
import { z } from 'zod'
import type { Job } from '../../core/job'
import { openProject } from '../../core/open'
import { readPreferences } from '../../core/preferences'
import type { Project } from '../../core/project'
import { getOrCreate } from '../../engine/collections'
import { UserError } from '../../engine/user-error'
import { describeError } from '../../formats/describe-error'
import type { JobRunner } from './jobs'

export interface Context {
  /** The project that the calling window shows. */
  projectPath: string | undefined
  /** Those this thread has open, by path. */
  projects: Map<string, Project>
  jobs: JobRunner
}

function describeCause(cause: unknown, projectPath: string | undefined) {
  if (cause instanceof z.ZodError) {
    const detail = cause.issues.map((issue) => `${issue.path.join('.')} ${issue.message}`).join('; ')
    return { en: `a value cannot be used: ${detail}`, ja: `使えない値があります: ${detail}` }
  }
  const isFromSqlite = cause instanceof Error && cause.name === 'SqliteError'
  return describeError(cause, isFromSqlite ? projectPath : undefined)
}

const t = initTRPC.context<Context>().create({
  errorFormatter({ shape, error, ctx }) {
    const words = describeCause(error.cause ?? error, ctx?.projectPath)
    return { ...shape, message: words.en, data: { code: shape.data.code, httpStatus: 400, words } }
  },
})

export const router = t.router

/**
 * Queries run on a reading thread and mutations on the writing thread, which also serves judging:
 * a mutation must take milliseconds, or start a job and return its ticket.
 */
export const procedure = t.procedure.use(({ ctx, next }) => {
  const startJob = <Input, Output>(job: Job<Input, Output>, input: Input) =>
    ctx.jobs.start(job, input, ctx.projectPath)
  return next({ ctx: { startJob } })
})

export const projectProcedure = procedure.use(({ ctx, next }) => {
  if (ctx.projectPath === undefined) {
    throw new UserError('open a project first', '先にプロジェクトを開いてください')
  }
  const path = ctx.projectPath
  const project = getOrCreate(ctx.projects, path, () => openProject(path))
  const annotator = project.setting<string>('assignee') ?? readPreferences().annotator
  /** Gives the job this project. */
  const startJobHere = <Input extends { project?: string }, Output>(
    job: Job<Input, Output>,
    input: Omit<Input, 'project'>,
  ) => ctx.startJob(job, { ...input, project: path } as Input)
  return next({ ctx: { project, annotator, startJobHere } })
})

/** The input of a table that is sorted, searched and paged here; the renderer's `useTableView` makes it. */
export const tableView = <const Column extends string>(columns: readonly [Column, ...Column[]]) =>
  z.object({
    search: z.string().max(200),
    sort: z.enum(columns),
    descending: z.boolean(),
    offset: z.int().min(0),
    limit: z.int().min(1).max(500),
  })
