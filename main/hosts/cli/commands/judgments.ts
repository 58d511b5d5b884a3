import { type Command, Option } from 'commander'
import { answerRows, briefRows, unjudgedCounts } from '../../../core/answers/table'
import addJudgments from '../../../core/old/add-judgments.job'
import exportJudgments from '../../../core/old/export-judgments.job'
import { readProject } from '../../../core/open'
import { ITEM_KINDS } from '../../../core/review/kinds'
import { refuseRejected } from '../../../formats/table/rejections'
import { annotatorOption, jsonOption } from '../options'
import { type OutputOptions, printNote, printObject, printRows } from '../output'
import { runJob } from '../run-job'
import { addTableOptions, type TableFlags, tableOptionsOf } from '../table-input'

const kindOption = (flags: string, description: string) =>
  new Option(flags, description).choices(ITEM_KINDS.map(({ name }) => name))

export default function register(program: Command): void {
  const judgments = program.command('judgments').description("add, list and export people's answers")

  addTableOptions(judgments.command('add'))
    .description('add answers on paraphrases; a row that equals the current answer is skipped')
    .argument('<project>')
    .argument('<file>', 'rows of n, c, v, form and verdict (yes, no or unsure); - is stdin')
    .addOption(annotatorOption())
    .addOption(jsonOption())
    .action(
      async (project: string, path: string, options: TableFlags & OutputOptions & { annotator?: string }) => {
        const { annotator } = options
        const result = await runJob(addJudgments, {
          project,
          path,
          annotator,
          table: tableOptionsOf(options),
        })
        refuseRejected(result)
        await printObject({ added: result.added }, options)
      },
    )

  judgments
    .command('list')
    .description("print each annotator's current answers")
    .argument('<project>')
    .addOption(kindOption('--kind <name>', 'the kind of item').default('paraphrase'))
    .option('--all', "add adjudicators' rulings, and every column of the export")
    .addOption(jsonOption())
    .action((path: string, options: OutputOptions & { kind: string; all?: boolean }) =>
      readProject(path, (project) => {
        const rows = options.all ? answerRows(project, [options.kind]) : briefRows(project, options.kind)
        return printRows(rows, options)
      }),
    )

  judgments
    .command('export')
    .description('write the current answers to a file')
    .argument('<project>')
    .argument('<file>', 'a .csv, .tsv, .xlsx or .jsonl file')
    .addOption(kindOption('--kind <name...>', 'the kinds of item (default: all)'))
    .addOption(jsonOption())
    .action(async (project: string, path: string, options: OutputOptions & { kind?: string[] }) => {
      for (const { count, what } of await readProject(project, unjudgedCounts)) {
        printNote(`left out: ${count} ${what.en} that no one has judged`)
      }
      await printObject(await runJob(exportJudgments, { project, path, kinds: options.kind }), options)
    })
}
