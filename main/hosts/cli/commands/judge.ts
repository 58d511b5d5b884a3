import { type Command, Option } from 'commander'
import { z } from 'zod'
import { type Baseline, BASELINES } from '../../../engine/paraphrase/baselines'
import { normalizeItem, type ParaphraseItem } from '../../../engine/paraphrase/items'
import { DefaultJudge } from '../../../engine/paraphrase/judge/default-judge'
import { rulesFromLexicon } from '../../../engine/paraphrase/judge/lexicon-rules'
import { judgeByDefault, judgeByRules, type Outcome } from '../../../engine/paraphrase/judge/outcome'
import { UserError } from '../../../engine/user-error'
import { shippedLexicon } from '../../../formats/shipped-lexicon'
import { type ReadRecord, readRecords } from '../../../formats/table/records'
import { refuseRejected } from '../../../formats/table/rejections'
import { jsonOption } from '../options'
import { printRows } from '../output'
import { addTableOptions, type TableFlags, tableOptionsOf } from '../table-input'

interface Flags extends TableFlags {
  project?: string
  model?: 'rules' | Baseline
  json?: boolean
}

const itemSchema = z.object({ n: z.string(), c: z.string(), v: z.string(), form: z.string() })

async function outcomesOf(items: ParaphraseItem[], { project, model }: Flags): Promise<Outcome[]> {
  if (project !== undefined) {
    const { readProject } = await import('../../../core/open')
    const { judgeItems } = await import('../../../features/light-verbs/studies/baselines')
    return readProject(project, (opened) => judgeItems(opened, items, model))
  }
  if (model === undefined) return judgeByDefault(new DefaultJudge(shippedLexicon()), items)
  if (model === 'rules') return judgeByRules(rulesFromLexicon(shippedLexicon()), items)
  throw new UserError(
    `${model} compares contexts in a corpus; name a project that has one with --project`,
    `${model} はコーパスの文脈を比べます。コーパスのあるプロジェクトを --project で指定してください`,
  )
}

/** In JSON each row keeps its other columns. */
function* answered(records: readonly ReadRecord<ParaphraseItem>[], outcomes: Outcome[], { json }: Flags) {
  for (const [index, { original, value }] of records.entries()) {
    yield Object.assign({}, json ? original : undefined, value, outcomes[index])
  }
}

export default function register(program: Command): void {
  const command = program
    .command('judge')
    .description("say whether each phrase means its noun's verb in the given form")
    .argument('<file>', 'a table or JSON Lines with n, c, v and form, or - for stdin')
    .option('--project <project>', "use this project's judgments, lexicon and corpus")
    .addOption(
      new Option('--model <name>', "one of the paper's models (default: Mekiki's own)").choices([
        'rules',
        ...BASELINES,
      ]),
    )
    .addOption(jsonOption())
  addTableOptions(command).action(async (file: string, flags: Flags) => {
    const table = await readRecords(file, itemSchema, tableOptionsOf(flags))
    refuseRejected(table)
    const items = table.records.map(({ line, value }) => {
      try {
        return normalizeItem(value)
      } catch (error) {
        throw error instanceof UserError ? error.at(table.file, line) : error
      }
    })
    const outcomes = await outcomesOf(items, flags)
    await printRows(answered(table.records, outcomes, flags), flags)
  })
}
