// Reads rows that each name an item and answer its question: people's answers, rulings, or a system's output.

import { z } from 'zod'
import { getOrCreate } from '../../engine/collections'
import { parseNumber } from '../../engine/parse-number'
import { UserError } from '../../engine/user-error'
import { describeError } from '../../formats/describe-error'
import { columnNamed } from '../../formats/table/columns'
import { parseJson } from '../../formats/table/json-rows'
import { readTable } from '../../formats/table/read-table'
import { recordsOf } from '../../formats/table/records'
import { cellText, refuseRejected, type Rejections, type TableOptions } from '../../formats/table/table'
import { personName } from '../inputs'
import type { NewAnswer } from '../log/record'
import type { Project } from '../project'
import { declaredQuestions, versionsNamed } from '../questions/history'
import { type ItemKind, kindNamed } from '../review/kinds'
import { answerIn, type Cells, fromOneWord, type Question, verdictIn, verdictsOf } from '../review/question'
import { chosenKind } from '../review/scope'

const ANSWER_COLUMNS = [
  'verdict',
  'annotator',
  'comment',
  'ruling',
  'kind',
  'value',
  'decision',
  'label',
  'weight',
  'synonymous',
]
/** The rest of what `judgments export` writes, so that it reads back whole. */
const RECORD_COLUMNS = ['conflict', 'predicted', 'score', 'guideline', 'seconds', 'answered_at', 'shown']
/** As a file of ratings has them: a declared question's name, and the whole answer in one cell. */
export const QUESTION_COLUMNS = ['question', 'answer']
/** Withdraws the answer. */
const CLEAR = 'clear'

const text = z.string().optional()
const TYPED_COLUMNS: Record<string, z.ZodType> = {
  annotator: personName.optional(),
  comment: z.string().max(10_000).optional(),
  reason: z.string().max(10_000).optional(),
  ruling: z.boolean().optional(),
  conflict: z.boolean().optional(),
  score: z.unknown().optional(),
  shown: z.unknown().optional(),
}

export interface AnswerRows extends Rejections {
  columns: readonly string[]
  records: { line: number; value: Cells }[]
}

/** Only `columns` are read, as a file may have others of the user's own. Without a header they are taken in order. */
export async function readAnswerRows(
  path: string,
  columns: readonly string[],
  options: TableOptions,
): Promise<AnswerRows> {
  if (/\.key$/i.test(path)) {
    const { readSensevalKey } = await import('../../formats/interchange/senseval')
    return { columns: [], ...(await readSensevalKey(path, options)) }
  }
  const table = await readTable(path, { expectedColumns: columns, ...options })
  const present = table.hasHeader
    ? columns.filter((column) => columnNamed(table.columns, column) >= 0)
    : columns
  const schema = z.object(
    Object.fromEntries(present.map((column) => [column, TYPED_COLUMNS[column] ?? text])),
  )
  return recordsOf(table, schema, {
    ...options,
    verbatim: ['key', 'text', 'sentence', 'rewritten'],
  }) as AnswerRows
}

/** Every column that a file of answers of these kinds may have, with the first kind's usual ones first. */
export const columnsFor = (kinds: readonly ItemKind[]) => [
  ...new Set([
    ...kinds[0]!.namedBy,
    ...ANSWER_COLUMNS,
    ...kinds.flatMap(({ namedBy }) => namedBy),
    ...RECORD_COLUMNS,
    ...QUESTION_COLUMNS,
  ]),
]

/** An answer as a file gives it. */
export interface FileAnswer extends NewAnswer {
  line: number
  /** As the file spells them, where it names anyone. */
  annotator?: string
  adjudicates?: boolean
  /** The same person has another answer on the item, and neither replaces the other. */
  isConflict?: boolean
}

