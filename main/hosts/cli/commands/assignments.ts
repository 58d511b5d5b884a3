import type { Command } from 'commander'
import { readProject } from '../../../core/open'
import type { Project } from '../../../core/project'
import { kindNamed } from '../../../core/review/kinds'
import { assignmentProgress, owedItems } from '../../../features/team/assign/assignments'
import { jsonOption } from '../options'
import { type OutputOptions, printRows } from '../output'

function rowsOf(project: Project, byItem = false): object[] {
  const assignments = assignmentProgress(project)
  if (!byItem) return assignments.map(({ id: _id, ...row }) => row)
  return assignments.flatMap(({ id, round, annotator }) =>
    owedItems(project, id, annotator).map(({ kind, key }) => ({
      round,
      annotator,
      ...kindNamed(kind).fields(project, key),
    })),
  )
}

export default (program: Command) =>
  program
    .command('assignments')
    .description('show who still owes what')
    .argument('<project>')
    .option('--items', 'list each item that is owed')
    .addOption(jsonOption())
    .action(async (path: string, options: OutputOptions & { items?: boolean }) =>
      printRows(await readProject(path, (project) => rowsOf(project, options.items)), options),
    )
