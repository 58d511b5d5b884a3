// The commands that work on a file, with a project or without. A project's code loads only if one is named.

import { z } from 'zod'
import { encoding, flag, inputFile, tableFields, tableOptionsOf } from '../../../core/inputs'
import { stream } from '../../../core/operation'
import { type Baseline, BASELINES } from '../../../engine/paraphrase/baselines'
import { type ParaphraseItem, readItem } from '../../../engine/paraphrase/items'
import { DefaultJudge } from '../../../engine/paraphrase/judge/default-judge'
import { judgeByDefault, judgeByRules } from '../../../engine/paraphrase/judge/outcome'
import { rulesFromLexicon } from '../../../engine/paraphrase/judge/paper-rules'
import { UserError } from '../../../engine/user-error'
import { orRejected } from '../../../formats/describe-error'
import { loadDictionary } from '../../../formats/dictionary'
import { paraphraseLines } from '../../../formats/paraphrase-lines'
import { shippedParaphraser } from '../../../formats/paraphraser'
import { shippedLexicon } from '../../../formats/shipped-lexicon'
import { refuseRejected } from '../../../formats/table/table'
import { mapLines } from '../../corpus/map-lines'

/** Each rewrite repeats its line, so the output grows with the square of a line's length. */
export const MAX_LINE_LENGTH = 20_000

const itemSchema = z.object({ n: z.string(), c: z.string(), v: z.string(), form: z.string() })

function shippedOutcomes(items: ParaphraseItem[], model?: 'rules' | Baseline) {
  if (model === undefined) return judgeByDefault(new DefaultJudge(shippedLexicon()), items)
  if (model === 'rules') return judgeByRules(rulesFromLexicon(shippedLexicon()), items)
  throw new UserError(
    `${model} compares contexts in a corpus; name a project that has one with --project`,
    `${model} はコーパスの文脈を比べます。コーパスのあるプロジェクトを --project で指定してください`,
  )
}

export default {
  paraphrase: stream({
    access: 'read if named',
    input: {
      file: inputFile.describe('one sentence a line; - for stdin'),
      encoding,
      runningText: flag(
        'join wrapped lines, or read a Word, PDF, HTML or Markdown file, and print a line for each sentence',
      ),
    },
    async run({ projectPath, open }, { file, encoding, runningText }) {
      const project = projectPath === undefined ? undefined : await open()
      const paraphraser = project
        ? (await import('./paraphraser')).projectParaphraser(project)
        : shippedParaphraser()
      return (json: boolean) =>
        mapLines(
          file,
          { encoding, runningText },
          {
            maxLineLength: MAX_LINE_LENGTH,
            inline: (text) => paraphraseLines(paraphraser, text, json),
            worker: 'paraphrase',
            workerData: { json, project: project?.path, dictionary: loadDictionary().buffer },
          },
        )
    },
    command: {
      name: 'paraphrase',
      description: "print each line's best rewrite with a plain verb; with --json, every rewrite",
      arguments: ['file'],
      print: (linesAs, out) => out.bytes(linesAs(out.json)),
    },
  }),

  judge: stream({
    access: 'read if named',
    input: {
      file: inputFile.describe('a table or JSON Lines with n, c, v and form, or - for stdin'),
      model: z
        .enum(['rules', ...BASELINES])
        .optional()
        .describe("a model of the paper on the synonymy of light-verb constructions (default: Mekiki's own)"),
      ...tableFields,
    },
    async run({ projectPath, open }, input) {
      const { readRecords } = await import('../../../formats/table/records')
      const table = await readRecords(input.file, itemSchema, tableOptionsOf(input))
      const project = projectPath === undefined ? undefined : await open()
      const lexicon = project
        ? (await import('../lexicon/lexicon')).projectLexicon(project)
        : shippedLexicon()
      const items = table.records.flatMap(({ line, value }) =>
        orRejected(table.rejected, line, () => [readItem(lexicon, value)]),
      )
      refuseRejected(table)
      const outcomes = project
        ? await (await import('../studies/baselines')).judgeItems(project, items, input.model)
        : shippedOutcomes(items, input.model)
      return { records: table.records, outcomes }
    },
    command: {
      name: 'judge',
      description: "say whether each phrase means its noun's verb in the given form",
      arguments: ['file'],
      // In JSON each row keeps its other columns.
      print: ({ records, outcomes }, out) =>
        out.rows(
          records.map(({ original, value }, index) =>
            Object.assign({}, out.json ? original : undefined, value, outcomes[index]),
          ),
        ),
    },
  }),
}
