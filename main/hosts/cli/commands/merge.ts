import type { Command } from 'commander'
import type { MergeSummary } from '../../../features/team/merge/merge'
import mergeJob from '../../../features/team/old/merge.job'
import { jsonOption } from '../options'
import { type OutputOptions, printNote, printObject, printRows } from '../output'
import { runJob } from '../run-job'

function printRemarks({ files, annotators }: MergeSummary): void {
  for (const { path, parts, leftBehind } of files) {
    for (const { title, added, kept } of parts) {
      if (added > 0) printNote(`${path}: new ${title.en}: ${added}`)
      if (kept > 0) printNote(`${path}: ${title.en} that differ, where the project's are kept: ${kept}`)
    }
    for (const { kind, runs } of leftBehind)
      printNote(`${path}: ${kind} results that are not merged: ${runs}`)
  }
  for (const { annotator, conflicts } of annotators.filter((each) => each.conflicts > 0)) {
    printNote(
      `items that ${annotator} answered differently on two copies: ${conflicts}; see "mekiki adjudicate"`,
    )
  }
}

async function printSummary(summary: MergeSummary): Promise<void> {
  const { added, labelsChanged, lists, guidelines, golds, annotators, assignments } = summary
  await printObject({ added, labelsChanged, lists, guidelines, golds }, {})
  const owing = assignments.map(({ round, annotator, total, done, owed }) => ({
    round,
    annotator,
    total,
    done,
    owed,
  }))
  for (const rows of [annotators, owing].filter(({ length }) => length > 0)) {
    process.stdout.write('\n')
    await printRows(rows, {})
  }
}

export default (program: Command) =>
  program
    .command('merge')
    .description('merge returned files, copies or corpus shards into a project, in any order')
    .argument('<project>', 'made if it is missing')
    .argument('<other...>')
    .option('--dry-run', 'show what would change, and change nothing')
    .addOption(jsonOption())
    .action(async (project: string, paths: string[], options: OutputOptions & { dryRun?: boolean }) => {
      const summary = await runJob(mergeJob, { project, paths, preview: options.dryRun })
      printRemarks(summary)
      await (options.json ? printObject(summary, options) : printSummary(summary))
    })
