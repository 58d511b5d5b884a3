import type { Command } from 'commander'
import { z } from 'zod'
import { readProject } from '../../../core/open'
import { MAX_PHRASE_LENGTH, phraseSimilarity } from '../../../features/light-verbs/similarity/model'
import { foldName } from '../../../formats/table/columns'
import { readRecords } from '../../../formats/table/records'
import { refuseRejected } from '../../../formats/table/rejections'
import { jsonOption } from '../options'
import { type OutputOptions, printRows } from '../output'
import { addTableOptions, type TableFlags, tableOptionsOf } from '../table-input'

const phrase = z.string().max(MAX_PHRASE_LENGTH)

export default function register(program: Command): void {
  addTableOptions(program.command('similarity'))
    .description('score how alike pairs of verbs are, from 0 to 1')
    .argument('<project>')
    .argument('<file>', 'pairs {a,b} of verbs in any inflection; - for stdin')
    .option('--details', 'also print the parts of each score')
    .addOption(jsonOption())
    .action((path: string, file: string, options: OutputOptions & TableFlags & { details?: boolean }) =>
      readProject(path, async (project) => {
        const phrases = phraseSimilarity(project)
        const pairs = await readRecords(file, z.object({ a: phrase, b: phrase }), tableOptionsOf(options))
        refuseRejected(pairs)
        const rows = pairs.records.map(({ value, original }) => {
          const { similarity = null, ...parts } = phrases.compare(value.a, value.b) ?? {}
          const others = Object.entries(original).filter(
            ([column]) => !Object.hasOwn(value, foldName(column)),
          )
          return { ...value, ...Object.fromEntries(others), similarity, ...(options.details && parts) }
        })
        await printRows(rows, options)
      }),
    )
}
