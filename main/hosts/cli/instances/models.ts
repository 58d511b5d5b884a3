import { type Command, Option } from 'commander'
import { readProject } from '../../../core/open'
import analyseJob from '../../../features/training/models/analyse'
import evaluateJob from '../../../features/training/models/evaluate'
import {
  type Evaluation,
  type EvaluationSettings,
  evaluationSettings,
  listEvaluations,
} from '../../../features/training/models/evaluations'
import compareJob from '../../../features/training/old/instances-compare.job'
import { overviewOf } from '../../../features/training/overview'
import { comparisonTable } from '../comparison-table'
import { seedOption } from '../options'
import { type OutputOptions, printNote, printObject, printRows } from '../output'
import { runJob } from '../run-job'
import { subcommand } from './subcommand'

type Flags = OutputOptions & { seed: number }

const VERDICTS = { gain: 'gain', loss: 'loss', none: 'no detectable gain' }

const tableOf = ({ systems }: Evaluation) =>
  systems.map(({ system, accuracy, interval, change }) => ({
    system,
    accuracy,
    '95% interval': `${interval.low.toFixed(3)} to ${interval.high.toFixed(3)}`,
    won: change?.won,
    lost: change?.lost,
    p: system === 'oracle' ? null : change?.p,
    verdict:
      system === 'oracle' ? 'oracle: scored on the labels that chose it' : change && VERDICTS[change.verdict],
  }))

async function evaluate(project: string, flags: EvaluationSettings & OutputOptions) {
  const run = await runJob(evaluateJob, { project, settings: evaluationSettings.parse(flags) })
  if (run)
    return flags.json
      ? printObject({ run: run.id, ...run.result }, flags)
      : printRows(tableOf(run.result), flags)
  printNote('No test instance has a label. Use `mekiki instances lock`, then label what it locked.')
  await printObject({ verdict: 'unknown' }, flags)
}

async function listRuns(path: string, flags: OutputOptions) {
  const runs = await readProject(path, listEvaluations)
  const brief = runs.map(({ id, createdAt, settings, isStale, result }) => ({
    run: id,
    at: createdAt,
    classifier: settings.classifier,
    stale: isStale,
    scored: result.scored,
    ...Object.fromEntries(result.systems.map(({ system, accuracy }) => [system, accuracy])),
  }))
  await printRows(flags.json ? runs : brief, flags)
}

function settingOption(name: 'classifier' | 'estimator' | 'weighting', description: string) {
  const schema = evaluationSettings.shape[name]
  return new Option(`--${name} <name>`, description)
    .choices(schema.unwrap().options)
    .default(schema.parse(undefined))
}

export function addModelCommands(instances: Command): void {
  subcommand(instances, 'analyse', 'rank the suspects, weigh the source, and order the target for labelling')
    .alias('analyze')
    .addOption(seedOption())
    .action(async (project: string, flags: Flags) => {
      const { words } = await runJob(analyseJob, { project, seed: flags.seed })
      const { analysis } = await readProject(project, overviewOf)
      const { all: ranked, ...flagged } = analysis?.flagged ?? {}
      await printObject({ words, ranked, ...flagged }, flags)
    })

  subcommand(instances, 'evaluate', 'score the baseline, weighted and cleaned models on the test set')
    .addOption(settingOption('classifier', 'the classifier'))
    .addOption(settingOption('estimator', 'how density ratios are estimated'))
    .addOption(settingOption('weighting', 'how they become weights'))
    .option('--leave-one-out', "also remove misleading instances, honestly and as the paper's oracle")
    .addOption(seedOption())
    .action(evaluate)

  subcommand(instances, 'runs', 'list past evaluations, newest first').action(listRuns)

  subcommand(instances, 'compare', "the paper's table over the project's words and domains")
    .option('--all', 'every method and variant')
    .addOption(seedOption())
    .action(async (project: string, flags: Flags & { all?: boolean }) => {
      const comparison = await runJob(compareJob, { project, variants: flags.all ?? false, seed: flags.seed })
      await (flags.json ? printObject(comparison, flags) : printRows(comparisonTable(comparison), flags))
    })
}
