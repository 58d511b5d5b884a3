import { useMutation, type UseMutationOptions } from '@tanstack/react-query'
import type { JobStatus, Ticket } from '../../main/api/types'
import { api, refresh } from './api'
import { Cancelled, Failure } from './notify'
import { createStore } from './store'

const RETRY_MS = 2000

export const runningJobs = createStore<JobStatus[]>([])
/** Differs after every change to the project. */
export const projectRevision = createStore('')
export const isConnected = createStore(true)

/** Follows the backend for as long as the page lives: its jobs, and every change to the project by anyone. */
export async function watchBackend(): Promise<never> {
  let seen = { revision: '', jobs: [] as JobStatus[] }
  for (;;) {
    try {
      const state = await api.jobs.watch.mutate({ seen: JSON.stringify(seen) })
      if (state.revision !== seen.revision && seen.revision !== '') refresh()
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

/** A mutation that lasts until its job ends: `const add = useJob(api.corpus.add.mutate)`. */
export function useJob<Input, Output>(
  start: (input: Input) => Promise<Ticket<Output>>,
  options?: Omit<UseMutationOptions<Output, Error, Input>, 'mutationFn'>,
) {
  return useMutation({ ...options, mutationFn: async (input: Input) => finishJob(await start(input)) })
}
