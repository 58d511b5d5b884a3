import type { Command } from 'commander'
import open from 'open'
import { hasDisplay, runDesktop } from '../electron'
import { printNote } from '../output'
import { preparedProject, serve } from '../serve'

export default function register(program: Command): void {
  program
    .command('open', { isDefault: true })
    .description('open the workbench; "mekiki" and "mekiki PROJECT" do the same')
    .argument('[project]', 'a .mekiki file; made if missing')
    .allowExcessArguments()
    .action(async (path: string | undefined, _options, { args }: Command) => {
      // A mistyped command must not become a new project.
      if (path !== undefined && (!/\.mekiki$/i.test(path) || args.length > 1)) {
        throw new Error(`"${args.join(' ')}" is neither a command nor one .mekiki file; see mekiki --help`)
      }
      const project = preparedProject(path)
      const obstacle = await runDesktop(project)
      if (obstacle === undefined) return
      printNote(`No desktop window, as ${obstacle}. Open this URL in a browser instead; Ctrl+C ends it.`)
      const url = await serve(project, 0)
      if (hasDisplay()) await open(url).catch(() => {})
    })
}
