// One of the backend's two threads. Each has its own connection to each open project.
import { setTimeout as sleep } from 'node:timers/promises'
import { parentPort } from 'node:worker_threads'
import { fetchRequestHandler } from '@trpc/server/adapters/fetch'
import { createBirpc } from 'birpc'
import type { Project } from '../../core/project'
import { openDatabase } from '../../core/sqlite'
import { shippedLexicon } from '../../formats/shipped-lexicon'
import { JobRunner } from './jobs'
import { appRouter } from './router'

/** How long a change waits for a query to let it into the project file. After that it is moved in later. */
const WAIT_FOR_READERS_MS = 8
const RETRY_MS = 20

const jobs = new JobRunner()
const projects = new Map<string, Project>()

const checkpointAll = () => [...projects.values()].map((project) => project.checkpoint()).every(Boolean)
const retry: NodeJS.Timeout = setTimeout(() => checkpointAll() || retry.refresh(), RETRY_MS)

/** So that a plain copy of the project file has every answer that was acknowledged. */
async function moveCommitsIntoFiles(): Promise<void> {
  const deadline = performance.now() + WAIT_FOR_READERS_MS
  while (!checkpointAll()) {
    if (performance.now() > deadline) return void retry.refresh()
    await sleep(1)
  }
}

async function call(procedure: string, body: string, projectPath?: string) {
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
  await moveCommitsIntoFiles()
  return { status: response.status, body: await response.text() }
}

function release(path: string): void {
  projects.get(path)?.close()
  projects.delete(path)
}

async function stop(): Promise<void> {
  await jobs.stop()
  for (const path of projects.keys()) release(path)
}

// Loaded while the page is, so that opening a project need not wait for them.
openDatabase(':memory:').close()
shippedLexicon()

const functions = { call, release, stop }
export type ThreadFunctions = typeof functions

createBirpc(functions, {
  post: (data) => parentPort!.postMessage(data),
  on: (listen) => parentPort!.on('message', listen),
})
