import type { Command } from 'commander'
import { listBackups } from '../../../core/backups'
import copyProject from '../../../core/old/copy-project.job'
import restoreBackup from '../../../core/old/restore-backup.job'
import { jsonOption } from '../options'
import { type OutputOptions, printObject, printRows } from '../output'
import { runJob } from '../run-job'

export default function register(program: Command): void {
  const backup = program.command('backup').description('copy a project safely, even while it is open')

  backup
    .command('make')
    .description('write a whole copy of a project')
    .argument('<project>')
    .argument('[copy]', "where to write it (default: among the project's backups)")
    .addOption(jsonOption())
    .action(async (project: string, path: string | undefined, options: OutputOptions) =>
      printObject(await runJob(copyProject, { project, path }), options),
    )

  backup
    .command('list')
    .description('list the backups made of the project at this path, newest first')
    .argument('<project>')
    .addOption(jsonOption())
    .action((project: string, options: OutputOptions) => printRows(listBackups(project), options))

  backup
    .command('restore')
    .description('check a backup and write it to a new project file')
    .argument('<backup>')
    .argument('<project>', 'a file that does not exist yet')
    .addOption(jsonOption())
    .action(async (source: string, path: string, options: OutputOptions) =>
      printObject(await runJob(restoreBackup, { backup: source, path }), options),
    )
}
