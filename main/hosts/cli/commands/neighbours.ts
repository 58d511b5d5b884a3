import type { Command } from 'commander'
import { readProject } from '../../../core/open'
import { UserError } from '../../../engine/user-error'
import { phraseSimilarity } from '../../../features/light-verbs/similarity/model'
import { jsonOption, wholeNumber } from '../options'
import { type OutputOptions, printRows } from '../output'

export default function register(program: Command): void {
  program
    .command('neighbours')
    .alias('neighbors')
    .description('list the verbs most like a verb')
    .argument('<project>')
    .argument('<verb>', 'a verb in any inflection, or a verb phrase')
    .option('--limit <number>', 'how many', wholeNumber, 20)
    .addOption(jsonOption())
    .action((path: string, verb: string, { limit, json }: OutputOptions & { limit: number }) =>
      readProject(path, (project) => {
        const phrases = phraseSimilarity(project)
        const verbs = phrases.verbsOf(verb)
        if (verbs.length === 0) {
          throw new UserError(`nothing was learnt about ${verb}`, `「${verb}」は学習されていません`).at(path)
        }
        const found = phrases.neighbours(verbs, limit)
        return printRows(json ? found : found.map((row) => ({ ...row, shared: row.shared.join(' ') })), {
          json,
        })
      }),
    )
}
