import { pipeline } from 'node:stream/promises'
import type { Command } from 'commander'
import type { Paraphraser } from '../../../engine/paraphrase/rewriting/paraphraser'
import {
  paraphraseFile,
  type ParaphraseOptions,
} from '../../../features/light-verbs/rewriting/paraphrase-file'
import { shippedParaphraser } from '../../../formats/paraphraser'
import { encodingOption, jsonOption } from '../options'

async function paraphrase(file: string, options: ParaphraseOptions): Promise<void> {
  const print = (paraphraser: Paraphraser, project?: string) =>
    pipeline(paraphraseFile(paraphraser, file, { ...options, project }), process.stdout, { end: false })
  if (options.project === undefined) return print(shippedParaphraser())
  // Loaded only now, so that a run without a project starts without SQLite.
  const { readProject } = await import('../../../core/open')
  const { projectParaphraser } = await import('../../../features/light-verbs/model')
  await readProject(options.project, (project) => print(projectParaphraser(project), project.path))
}

export default function register(program: Command): void {
  program
    .command('paraphrase')
    .description("print each line's best rewrite with a plain verb; with --json, every rewrite")
    .argument('<file>', 'one sentence a line; - for stdin')
    .option('--project <project>', "use this project's judgments and lexicon")
    .addOption(jsonOption())
    .addOption(encodingOption())
    .action(paraphrase)
}
