// One of the backend's two threads. Each has its own connection to each open project.
import { parentPort } from 'node:worker_threads'
import { fetchRequestHandler } from '@trpc/server/adapters/fetch'
import type { Project } from '../../core/project'
import { openDatabase } from '../../core/sqlite'
import { shippedLexicon } from '../../formats/shipped-lexicon'
import { JobRunner } from './jobs'
import { appRouter } from './router'
import type { ApiAnswer, ApiCall, ApiOrder } from './thread'

/** Soon after the last change the log is folded into the project file, so that a plain copy of it is whole. */
const CHECKPOINT_AFTER_MS = 1000

const jobs = new JobRunner()
const projects = new Map<string, Project>()

const checkpoint = setTimeout(() => {
  for (const project of projects.values()) project.checkpoint()
}, CHECKPOINT_AFTER_MS)

async function call({ procedure, body, projectPath }: ApiCall): Promise<ApiAnswer> {
  const response = await fetchRequestHandler({
    endpoint: '/',
    req: new Request(`http://api/${procedure}`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body,
    }),
    router: appRouter,
    allowMethodOverride: true,
    allowBatching: false,
    createContext: () => ({ projectPath, projects, jobs }),
    onError: ({ error }) => process.env.MEKIKI_DEBUG && console.error(error),
  })
  checkpoint.refresh()
  return { status: response.status, body: await response.text() }
}

function release(path: string): void {
  projects.get(path)?.close()
  projects.delete(path)
}

async function carryOut(order: ApiOrder): Promise<ApiAnswer | void> {
  if ('call' in order) return call(order.call)
  if ('release' in order) return release(order.release)
  await jobs.stop()
  for (const path of projects.keys()) release(path)
}

// Loaded while the page is, so that opening a project need not wait for them.
openDatabase(':memory:').close()
shippedLexicon()

parentPort!.on('message', ({ id, order }: { id: number; order: ApiOrder }) => {
  void carryOut(order).then((answer) => parentPort!.postMessage({ id, answer }))
})
