import { existsSync } from 'node:fs'
import { z } from 'zod'
import { listBackups } from '../../../core/backups'
import { pendingIntake } from '../../../core/log/staged'
import copyProject from '../../../core/old/copy-project.job'
import demo from '../../../core/old/demo.job'
import restore from '../../../core/old/restore-backup.job'
import sweep from '../../../core/old/sweep.job'
import { openProject } from '../../../core/open'
import { readPreferences, rememberProject } from '../../../core/preferences'
import { summaryOf } from '../../../core/summary'
import { refuseExisting } from '../../../formats/temporary-files'
import { procedure, projectProcedure, router } from '../trpc'

const atPath = z.object({ path: z.string().min(1) })

export const projects = router({
  create: procedure.input(atPath).mutation(({ input }) => {
    refuseExisting(input.path)
    openProject(input.path, { create: true }).close()
  }),

  demo: procedure.input(z.object({})).mutation(({ ctx }) => ctx.startJob(demo, {})),

  /** Opens the window's project, migrating it if need be. */
  open: projectProcedure.mutation(({ ctx }) => {
    rememberProject(ctx.project.path)
    if (pendingIntake(ctx.project)) ctx.startJobHere(sweep, {})
    return summaryOf(ctx.project, ctx.annotator)
  }),

  summary: projectProcedure.query(({ ctx }) => summaryOf(ctx.project, ctx.annotator)),

  recent: procedure.query(() => readPreferences().recent.filter((path) => existsSync(path))),

  /** Takes a path, because the project may be too damaged to open. */
  backups: procedure
    .input(atPath.extend({ id: z.string().optional() }))
    .query(({ input }) => listBackups(input.path, input.id)),

  copy: projectProcedure
    .input(atPath.partial())
    .mutation(({ ctx, input }) => ctx.startJobHere(copyProject, input)),

  restore: procedure
    .input(atPath.extend({ backup: z.string() }))
    .mutation(({ ctx, input }) => ctx.startJob(restore, input)),
})
