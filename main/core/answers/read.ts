// Reads rows that each name an item and answer its question: people's answers, rulings, or a system's output.

import { z } from 'zod'
import { getOrCreate } from '../../engine/collections'
import { UNSURE } from '../../engine/log/derive'
import { parseNumber } from '../../engine/parse-number'
import { UserError } from '../../engine/user-error'
import { columnNamed } from '../../formats/table/columns'
import { parseJson } from '../../formats/table/json-rows'
import { openTable } from '../../formats/table/read-table'
import { recordReader } from '../../formats/table/records'
import {
  cellText,
  refuseRejected,
  type RejectedRow,
  rejecting,
  type Rejections,
  type TableOptions,
} from '../../formats/table/table'
import { personName } from '../inputs'
import type { Item } from '../log/items'
import type { NewAnswer } from '../log/record'
import type { Project } from '../project'
import { declaredQuestions, versionsNamed } from '../questions/history'
import { type ItemKind, kindNamed, kindsOf } from '../review/kinds'
import { answerIn, type Cells, fromOneWord, type Question, verdictIn } from '../review/question'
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

/** Gives each row to `take` as it is read, so that a large file is never held whole. */
async function forEachRow(
  path: string,
  columns: readonly string[],
  options: TableOptions,
  take: (line: number, cells: Cells, rejected: RejectedRow[]) => void,
): Promise<Omit<AnswerRows, 'records'>> {
  if (/\.key$/i.test(path)) {
    const { readSensevalKey } = await import('../../formats/interchange/senseval')
    const { records, ...rejections } = await readSensevalKey(path, options)
    for (const { line, value } of records) take(line, value, rejections.rejected)
    return { columns: [], ...rejections }
  }
  const table = await openTable(path, { expectedColumns: columns, ...options })
  const { file, rejected } = table
  function readerNow() {
    const present = table.hasHeader
      ? columns.filter((column) => columnNamed(table.columns, column) >= 0)
      : columns
    const schema = z.object(
      Object.fromEntries(present.map((column) => [column, TYPED_COLUMNS[column] ?? text])),
    )
    return recordReader(table, schema, { ...options, verbatim: ['key', 'text', 'sentence', 'rewritten'] })
  }
  // By the number of columns, which grows as a JSON file is read.
  const readers = new Map<number, ReturnType<typeof readerNow>>()
  for await (const rows of table.batches) {
    const reader = getOrCreate(readers, table.columns.length, readerNow)
    for (const row of rows) {
      const cells = reader.read(row, rejected)
      if (cells) take(row.line, cells as Cells, rejected)
    }
  }
  return { file, columns: table.columns, rejected: rejected.sort((a, b) => a.line - b.line) }
}

/** Only `columns` are read, as a file may have others of the user's own. Without a header they are taken in order. */
export async function readAnswerRows(
  path: string,
  columns: readonly string[],
  options: TableOptions,
): Promise<AnswerRows> {
  const records: AnswerRows['records'] = []
  return {
    ...(await forEachRow(path, columns, options, (line, value) => records.push({ line, value }))),
    records,
  }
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

interface Finding {
  /** Settles a name that several items share. */
  isWanted?: (key: string) => boolean
  /** Is told of a row that names no item, which is otherwise a fault. */
  onUnknown?: () => void
}

/** Finds the item that a row names. Rows about one item share one object, which matters at a million rows. */
function itemFinder(project: Project, kind: ItemKind, { isWanted }: Finding) {
  const keyIn = kind.finder(project, isWanted)
  const items = new Map<string, Item>()
  const groups = new Map<string, string>()
  let last: { cells: Cells; item: Item } | undefined
  function itemWith(key: string): Item {
    const group = kind.groupOf(key)
    return { kind: kind.name, key, group: getOrCreate(groups, group, () => group) }
  }
  return (cells: Cells): Item | undefined => {
    if (last && kind.namedBy.every((column) => cells[column] === last!.cells[column])) return last.item
    const key = keyIn(cells)
    if (key === undefined) return undefined
    last = { cells, item: getOrCreate(items, key, () => itemWith(key)) }
    return last.item
  }
}

/** Collects the answers in rows. A row that does not say its kind is of the first one that permits its verdict. */
function answerCollector(project: Project, kinds: readonly ItemKind[], finding: Finding) {
  const finders = new Map<ItemKind, ReturnType<typeof itemFinder>>()
  const permits = ({ question }: ItemKind, cells: Cells) => {
    const given = verdictIn(question, cells)
    return given === UNSURE || question.choices.some(({ verdict }) => verdict === given)
  }
  const declared = declaredQuestions(project)
  const named = { kind: new Map<string, ItemKind>(), question: new Map<string, ItemKind | null>() }
  const chosen = (choice: Parameters<typeof chosenKind>[1]) =>
    kindNamed(project, chosenKind(project, choice)!)

  /** An export has both columns, and its kind is exact even after the question has changed. Other files have questions of their own. */
  function kindNamedIn({ kind, question }: Cells) {
    if (kind) return getOrCreate(named.kind, kind, () => chosen({ kind }))
    if (question === undefined) return null
    return getOrCreate(named.question, question, () =>
      versionsNamed(declared, question).length > 0 ? chosen({ question }) : null,
    )
  }

  const kindOf = (cells: Cells) =>
    kinds.length === 1
      ? kinds[0]!
      : (kindNamedIn(cells) ?? kinds.find((kind) => permits(kind, cells)) ?? kinds[0]!)

  function answerOf(line: number, cells: Cells): FileAnswer | void {
    const kind = kindOf(cells)
    const { verdict, value } =
      verdictIn(kind.question, cells) === CLEAR
        ? { verdict: null, value: null }
        : answerInRow(kind.question, cells)
    const item = getOrCreate(finders, kind, () => itemFinder(project, kind, finding))(cells)
    if (!item && finding.onUnknown) return finding.onUnknown()
    if (!item)
      throw new UserError(`no item has the id "${cells.id}"`, `id が「${cells.id}」の項目はありません`)
    const answer: FileAnswer = { line, item, verdict, value, annotator: cells.annotator }
    // The rest is rare, and leaving it out saves room.
    const comment = verdict === null ? null : (cells.comment ?? cells.reason)
    if (comment !== undefined) answer.comment = comment
    if (cells.ruling) answer.adjudicates = true
    if (cells.conflict) answer.isConflict = true
    if (cells.answered_at !== undefined) addRecord(answer, cells)
    return answer
  }

  const answers: FileAnswer[] = []
  function take(line: number, cells: Cells, rejected: RejectedRow[]): void {
    const answer = rejecting(rejected, line, () => answerOf(line, cells))
    if (answer) answers.push(answer)
  }
  return { answers, take }
}

/** Each row's answer, or an error that names the faulty rows. */
export function answersInRows(
  project: Project,
  { file, records, rejected }: AnswerRows,
  kinds: readonly ItemKind[],
  finding: Finding = {},
): FileAnswer[] {
  const { answers, take } = answerCollector(project, kinds, finding)
  for (const { line, value } of records) take(line, value, rejected)
  refuseRejected({ file, rejected: rejected.sort((a, b) => a.line - b.line) })
  return answers
}

/** The same for a file with answers of any kind, whose rows are not kept. */
export async function readAnswers(
  project: Project,
  path: string,
  options: TableOptions,
): Promise<FileAnswer[]> {
  const kinds = kindsOf(project)
  const { answers, take } = answerCollector(project, kinds, {})
  refuseRejected(await forEachRow(path, columnsFor(kinds), options, take))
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
