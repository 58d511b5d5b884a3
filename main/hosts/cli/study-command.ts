import { type Command, Option } from 'commander'
import { GOLD_SOURCES, type GoldSummary, type StudyInput } from '../../features/light-verbs/studies/studies'
import { jsonOption, seedOption } from './options'
import { type OutputOptions, printNote } from './output'

export type StudyFlags = Omit<StudyInput, 'project'> & OutputOptions

/** A command that scores paraphrase models on a project's gold. */
export const studyCommand = (program: Command, name: string, description: string) =>
  program
    .command(name)
    .description(description)
    .argument('<project>')
    .addOption(
      new Option(
        '--gold <source>',
        'the test samples, or all judgments by cross-validation (default: test, if any is judged)',
      ).choices(GOLD_SOURCES),
    )
    .option('--frozen <name>', 'score on this frozen gold version (default: the current labels)')
    .addOption(seedOption())
    .addOption(jsonOption())

export function printGold({ source, version, items, available, candidates, positives }: GoldSummary): void {
  const from = source === 'test' ? 'the test samples' : 'all judgments, cross-validated by candidate'
  const sampled = items < available ? `, sampled from ${available}` : ''
  printNote(
    `Gold: ${version ?? 'current labels'}, ${from}; ${items} items${sampled}, ${positives} synonymous, of ${candidates} candidates.`,
  )
}
