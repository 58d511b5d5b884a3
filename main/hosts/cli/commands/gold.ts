import type { Command } from 'commander'
import { describeGold, findGold, freezeGold, goldLabels, goldVersions } from '../../../core/gold'
import { readProject, withProject } from '../../../core/open'
import { kindNamed } from '../../../core/review/kinds'
import { type Scope, scopeOf } from '../../../core/review/scope'
import { jsonOption } from '../options'
import { type OutputOptions, printObject, printRows } from '../output'
import { addScopeOptions, goldOption } from '../team-options'

export default (program: Command) => {
  const gold = program.command('gold').description('freeze and read named versions of the labels')

  addScopeOptions(gold.command('freeze'))
    .description('freeze the current labels under a name; ties are left out')
    .argument('<project>')
    .argument('<name>')
    .addOption(jsonOption())
    .action((path: string, name: string, options: OutputOptions & Partial<Scope>) =>
      withProject(path, (project) =>
        printObject(freezeGold(project, name, scopeOf(project, options)), options),
      ),
    )

  gold
    .command('list')
    .description('list the versions, newest first')
    .argument('<project>')
    .addOption(jsonOption())
    .action((path: string, options: OutputOptions) =>
      readProject(path, (project) =>
        printRows(
          goldVersions(project).map((each) => describeGold(project, each)),
          options,
        ),
      ),
    )

  gold
    .command('show')
    .description("print a version's labels, with the votes behind each")
    .argument('<project>')
    .addOption(goldOption())
    .addOption(jsonOption())
    .action((path: string, options: OutputOptions & { gold?: string }) =>
      readProject(path, (project) => {
        const rows = goldLabels(project, findGold(project, options.gold).id).map(
          ({ kind, key, verdict, value, basis, votes }) => ({
            ...kindNamed(kind).fields(project, key),
            verdict,
            value,
            basis,
            votes,
          }),
        )
        return printRows(rows, options)
      }),
    )
}
