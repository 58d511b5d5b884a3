import { type Command, InvalidArgumentError, Option } from 'commander'
import { readProject, withProject } from '../../../core/open'
import { readPreferences } from '../../../core/preferences'
import { UserError } from '../../../engine/user-error'
import { currentAnalysis } from '../../../features/training/models/findings'
import decideJob from '../../../features/training/old/instances-decide.job'
import undoJob from '../../../features/training/old/instances-undo.job'
import { applyLabels, applyMarks, readLabels, readMarks } from '../../../features/training/old/mark-from-file'
import {
  INSTANCE_SORTS,
  type InstanceFilter,
  instanceFilter,
  type InstanceSort,
  listedRow,
  selectInstances,
  sortInstances,
} from '../../../features/training/review/listing'
import { type Mark, markSchema } from '../../../features/training/review/mark'
import { refuseRejected } from '../../../formats/table/rejections'
import { annotatorOption, decimalNumber, wholeNumber } from '../options'
import { type OutputOptions, printObject, printRows } from '../output'
import { runJob } from '../run-job'
import { addTableOptions, type TableFlags, tableOptionsOf } from '../table-input'
import { subcommand } from './subcommand'

type Flags = OutputOptions & { annotator?: string }

const annotatorOf = ({ annotator }: Flags) => annotator ?? readPreferences().annotator

function share(text: string): number {
  const value = decimalNumber(text)
  if (value < 0 || value > 1) throw new InvalidArgumentError('Give a number from 0 to 1.')
  return value
}

function addFilterOptions(command: Command): Command {
  const { reason, band, decision } = instanceFilter.shape
  return command
    .option('--word <word>', 'only this word')
    .option('--domain <name>', 'only this domain')
    .option('--label <label>', 'only those that have this label now')
    .option('--search <text>', 'only those with this in their text or id')
    .option('--min-suspicion <number>', 'only those at least this likely to be mislabelled', share)
    .addOption(new Option('--reason <name>', 'only those flagged so').choices(reason.unwrap().options))
    .addOption(new Option('--band <name>', 'only this band of density ratios').choices(band.unwrap().options))
    .addOption(new Option('--decision <name>', 'only those decided so').choices(decision.unwrap().options))
}

/** Without an analysis these conditions would select nothing, which would read as clean data. */
async function checkedFilter(path: string, flags: InstanceFilter): Promise<InstanceFilter> {
  const filter = instanceFilter.parse(flags)
  const needsAnalysis = (filter.reason ?? filter.band ?? filter.minSuspicion) !== undefined
  if (!needsAnalysis || (await readProject(path, currentAnalysis))) return filter
  throw new UserError('run `mekiki instances analyse` first', '先に分析を実行してください').at(path)
}

async function list(
  path: string,
  flags: InstanceFilter & OutputOptions & { sort: InstanceSort; limit?: number },
) {
  const filter = await checkedFilter(path, flags)
  const listed = await readProject(path, (project) => selectInstances(project, filter))
  const rows = sortInstances(listed, flags.sort, flags.sort === 'suspicion' || flags.sort === 'usefulness')
    .slice(0, flags.limit)
    .map(listedRow)
    .map(({ id, role, label, decision, suspicion, suggested, reasons, ratio, text }) => ({
      id,
      role,
      label,
      decision: decision?.verdict ?? null,
      suspicion,
      suggested,
      reasons,
      ratio,
      text,
    }))
  await printRows(rows, flags)
}

type DecideFlags = InstanceFilter & Flags & { to?: string; weight?: number; comment?: string }

async function decide(project: string, decision: Mark['decision'], flags: DecideFlags) {
  const mark = { decision, label: flags.to, weight: flags.weight, reason: flags.comment }
  const filter = await checkedFilter(project, flags)
  await printObject(await runJob(decideJob, { project, annotator: annotatorOf(flags), filter, mark }), flags)
}

export function addDecisionCommands(instances: Command): void {
  const fromFile = (name: string, description: string) =>
    addTableOptions(subcommand(instances, name, description).argument('<file>').addOption(annotatorOption()))

  fromFile(
    'mark',
    'save decisions: id, decision (keep, misleading, relabel, downweight, clear), label…',
  ).action(async (path: string, file: string, flags: Flags & TableFlags) => {
    const marks = await readMarks(file, tableOptionsOf(flags))
    refuseRejected(marks)
    const added = await withProject(path, (project) => applyMarks(project, annotatorOf(flags), marks))
    await printObject({ added }, flags)
  })

  fromFile('label', 'save labels of target instances: id, label').action(
    async (path: string, file: string, flags: Flags & TableFlags) => {
      const labels = await readLabels(file, tableOptionsOf(flags))
      refuseRejected(labels)
      const added = await withProject(path, (project) => applyLabels(project, annotatorOf(flags), labels))
      await printObject({ added }, flags)
    },
  )

  addFilterOptions(subcommand(instances, 'list', 'list instances with what the analysis found'))
    .addOption(
      new Option('--role <name>', 'only this role').choices(instanceFilter.shape.role.unwrap().options),
    )
    .addOption(new Option('--sort <column>', 'the order').choices(INSTANCE_SORTS).default('suspicion'))
    .option('--limit <number>', 'print no more than this many', wholeNumber)
    .action(list)

  const deciding = subcommand(
    instances,
    'decide',
    'make one decision on every undecided source instance that fits',
  )
  deciding.addArgument(deciding.createArgument('<decision>').choices(markSchema.shape.decision.options))
  addFilterOptions(deciding)
    .option('--to <label>', 'the new label (default: the suggested one)')
    .option('--weight <number>', 'the lowered weight (default: 0.1)', share)
    .option('--comment <text>', 'the reason, which is exported')
    .addOption(annotatorOption())
    .action(decide)

  subcommand(instances, 'undo', 'take back the latest `mark`, `label` or `decide`')
    .addOption(annotatorOption())
    .action(async (project: string, flags: Flags) =>
      printObject(await runJob(undoJob, { project, annotator: annotatorOf(flags) }), flags),
    )
}
