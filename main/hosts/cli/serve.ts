import { resolve } from 'node:path'
import { openProject } from '../../core/open'
import { projectQuery } from '../api/backend'
import { startServer } from '../server'

/** Makes the project if it is missing, and fails here, in one line, if it cannot be opened. */
export function preparedProject(path: string | undefined): string | undefined {
  if (path === undefined) return undefined
  openProject(path, { create: true }).close()
  return resolve(path)
}

/** Prints the URL, and serves until the process is told to end. */
export async function serve(projectPath: string | undefined, port: number): Promise<string> {
  const server = await startServer(port)
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
    process.once(signal, () => void server.stop().finally(() => process.exit(0)))
  }
  const url = server.url + projectQuery(projectPath)
  process.stdout.write(`${url}\n`)
  return url
}
