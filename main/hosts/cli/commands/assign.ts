import type { Command } from 'commander'
import { readProject } from '../../../core/open'
import { type AssignPlan, previewAssignment } from '../../../features/team/assign/assign'
import { DEFAULT_QUEUE_SIZE } from '../../../features/team/assign/sources'
import assignJob from '../../../features/team/old/assign.job'
import { decimalNumber, jsonOption, seedOption, wholeNumber } from '../options'
import { type OutputOptions, printRows } from '../output'
import { runJob } from '../run-job'

type Options = OutputOptions & Omit<AssignPlan, 'annotators'> & { out: string; dryRun?: boolean }

export default (program: Command) =>
  program
    .command('assign')
    .description('write a small project file for each annotator, with their share of a sample or a queue')
    .argument('<project>')
    .argument('<annotator...>')
    .option('--sample <name>', 'hand out this sample')
    .option(
      '--queue <name>',
      'hand out the head of this queue, such as learn, suspects:all or labelling:useful',
    )
    .option(
      '--size <number>',
      `how many items (default: a whole sample, ${DEFAULT_QUEUE_SIZE} of a queue)`,
      wholeNumber,
    )
    .option('--overlap <share>', 'the share, from 0 to 1, that more than one person judges', decimalNumber, 1)
    .option('--copies <number>', 'how many people judge each shared item (default: all)', wholeNumber)
    .option('--no-blind', "show the engine's hints, except on test items")
    .option('--name <text>', 'names the round and its files (default: round-1, round-2…)')
    .option('--out <folder>', 'where to write the files', '.')
    .option('--dry-run', 'show who would get how many, and write nothing')
    .addOption(seedOption())
    .addOption(jsonOption())
    .action(async (project: string, annotators: string[], options: Options) => {
      const plan = { ...options, annotators }
      const hands = options.dryRun
        ? await readProject(project, (open) => previewAssignment(open, plan))
        : await runJob(assignJob, { project, plan, folder: options.out })
      await printRows(hands, options)
    })
