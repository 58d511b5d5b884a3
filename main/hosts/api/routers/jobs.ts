import { setTimeout as sleep } from 'node:timers/promises'
import { z } from 'zod'
import { revisionOf } from '../../../core/summary'
import { type Context, procedure, router } from '../trpc'

// Waiting calls end by themselves, since Electron never says that a request was abandoned.
const LONG_POLL_MS = 4000
const CHECK_EVERY_MS = 100
/** A job changes something all the time, and each answer has the window drawn and its queries fetched again. */
const PAUSE_DURING_JOBS_MS = 400

function stateOf({ projectPath, projects, jobs }: Context) {
  const project = projects.get(projectPath ?? '')
  return { revision: project ? revisionOf(project) : '', jobs: jobs.statuses(projectPath) }
}

// All are mutations, because the writing thread is the one that holds the jobs.
export const jobs = router({
  /** Answers once the project or its jobs differ from what the caller has `seen`, as JSON. */
  watch: procedure.input(z.object({ seen: z.string() })).mutation(async ({ ctx, input }) => {
    if (ctx.jobs.statuses(ctx.projectPath).length > 0 && input.seen !== '') await sleep(PAUSE_DURING_JOBS_MS)
    for (let waited = 0; ; waited += CHECK_EVERY_MS) {
      const state = stateOf(ctx)
      if (waited >= LONG_POLL_MS || JSON.stringify(state) !== input.seen) return state
      await sleep(CHECK_EVERY_MS)
    }
  }),

  /** How the job ended, or null if it is still running. */
  wait: procedure
    .input(z.object({ job: z.string() }))
    .mutation(({ ctx, input }) => Promise.race([ctx.jobs.outcome(input.job), sleep(LONG_POLL_MS, null)])),

  cancel: procedure
    .input(z.object({ job: z.string() }))
    .mutation(({ ctx, input }) => ctx.jobs.cancel(input.job)),
})
