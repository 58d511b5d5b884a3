import { type Command, Option } from 'commander'
import { readProject, withProject } from '../../../core/open'
import { chooseDomains, chosenDomains } from '../../../features/training/data/roles'
import { removeThesaurus } from '../../../features/training/data/thesaurus'
import addJob from '../../../features/training/old/instances-add.job'
import exportJob, { type ExportPlan, rowsToExport } from '../../../features/training/old/instances-export.job'
import lockJob from '../../../features/training/old/instances-lock.job'
import removeJob from '../../../features/training/old/instances-remove.job'
import thesaurusJob from '../../../features/training/old/instances-thesaurus.job'
import { overviewOf } from '../../../features/training/overview'
import { addInstanceOptions, type InstanceFlags, instanceOptionsOf } from '../instance-input'
import { encodingOption, seedOption, wholeNumber } from '../options'
import { type OutputOptions, printNote, printObject, printRows } from '../output'
import { runJob } from '../run-job'
import { printRejected } from '../table-input'
import { subcommand } from './subcommand'

async function add(
  project: string,
  file: string,
  flags: InstanceFlags & OutputOptions & { domain?: string },
) {
  const result = await runJob(addJob, {
    project,
    file,
    options: instanceOptionsOf(flags),
    domain: flags.domain,
  })
  const { added, known, filled, differing, rejected } = result
  printRejected(result)
  if (added + known === 0) printNote(`${result.file}: the file has no rows`)
  if (differing > 0)
    printNote(`${result.file}: instances already here with another label, which they keep: ${differing}`)
  await printObject({ added, known, filled, differing, rejected: rejected.length }, flags)
}

async function exportRows(project: string, flags: ExportPlan & OutputOptions & { output?: string }) {
  if (flags.output)
    return printObject(await runJob(exportJob, { ...flags, project, file: flags.output }), flags)
  const rows = await readProject(project, (open) =>
    runJob({ ...exportJob, run: (plan: ExportPlan, report) => rowsToExport(open, plan, report) }, flags),
  )
  await printRows(rows, flags)
}

async function setDomains(
  path: string,
  flags: OutputOptions & { source?: string; target?: string; unlabelled?: true },
) {
  const { source = null, target = null, unlabelled } = flags
  const chosen = await withProject(path, (project) => {
    if (source !== null || target !== null || unlabelled)
      chooseDomains(project, {
        source,
        target: unlabelled ? null : (target ?? chosenDomains(project).target),
      })
    return chosenDomains(project)
  })
  await printObject(chosen, flags)
}

export function addDataCommands(instances: Command): void {
  addInstanceOptions(
    subcommand(instances, 'add', 'add instances from CSV, TSV, xlsx or JSONL')
      .argument('<file>', '- for stdin')
      .option('--domain <name>', 'the domain of rows that name none'),
  ).action(add)

  subcommand(instances, 'export', 'print every instance as it was added, with its label, weight and decision')
    .option('-o, --output <file>', 'write a .csv, .tsv, .xlsx or .jsonl file instead')
    .option('--training', 'only what may be learned from: no test, unlabelled or misleading instance')
    .option('--weighted', 'multiply the weights by the three-level density weights')
    .addOption(
      new Option('--predictions', "the target's rows with the model's answers").conflicts([
        'training',
        'weighted',
      ]),
    )
    .action(exportRows)

  subcommand(instances, 'status', 'show the files, domains, test set and decisions').action(
    async (path: string, flags: OutputOptions) => printObject(await readProject(path, overviewOf), flags),
  )

  subcommand(instances, 'remove', "remove one file's instances; decisions on them are kept")
    .argument('<number>', "the file's id in `status`", wholeNumber)
    .action(async (project: string, file: number, flags: OutputOptions) =>
      printObject(await runJob(removeJob, { project, file }), flags),
    )

  subcommand(instances, 'domains', 'show or choose the source and the target')
    .option('--source <domain>', 'learn from this domain alone (default: all but the target)')
    .option('--target <domain>', 'the domain that the model is for')
    .addOption(new Option('--unlabelled', 'the target is whatever came without a label').conflicts('target'))
    .action(setDomains)

  subcommand(instances, 'thesaurus', 'import 分類語彙表, or lines of a word, a tab and its codes')
    .argument('<file>')
    .addOption(encodingOption())
    .action(async (project: string, file: string, flags: OutputOptions & { encoding?: string }) =>
      printObject(await runJob(thesaurusJob, { project, file, encoding: flags.encoding }), flags),
    )

  subcommand(instances, 'remove-thesaurus', 'go on without a thesaurus').action((path: string) =>
    withProject(path, (project) => removeThesaurus(project)),
  )

  subcommand(instances, 'lock', 'lock a random part of the target as a test set, for good')
    .option('--size <number>', 'how many instances (default: 30%, up to 2,000)', wholeNumber)
    .addOption(seedOption())
    .action(async (project: string, flags: OutputOptions & { size?: number; seed: number }) =>
      printObject(await runJob(lockJob, { project, size: flags.size, seed: flags.seed }), flags),
    )
}
