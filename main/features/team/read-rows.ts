// Reads files of rulings and of systems' outputs.

import { type AnswerRows, type FileAnswer, QUESTION_COLUMNS, readAnswerRows } from '../../core/answers/read'
import { type TableChoices, tableOptionsOf } from '../../core/inputs'
import type { Project } from '../../core/project'
import { declaredQuestions, noSuchQuestion, versionsNamed } from '../../core/questions/history'
import { type ItemKind, itemOf } from '../../core/review/kinds'
import { lacks } from '../../core/review/question'
import { declaredAs } from '../../core/review/scope'
import { parseNumber } from '../../engine/parse-number'
import { UserError } from '../../engine/user-error'
import { orRejected } from '../../formats/describe-error'
import { cellText, refuseRejected } from '../../formats/table/table'

/** The rows of a file that answer these kinds' questions. Those that name another declared question are left out. */
export async function readRowsOf(
  project: Project,
  kinds: ItemKind[],
  input: TableChoices & { file: string },
) {
  const usual = [
    ...kinds[0]!.namedBy,
    'verdict',
    'value',
    'synonymous',
    'decision',
    'label',
    'weight',
    'comment',
  ]
  const declared = kinds.flatMap(({ name }) => declaredAs(project, name) ?? [])
  const rows = await readAnswerRows(
    input.file,
    declared[0] ? [...usual, ...QUESTION_COLUMNS, 'score'] : usual,
    tableOptionsOf(input),
  )
  const records = rows.records.filter(({ line, value: { question } }) => {
    if (question === undefined) {
      if (kinds.length > 1) throw lacks('question (give --question)').at(rows.file, line)
      return true
    }
    const all = declaredQuestions(project)
    if (versionsNamed(all, question).length === 0) throw noSuchQuestion(all, question).at(rows.file, line)
    return versionsNamed(declared, question).length > 0
  })
  return { ...rows, records }
}

/** A system's output on a scale is any number, and need not be one of its points. */
export function numbersInRows(
  project: Project,
  { file, records, rejected }: AnswerRows,
  kind: ItemKind,
): FileAnswer[] {
  const find = kind.finder(project)
  const answers = records.flatMap(({ line, value: cells }) =>
    orRejected(rejected, line, () => {
      const typed = cellText(cells.score ?? cells.verdict ?? cells.answer)
      const number = parseNumber(typed) ?? parseNumber(typed, ',')
      if (number === undefined) throw new UserError('it has no number in score', 'score に数値がありません')
      const key = find(cells)
      return key === undefined
        ? []
        : [{ line, item: itemOf(project, { kind: kind.name, key }), verdict: String(number) }]
    }),
  )
  refuseRejected({ file, rejected })
  return answers
}
