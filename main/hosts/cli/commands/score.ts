import type { Command } from 'commander'
import { readProject } from '../../../core/open'
import addSystem from '../../../features/team/old/add-system.job'
import { ENGINE, type Scorer, scorerFor } from '../../../features/team/systems'
import { jsonOption, seedOption } from '../options'
import { type OutputOptions, printRows } from '../output'
import { runJob } from '../run-job'
import { addTableOptions, type TableFlags, tableOptionsOf } from '../table-input'
import { goldOption } from '../team-options'

type Options = OutputOptions & TableFlags & { gold?: string; name?: string; seed: number }

const scoring = (parent: Command, name: string) =>
  parent
    .command(name)
    .argument('<project>')
    .addOption(goldOption())
    .addOption(seedOption())
    .addOption(jsonOption())

const printFrom = async (path: string, options: Options, rowsOf: (scorer: Scorer) => object[]) =>
  printRows(
    await readProject(path, (project) => rowsOf(scorerFor(project, options.gold, options.seed))),
    options,
  )

function scoreRow({ scores, ...row }: ReturnType<Scorer['score']>, { json }: Options) {
  const values = Object.fromEntries(scores.map(({ measure, value }) => [measure, value]))
  const intervals = Object.fromEntries(scores.map(({ measure, interval }) => [measure, interval]))
  return json ? { ...row, ...values, intervals } : { ...row, ...values }
}

export default (program: Command) => {
  const score = program.command('score').description('score systems against a gold version, and compare them')

  addTableOptions(scoring(score, 'add'))
    .description(
      "score a system's output and keep it: {n,c,v,form} with synonymous or verdict, {id,label}, or a .key file",
    )
    .argument('<file>')
    .option('--name <text>', "what to call the system (default: the file's name)")
    .action(async (project: string, path: string, options: Options) => {
      const { name } = await runJob(addSystem, { ...options, project, path, table: tableOptionsOf(options) })
      await printFrom(project, options, (scorer) => [scoreRow(scorer.score(name), options)])
    })

  scoring(score, 'list')
    .description(`score every system; "${ENGINE}" is the engine as it stood before each answer`)
    .action((path: string, options: Options) =>
      printFrom(path, options, (scorer) => scorer.names.map((name) => scoreRow(scorer.score(name), options))),
    )

  scoring(score, 'compare')
    .description('test the difference between two systems, resampling by candidate or word')
    .argument('<first>')
    .argument('<second>')
    .action((path: string, first: string, second: string, options: Options) =>
      printFrom(path, options, (scorer) =>
        scorer.compare(first, second).map(({ interval, ...test }) => ({
          ...test,
          low: interval?.low ?? null,
          high: interval?.high ?? null,
        })),
      ),
    )
}
