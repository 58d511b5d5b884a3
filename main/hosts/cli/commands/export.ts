import { type Command, Option } from 'commander'
import { ANSWER_CHOICES, SUBJECTS } from '../../../features/team/interchange/offer'
import exportTasks, { type ExportInput } from '../../../features/team/old/export-tasks.job'
import { EXPORT_FORMATS } from '../../../formats/interchange/formats'
import { jsonOption } from '../options'
import { type OutputOptions, printObject } from '../output'
import { runJob } from '../run-job'

export default (program: Command) =>
  program
    .command('export')
    .description("write paraphrases or instances in another tool's format")
    .argument('<project>')
    .argument('<file>')
    .addOption(new Option('--format <name>', 'the tool').choices(EXPORT_FORMATS).makeOptionMandatory())
    .addOption(
      new Option('--subject <what>', 'what to write (default: instances, if there are any)').choices(
        SUBJECTS,
      ),
    )
    .option('--sample <name>', 'only the items of this sample, judged or not')
    .addOption(
      new Option('--answers <which>', "the project's labels, each annotator's votes, or none")
        .choices(ANSWER_CHOICES)
        .default('labels'),
    )
    .addOption(jsonOption())
    .action(async (project: string, path: string, options: OutputOptions & ExportInput) =>
      printObject(await runJob(exportTasks, { ...options, project, path }), options),
    )
