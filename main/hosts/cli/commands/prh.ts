import type { Command } from 'commander'
import exportPrh from '../../../features/light-verbs/old/export-prh.job'
import { jsonOption, wholeNumber } from '../options'
import { printObject } from '../output'
import { runJob } from '../run-job'

export default function register(program: Command): void {
  program
    .command('prh')
    .description("write a project's rewrites as prh rules, for textlint")
    .argument('<project>')
    .argument('<file>', 'the YAML file to write')
    .option('--min-count <number>', 'leave out unjudged candidates seen less often (default: 2)', wholeNumber)
    .addOption(jsonOption())
    .action(async (project: string, path: string, options: { minCount?: number; json?: boolean }) => {
      await printObject(await runJob(exportPrh, { project, path, minCount: options.minCount }), options)
    })
}
