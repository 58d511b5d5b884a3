import { type Command, Option } from 'commander'
import publishJob, { type PublishInput } from '../../../features/team/publish/publish'
import { jsonOption, seedOption } from '../options'
import { type OutputOptions, printObject } from '../output'
import { runJob } from '../run-job'
import { goldOption } from '../team-options'

export default (program: Command) =>
  program
    .command('publish')
    .description('write a report on a gold version, its tables and charts, and a release without text')
    .argument('<project>')
    .argument('<folder>', 'a new folder')
    .addOption(goldOption())
    .addOption(new Option('--language <code>', "the report's language").choices(['en', 'ja']).default('en'))
    .option('--names', "show the annotators' names instead of A1, A2…")
    .addOption(seedOption())
    .addOption(jsonOption())
    .action(async (project: string, folder: string, options: OutputOptions & PublishInput) =>
      printObject(await runJob(publishJob, { ...options, project, folder }), options),
    )
