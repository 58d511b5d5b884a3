import type { Command } from 'commander'
import { wholeNumber } from '../options'
import { preparedProject, serve } from '../serve'

export default function register(program: Command): void {
  program
    .command('serve')
    .description('serve the workbench to a browser on this computer, and print its URL')
    .argument('[project]', 'a .mekiki file; made if missing')
    .option('--port <number>', 'the port on 127.0.0.1; 0 picks a free one', wholeNumber, 0)
    .action(async (project: string | undefined, { port }: { port: number }) => {
      await serve(preparedProject(project), port)
    })
}
