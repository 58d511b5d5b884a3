import type { Command } from 'commander'
import { answersOn } from '../../../core/log/answers'
import { findItem } from '../../../core/log/items'
import { oneAction } from '../../../core/log/record'
import { recordInBulk } from '../../../core/log/staged'
import { readProject, withProject } from '../../../core/open'
import type { Project } from '../../../core/project'
import { itemOf, kindNamed } from '../../../core/review/kinds'
import { scopeOf } from '../../../core/review/scope'
import { compareText } from '../../../engine/collections'
import { categoryOf } from '../../../engine/log/derive'
import { UserError } from '../../../engine/user-error'
import { readDecisions } from '../../../features/team/decisions'
import { conflictsOf, openDisputes } from '../../../features/team/disputes'
import { annotatorOption, jsonOption } from '../options'
import { type OutputOptions, printObject, printRows } from '../output'
import { addTableOptions, type TableFlags, tableOptionsOf } from '../table-input'
import { kindOption } from '../team-options'

type Options = OutputOptions & TableFlags & { kind?: string; annotator: string }

function disputeRows(project: Project, options: Options) {
  const { name, fields } = kindNamed(scopeOf(project, options).kind)
  return [...openDisputes(project, name)].map(({ kind, key }) => {
    const votes = answersOn(project, { kind, key }).filter(({ adjudicates }) => !adjudicates)
    const row = { ...fields(project, key), votes: votes.map(categoryOf).sort(compareText) }
    return options.json ? { ...row, key } : row
  })
}

async function addRulings(project: Project, path: string, options: Options): Promise<number> {
  const { kind } = scopeOf(project, options)
  const { file, decisions, unknown } = await readDecisions(project, kind, path, tableOptionsOf(options))
  const line =
    unknown[0] ?? [...decisions].find(([key]) => !findItem(project, { kind, key })?.changed)?.[1].line
  if (line !== undefined) {
    throw new UserError('no one has answered this item', 'この項目には誰も回答していません').at(file, line)
  }
  const rulings = [...decisions].map(([key, decision]) => ({ ...decision, item: itemOf({ kind, key }) }))
  return recordInBulk(project, oneAction({ annotator: options.annotator, adjudicates: true }, rulings))
}

export default (program: Command) => {
  const adjudicate = program.command('adjudicate').description('list disagreements, and rule on them')

  adjudicate
    .command('list')
    .description('list the disagreements that have no ruling, with the votes and no names')
    .argument('<project>')
    .addOption(kindOption())
    .addOption(jsonOption())
    .action(async (path: string, options: Options) =>
      printRows(await readProject(path, (project) => disputeRows(project, options)), options),
    )

  addTableOptions(adjudicate.command('add'))
    .description('add rulings: rows of "list", each with a verdict or a label')
    .argument('<project>')
    .argument('<file>')
    .addOption(annotatorOption().makeOptionMandatory())
    .addOption(kindOption())
    .addOption(jsonOption())
    .action(async (path: string, file: string, options: Options) =>
      printObject(
        { added: await withProject(path, (project) => addRulings(project, file, options)) },
        options,
      ),
    )

  adjudicate
    .command('conflicts')
    .description('list the items that one person answered differently on two copies')
    .argument('<project>')
    .addOption(jsonOption())
    .action((path: string, options: Options) =>
      readProject(path, (project) => {
        const rows = conflictsOf(project).map(({ kind, key, annotator, answers }) => ({
          ...kindNamed(kind).fields(project, key),
          annotator,
          answers: answers.map(categoryOf),
        }))
        return printRows(rows, options)
      }),
    )
}
