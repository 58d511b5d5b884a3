// The commands that start the workbench itself.

import { resolve } from 'node:path'
import type { Command as Program } from 'commander'
import open from 'open'
import { openProject } from '../../core/open'
import { loadCatalog } from '../../features'
import { projectQuery } from '../api/backend'
import { startServer } from '../server'
import { hasDisplay, runDesktop } from './electron'
import { printNote } from './output'

/** Makes the project if it is missing, and fails here, in one line, if it cannot be opened. */
async function preparedProject(path: string | undefined): Promise<string | undefined> {
  if (path === undefined) return undefined
  openProject(path, { catalog: await loadCatalog(), create: true }).close()
  return resolve(path)
}

/** Prints the URL, and serves until the process is told to end. */
async function serve(projectPath: string | undefined, port: number): Promise<string> {
  const server = await startServer(port)
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
    process.once(signal, () => void server.stop().finally(() => process.exit(0)))
  }
  const url = server.url + projectQuery(projectPath)
  process.stdout.write(`${url}\n`)
  return url
}

export function addWorkbenchCommands(program: Program): void {
  program
    .command('open', { isDefault: true })
    .description('open the workbench; "mekiki" and "mekiki PROJECT" do the same')
    .argument('[project]', 'a .mekiki file; made if missing')
    .allowExcessArguments()
    .action(async (path: string | undefined, _options, { args }: Program) => {
      // A mistyped command must not become a new project.
      if (path !== undefined && (!/\.mekiki$/i.test(path) || args.length > 1)) {
        throw new Error(`"${args.join(' ')}" is neither a command nor one .mekiki file; see mekiki --help`)
      }
      const project = await preparedProject(path)
      const obstacle = await runDesktop(project)
      if (obstacle === undefined) return
      printNote(`No desktop window, as ${obstacle}. Open this URL in a browser instead; Ctrl+C ends it.`)
      const url = await serve(project, 0)
      if (hasDisplay()) await open(url).catch(() => {})
    })

  program
    .command('serve')
    .description('serve the workbench to a browser on this computer, and print its URL')
    .argument('[project]', 'a .mekiki file; made if missing')
    .option('--port <number>', 'the port on 127.0.0.1; 0 picks a free one', '0')
    .action(async (project: string | undefined, { port }: { port: string }) => {
      if (!/^\d+$/.test(port) || Number(port) > 65_535)
        throw new Error('port must be a whole number up to 65,535')
      await serve(await preparedProject(project), Number(port))
    })
}
