import type { Command } from 'commander'
import { PAPER_DESIGN, type StudyDesign } from '../../../engine/ratio/study/design'
import studyJob from '../../../features/ranking/old/ratio-study.job'
import { decimalNumber, jsonOption, seedOption, wholeNumber } from '../options'
import { type OutputOptions, printRows } from '../output'
import { runJob } from '../run-job'

type Options = StudyDesign & OutputOptions & { auto?: boolean; details?: boolean }

const listOf = (parse: (text: string) => number) => (text: string) => text.split(',').map(parse)

async function printStudy({ json, auto, details, ...design }: Options): Promise<void> {
  const conditions = await runJob(studyJob, design)
  const rows = conditions.flatMap(({ experiment, bins, balance, sigma, results, species, weights, unseen }) =>
    results
      .filter(({ estimator }) => auto || estimator !== 'auto')
      .map(({ estimator, lambda, auc, deviation, paper, meanRatios }) => ({
        experiment,
        bins,
        balance,
        sigma,
        estimator,
        lambda,
        auc,
        deviation,
        paper,
        ...(details && { species, mean_ratios: meanRatios, unseen, weights }),
      })),
  )
  await printRows(rows, { json })
}

export default (program: Command) =>
  program
    .command('ratio-study')
    .description("rerun the likelihood-ratio paper's three experiments on data generated from Iris")
    .option('--auto', "add Mekiki's default estimator to the paper's four")
    .option('--details', 'add the weights, and the unseen values and mean ratio of each species')
    .option('--repeats <number>', 'draws of the data to average over', wholeNumber, PAPER_DESIGN.repeats)
    .option('--instances <number>', 'instances generated', wholeNumber, PAPER_DESIGN.instances)
    .option('--training <number>', 'training instances', wholeNumber, PAPER_DESIGN.training)
    .option('--test <number>', 'test instances of each species', wholeNumber, PAPER_DESIGN.test)
    .option('--bins <list>', 'numbers of bins', listOf(wholeNumber), PAPER_DESIGN.bins)
    .option(
      '--balances <list>',
      'versicolor for each virginica in training',
      listOf(decimalNumber),
      PAPER_DESIGN.balances,
    )
    .option(
      '--sigmas <list>',
      "deviations of experiment 3's added attributes",
      listOf(decimalNumber),
      PAPER_DESIGN.sigmas,
    )
    .option('--lambdas <list>', 'values of λ', listOf(decimalNumber), PAPER_DESIGN.lambdas)
    .addOption(seedOption())
    .addOption(jsonOption())
    .action(printStudy)
