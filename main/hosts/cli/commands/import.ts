import { type Command, Option } from 'commander'
import importTasks, { type ImportInput } from '../../../features/team/old/import-tasks.job'
import { READ_FORMATS } from '../../../formats/interchange/formats'
import { encodingOption, jsonOption } from '../options'
import { type OutputOptions, printNote, printObject } from '../output'
import { runJob } from '../run-job'
import { printRejected } from '../table-input'

export default (program: Command) =>
  program
    .command('import')
    .description("add another tool's file, as instances and judgments")
    .argument('<project>')
    .argument('<file>')
    .addOption(new Option('--format <name>', 'the tool').choices(READ_FORMATS).makeOptionMandatory())
    .option('--annotator <name>', 'whose answers they are, where the file names no one')
    .addOption(encodingOption())
    .addOption(jsonOption())
    .action(async (project: string, path: string, options: OutputOptions & ImportInput) => {
      const result = await runJob(importTasks, { ...options, project, path })
      const { instances, judgments, differing, rejected } = result
      printRejected(result)
      if (differing > 0) {
        printNote(
          `instances that keep a label other than the file's: ${differing}; give --annotator to add the file's as answers`,
        )
      }
      await printObject({ instances, judgments, rejected: rejected.length }, options)
    })