function addRecord(answer: FileAnswer, cells: Cells): void {
  const { predicted, score, guideline, seconds, shown, answered_at: time } = cells
  const numberIn = (cell: unknown) => (cell === undefined ? null : (parseNumber(cellText(cell)) ?? null))
  const elapsed = numberIn(seconds)
  answer.prediction = predicted === undefined ? null : { verdict: predicted, score: numberIn(score) }
  answer.guideline = guideline ?? null
  answer.elapsedMs = elapsed === null ? null : Math.round(1000 * elapsed)
  answer.context = typeof shown === 'string' ? parseJson(shown) : shown
  if (!Number.isNaN(Date.parse(time!))) answer.answeredAt = new Date(time!).toISOString()
}

export const answerInRow = (question: Question, cells: Cells) =>
  verdictIn(question, cells) === undefined && cells.answer !== undefined
    ? fromOneWord(question, cells.answer)
    : answerIn(question, cells)

/**
 * Each row's answer, or an error that names the faulty rows. A row that does not say its kind is of the first one
 * that permits its verdict. `onUnknown` is told of a row that names no item, which is otherwise a fault.
 */
export function answersInRows(
  project: Project,
  { file, records, rejected }: AnswerRows,
  kinds: readonly ItemKind[],
  { isWanted, onUnknown }: { isWanted?: (key: string) => boolean; onUnknown?: () => void } = {},
): FileAnswer[] {
  const finders = new Map<ItemKind, ReturnType<ItemKind['finder']>>()
  const permits = ({ question }: ItemKind, cells: Cells) =>
    verdictsOf(question).includes(verdictIn(question, cells)!)
  const declared = declaredQuestions(project)
  const isDeclared = (name?: string) => name !== undefined && versionsNamed(declared, name).length > 0
  const named = new Map<string, ItemKind>()
  function kindOf(cells: Cells): ItemKind {
    // An export has both, and its kind is exact even after the question has changed. Other files have questions of their own.
    const choice = cells.kind
      ? { kind: cells.kind }
      : isDeclared(cells.question)
        ? { question: cells.question }
        : undefined
    if (kinds.length > 1 && choice)
      return getOrCreate(named, JSON.stringify(choice), () =>
        kindNamed(project, chosenKind(project, choice)!),
      )
    return kinds.find((kind) => permits(kind, cells)) ?? kinds[0]!
  }

  const answers: FileAnswer[] = []
  for (const { line, value: cells } of records) {
    try {
      const kind = kindOf(cells)
      const { verdict, value } =
        verdictIn(kind.question, cells) === CLEAR
          ? { verdict: null, value: null }
          : answerInRow(kind.question, cells)
      const key = getOrCreate(finders, kind, () => kind.finder(project, isWanted))(cells)
      if (key === undefined) {
        if (!onUnknown)
          throw new UserError(`no item has the id "${cells.id}"`, `id が「${cells.id}」の項目はありません`)
        onUnknown()
        continue
      }
      const answer: FileAnswer = {
        line,
        item: { kind: kind.name, key, group: kind.groupOf(key) },
        verdict,
        value,
        comment: verdict === null ? null : (cells.comment ?? cells.reason),
        annotator: cells.annotator,
        adjudicates: Boolean(cells.ruling),
        isConflict: Boolean(cells.conflict),
      }
      if (cells.answered_at !== undefined) addRecord(answer, cells)
      answers.push(answer)
    } catch (error) {
      if (!(error instanceof UserError)) throw error
      rejected.push({ line, cause: describeError(error) })
    }
  }
  refuseRejected({ file, rejected: rejected.sort((a, b) => a.line - b.line) })
  return answers
}

/** For a file that cannot change its mind, such as a system's output. */
export function refuseContradictions(file: string, answers: readonly FileAnswer[]): void {
  const firsts = new Map<string, FileAnswer>()
  for (const answer of answers) {
    const { line, verdict, value } = getOrCreate(firsts, answer.item.key, () => answer)
    if (verdict !== answer.verdict || value !== answer.value)
      throw new UserError(`it contradicts line ${line}`, `${line} 行目と矛盾しています`).at(file, answer.line)
  }
}
