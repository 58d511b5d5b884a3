import type { Command } from 'commander'
import demo from '../../../core/old/demo.job'
import { refuseExisting } from '../../../formats/temporary-files'
import { jsonOption } from '../options'
import { type OutputOptions, printObject } from '../output'
import { runJob } from '../run-job'

export default function register(program: Command): void {
  program
    .command('demo')
    .description('make a project of model-written sample data')
    .argument('<project>', 'a file that does not exist yet')
    .addOption(jsonOption())
    .action(async (path: string, options: OutputOptions) => {
      refuseExisting(path)
      await printObject(await runJob(demo, { path }), options)
    })
}
