import type { Command } from 'commander'
import learnJob, { DEFAULT_ITERATIONS, type LearnInput } from '../../../features/light-verbs/similarity/learn'
import { jsonOption, seedOption, wholeNumber } from '../options'
import { type OutputOptions, printObject } from '../output'
import { runJob } from '../run-job'

export default function register(program: Command): void {
  program
    .command('learn')
    .description("fit verb similarity on the project's corpus")
    .argument('<project>')
    .option(
      '--classes <number>',
      'latent classes, up to 1000 (default: by the size of the corpus)',
      wholeNumber,
    )
    .option('--iterations <number>', 'steps of EM', wholeNumber, DEFAULT_ITERATIONS)
    .option('--min-count <number>', 'leave out triples seen less often; the paper has 2', wholeNumber, 1)
    .addOption(seedOption())
    .addOption(jsonOption())
    .action(async (project: string, { json, ...settings }: OutputOptions & Omit<LearnInput, 'project'>) => {
      const { logLikelihood, ...sizes } = await runJob(learnJob, { project, ...settings })
      await printObject({ ...sizes, log_likelihood: logLikelihood }, { json })
    })
}
