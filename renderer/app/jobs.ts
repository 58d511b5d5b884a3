import { useMutation, type UseMutationOptions } from '@tanstack/react-query'
import type { JobStatus, Ticket } from '../../main/hosts/api/types'
import { api, refresh } from './api'
import { createProjectStore, opening } from './location'
import { Cancelled, Failure } from './notify'

const RETRY_MS = 2000

export const runningJobs = createProjectStore<JobStatus[]>([])
/** Differs after every change to the project. */
export const projectRevision = createProjectStore('')
/** What has become of the project file, if it is no longer where it was. */
export const fileLoss = createProjectStore<'moved' | 'overwritten' | undefined>(undefined)
export const isConnected = createProjectStore(true)

/** Follows the backend while this project is open: its jobs, and every change to the project by anyone. */
export async function watchBackend(): Promise<void> {
  const watched = opening.get()
  let seen: { revision: string } | undefined
  while (opening.get() === watched) {
    try {
      // The first revision is asked for at once, or a change made meanwhile would pass for where the window began.
      const state = await api.jobs.watch.mutate({ seen: seen ? JSON.stringify(seen) : '' })
      fileLoss.set(state.loss)
      if (!state.loss && seen?.revision && state.revision !== seen.revision) refresh()
      seen = state
      projectRevision.set(state.revision)
      if (state.jobs.length + runningJobs.get().length > 0) runningJobs.set(state.jobs)
      isConnected.set(true)
    } catch {
      isConnected.set(false)
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS))
    }
  }
}

/** The job's output. Meanwhile the window shows its progress and a button to cancel it. */
export async function finishJob<Output>({ job }: Ticket<Output>): Promise<Output> {
  for (;;) {
    const outcome = await api.jobs.wait.mutate({ job })
    if (outcome?.state === 'done') return outcome.output as Output
    if (outcome) throw outcome.state === 'failed' ? new Failure(outcome.error) : new Cancelled()
  }
}

/** Whether a job is running in this project, even one that another window started, or this one before a reload. */
export function useIsRunning(procedure: { mutationKey: () => readonly unknown[] }): boolean {
  const name = (procedure.mutationKey().at(-1) as string[]).join('.')
  return runningJobs.use().some((job) => job.name === name)
}

/** A mutation that lasts until its job ends: `const add = useJob(api.corpus.add.mutate)`. */
export function useJob<Input, Output>(
  start: (input: Input) => Promise<Ticket<Output>>,
  options?: Omit<UseMutationOptions<Output, Error, Input>, 'mutationFn'>,
) {
  return useMutation({ ...options, mutationFn: async (input: Input) => finishJob(await start(input)) })
}
