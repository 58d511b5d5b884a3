import type { Command } from 'commander'
import { refuseExisting } from '../../formats/temporary-files'
import demo from '../../jobs/demo.job'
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
