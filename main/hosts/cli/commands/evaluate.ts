import type { Command } from 'commander'
import { readProject } from '../../../core/open'
import { allLists, listNamed } from '../../../core/review/lists'
import { evaluate } from '../../../features/light-verbs/evaluation'
import { jsonOption } from '../options'
import { type OutputOptions, printNote, printObject, printRows } from '../output'

export default function register(program: Command): void {
  program
    .command('evaluate')
    .description('score the paraphrase engine, as it stood before each answer, against the current labels')
    .argument('<project>')
    .option('--sample <name>', 'score only this sample; a random test sample also gives 95% intervals')
    .addOption(jsonOption())
    .action((path: string, options: OutputOptions & { sample?: string }) =>
      readProject(path, async (project) => {
        const result = evaluate(project, {
          list: options.sample && listNamed(allLists(project), options.sample).id,
        })
        if (options.json) return printObject(result, options)
        const { patterns, intervals, unpredicted: _, ...overall } = result
        await printRows([{ pattern: 'all', ...overall }, ...patterns], options)
        if (!intervals)
          return printNote('These items are not a random sample, so the figures describe them alone.')
        await printRows(
          Object.entries(intervals).map(([score, interval]) => ({ '95% interval': score, ...interval })),
          options,
        )
      }),
    )
}
