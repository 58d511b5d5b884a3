import type { Command } from 'commander'
import type { Paraphraser } from '../../engine/paraphrase/rewriting/paraphraser'
import { shippedParaphraser } from '../../formats/paraphraser'
import { readLineBatches } from '../../formats/text/read'
import { encodingOption, jsonOption } from '../options'
import { printLines } from '../output'

export default function register(program: Command): void {
  program
    .command('paraphrase')
    .description('rewrite the light-verb constructions in each line with plain verbs')
    .argument('<file>', 'one sentence a line, or - for stdin')
    .option('--project <project>', "use this project's judgments and lexicon")
    .addOption(encodingOption())
    .addOption(jsonOption())
    .action(async (file: string, options: { project?: string; encoding?: string; json?: boolean }) => {
      const run = async (paraphraser: Paraphraser) => {
        for await (const lines of readLineBatches(file, options)) {
          await printLines(lines, ({ text }) => {
            const rewrites = paraphraser.paraphrase(text)
            return options.json ? JSON.stringify({ text, rewrites }) : (rewrites[0]?.text ?? text)
          })
        }
      }
      if (options.project === undefined) return run(shippedParaphraser())
      const { readProject } = await import('../../project/open')
      const { projectParaphraser } = await import('../../project/paraphrase/paraphraser')
      await readProject(options.project, (project) => run(projectParaphraser(project)))
    })
}
