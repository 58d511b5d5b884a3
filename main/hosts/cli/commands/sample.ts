import { Argument, type Command } from 'commander'
import { readProject, withProject } from '../../../core/open'
import { itemsOfList, listNamed } from '../../../core/review/lists'
import { parseItemKey } from '../../../engine/paraphrase/items'
import {
  drawSample,
  paraphraseSamples,
  previewSample,
  type SamplePlan,
} from '../../../features/light-verbs/samples'
import { jsonOption, seedOption, wholeNumber } from '../options'
import { type OutputOptions, printObject, printRows } from '../output'

type DrawFlags = Omit<SamplePlan, 'purpose'> & OutputOptions & { dryRun?: boolean; allForms?: boolean }

export default function register(program: Command): void {
  const sample = program.command('sample').description('draw and list samples of paraphrases to judge')

  sample
    .command('draw')
    .description(
      "training: each pattern's most frequent candidates; test: a draw by frequency, never learned from",
    )
    .argument('<project>')
    .addArgument(new Argument('<purpose>').choices(['training', 'test']))
    .option('--name <name>', 'what to call it')
    .option(
      '--size <number>',
      'candidates for each pattern (training, default 10) or in all (test, default 200)',
      wholeNumber,
    )
    .option(
      '--min-count <number>',
      'leave out rarer candidates (default: 10, or 1 in a small corpus)',
      wholeNumber,
    )
    .option('--sentence-final', 'count only sentence-final occurrences')
    .option('--attested-only', 'ask only about forms that the corpus has (the default for test)')
    .option('--all-forms', 'ask about forms that the corpus lacks too')
    .option('--with-rule-only', 'test only patterns that have an induced rule')
    .option('--dry-run', 'show what would be drawn, and save nothing')
    .addOption(seedOption())
    .addOption(jsonOption())
    .action((path: string, purpose: SamplePlan['purpose'], flags: DrawFlags) =>
      withProject(path, (project) => {
        const plan = { ...flags, purpose, attestedOnly: flags.allForms ? false : flags.attestedOnly }
        return printObject((flags.dryRun ? previewSample : drawSample)(project, plan), flags)
      }),
    )

  sample
    .command('list')
    .description("list the samples, or one sample's items")
    .argument('<project>')
    .argument('[name]', "a sample's name or id")
    .addOption(jsonOption())
    .action((path: string, wanted: string | undefined, flags: OutputOptions) =>
      readProject(path, (project) => {
        const samples = paraphraseSamples(project)
        if (wanted === undefined)
          return printRows(
            samples.map(({ id, name, purpose, size }) => ({ name, purpose, items: size, id })),
            flags,
          )
        return printRows(
          itemsOfList(project, listNamed(samples, wanted).id).map(({ key }) => parseItemKey(key)),
          flags,
        )
      }),
    )
}
