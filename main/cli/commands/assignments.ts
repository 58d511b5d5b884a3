import type { Command } from 'commander'
import { readProject } from '../../project/open'
import { assignmentProgress } from '../../project/team/assignments'
import { jsonOption } from '../options'
import { type OutputOptions, printRows } from '../output'

export default (program: Command) =>
  program
    .command('assignments')
    .description('show who still owes what')
    .argument('<project>')
    .addOption(jsonOption())
    .action(async (path: string, options: OutputOptions) => {
      const assignments = await readProject(path, assignmentProgress)
      await printRows(
        assignments.map(({ id: _id, ...row }) => row),
        options,
      )
    })
