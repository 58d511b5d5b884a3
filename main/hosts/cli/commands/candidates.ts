import type { Command } from 'commander'
import { readProject } from '../../../core/open'
import { selectCandidates } from '../../../features/corpus/candidate-table'
import { jsonOption, wholeNumber } from '../options'
import { type OutputOptions, printRows } from '../output'

interface Options extends OutputOptions {
  search?: string
  sentenceFinal?: boolean
  minCount?: number
  limit?: number
}

export default (program: Command) =>
  program
    .command('candidates')
    .description("list a project's light-verb candidates, most frequent first")
    .argument('<project>')
    .option('--search <text>', 'only those that contain this, such as 影響 or を与える')
    .option('--sentence-final', 'count only where the candidate ends its sentence, as the paper does')
    .option('--min-count <number>', 'only those seen this often', wholeNumber)
    .option('--limit <number>', 'print no more than this many', wholeNumber)
    .addOption(jsonOption())
    .action(async (path: string, options: Options) => {
      const { rows } = await readProject(path, (project) => selectCandidates(project, options))
      await printRows(
        rows.map(({ n, c, v, count }) => ({ n, c, v, count })),
        options,
      )
    })
