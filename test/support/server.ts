import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { createInterface } from 'node:readline'
import { MEKIKI } from './cli'

/** Starts `mekiki serve`, on a project or without one. */
export async function serveProject(project?: string, entry = MEKIKI) {
  const child = spawn(process.execPath, [entry, 'serve', ...(project ? [project] : [])], {
    stdio: ['ignore', 'pipe', 'inherit'],
  })
  const ended = once(child, 'close')
  const [url] = await Promise.race([once(createInterface(child.stdout), 'line'), ended])
  if (typeof url !== 'string') throw new Error('mekiki serve ended without a URL')

  async function post(thread: string, procedure: string, input?: unknown) {
    const response = await fetch(new URL(`${thread}/${procedure}`, url), {
      method: 'POST',
      headers: { 'x-project': encodeURIComponent(project ?? '') },
      body: JSON.stringify(input),
    })
    const { result, error } = await response.json()
    if (error) throw new Error(error.message)
    return result.data
  }
  const mutate = (procedure: string, input?: unknown) => post('write', procedure, input)

  return {
    url,
    pid: child.pid,
    query: (procedure: string, input?: unknown) => post('read', procedure, input),
    mutate,
    /** Waits for the job of a ticket, and tells how it ended. */
    async outcomeOf(ticket: { job: string }) {
      for (;;) {
        const outcome = await mutate('jobs.wait', ticket)
        if (outcome) return outcome
      }
    },
    async stop(signal: NodeJS.Signals = 'SIGTERM') {
      child.kill(signal)
      await ended
    },
  }
}
