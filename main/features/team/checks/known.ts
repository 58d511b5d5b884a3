// Where the known answers of check items come from: a file, a gold version, or the rulings.

import type { z } from 'zod'
import { answerInRow, columnsFor, readAnswerRows, refuseContradictions } from '../../../core/answers/read'
import { findGold, frozenWith, goldLabels } from '../../../core/gold'
import { count, flag, inputFile, shortText } from '../../../core/inputs'
import { refKey } from '../../../core/log/items'
import type { Project } from '../../../core/project'
import { declaredQuestions, versionsNamed } from '../../../core/questions/history'
import { spreadOf } from '../../../core/review/gold-label'
import { type ItemKind, itemOf, kindNamed } from '../../../core/review/kinds'
import { type Cells, fromOneWord, lacks, scaleOf } from '../../../core/review/question'
import { chosenKind, declaredAs } from '../../../core/review/scope'
import { groupBy } from '../../../engine/collections'
import { type Answer, UNSURE } from '../../../engine/log/derive'
import { UserError } from '../../../engine/user-error'
import { orRejected } from '../../../formats/describe-error'
import { refuseRejected } from '../../../formats/table/table'
import { canShow } from '../disputes'
import type { KnownItem } from './store'

export const checkFields = {
  checks: inputFile.optional().describe('mix in check items from this file of known answers'),
  checksFromGold: shortText.optional().describe('mix in check items from this gold version'),
  checksFromRulings: flag('mix in check items from those that have a ruling'),
  checkCount: count
    .optional()
    .describe(
      'how many checks each person gets (default: all of a file; otherwise a tenth of their share, and 10 at least)',
    ),
}

export type CheckChoice = z.output<z.ZodObject<typeof checkFields>>

/** Each row names an item and gives its answer, or has a column for each question. */
async function knownInFile(project: Project, path: string, kinds: ItemKind[]): Promise<KnownItem[]> {
  const names = kinds.flatMap(({ name }) => declaredAs(project, name)?.name ?? [])
  const shown = kinds.flatMap(({ madeUp }) => madeUp?.columns ?? [])
  const { file, records, rejected } = await readAnswerRows(
    path,
    [...new Set([...columnsFor(kinds), ...shown, ...names])],
    {},
  )
  const finders = new Map(kinds.map((kind) => [kind, kind.finder(project)]))
  const isCalled = ({ name }: ItemKind, typed: string) =>
    versionsNamed(declaredQuestions(project), typed).some(({ kind }) => kind === name)

  function itemIn(kind: ItemKind, cells: Cells) {
    const key = finders.get(kind)!(cells)
    const found = key === undefined ? kind.madeUp?.item(project, cells) : { key }
    if (found) return { kind: kind.name, ...found }
    throw new UserError('it names no item of the project', 'プロジェクトの項目に当たりません')
  }

  function answersIn(cells: Cells): [ItemKind, Answer][] {
    const inColumns = kinds.flatMap((kind): [ItemKind, Answer][] => {
      const cell = cells[declaredAs(project, kind.name)?.name ?? '']
      return cell === undefined || cells.question !== undefined
        ? []
        : [[kind, fromOneWord(kind.question, cell)]]
    })
    if (inColumns.length > 0) return inColumns
    const { question } = cells
    if (question === undefined && kinds.length > 1) throw lacks(`question (${names.join(', ')})`)
    if (question !== undefined && names.length > 0) chosenKind(project, { question })
    const asked =
      question === undefined || names.length === 0 ? kinds : kinds.filter((kind) => isCalled(kind, question))
    return asked.map((kind) => [kind, answerInRow(kind.question, cells)])
  }

  const known = records.flatMap(({ line, value: cells }) =>
    orRejected(rejected, line, () =>
      answersIn(cells).map(([kind, answer]) => ({ ...itemIn(kind, cells), ...answer, line })),
    ),
  )
  refuseRejected({ file, rejected })
  for (const own of groupBy(known, ({ kind }) => kind).values())
    refuseContradictions(
      file,
      own.map(({ line, verdict, value, ...item }) => ({ line, verdict, value, item: itemOf(project, item) })),
    )
  return known
}

/** A label over which people were split is too uncertain to check anyone by. */
const knownInGold = (project: Project, name: string): KnownItem[] =>
  frozenWith(project, findGold(project, name)).flatMap(({ id, kind }) => {
    const scale = scaleOf(kindNamed(project, kind).question)
    return goldLabels(project, id).filter(({ basis, votes }) =>
      scale && basis !== 'adjudicated' ? spreadOf(votes) <= scale.tolerance : basis !== 'majority',
    )
  })

const knownFromRulings = (project: Project, kinds: ItemKind[]) =>
  kinds.flatMap(({ name }) =>
    project.all<KnownItem>(
      "SELECT kind, key, verdict, value FROM items WHERE kind = ? AND basis = 'adjudicated' AND votes NOTNULL ORDER BY key",
      name,
    ),
  )

/** The known answers to these kinds' questions, or undefined where no checks are wanted. */
export async function knownItems(project: Project, choice: CheckChoice, kinds: ItemKind[]) {
  const { checks, checksFromGold, checksFromRulings, checkCount } = choice
  if (checks === undefined && checksFromGold === undefined && !checksFromRulings) {
    if (checkCount === undefined) return undefined
    throw new UserError(
      'say where the check items come from: --checks, --checks-from-gold or --checks-from-rulings',
      'チェック項目の出どころを指定してください (--checks、--checks-from-gold、--checks-from-rulings)',
    )
  }
  // Of two answers on one item, the later one stands.
  const all = [
    ...(checksFromGold === undefined ? [] : knownInGold(project, checksFromGold)),
    ...(checksFromRulings ? knownFromRulings(project, kinds) : []),
    ...(checks === undefined ? [] : await knownInFile(project, checks, kinds)),
  ]
  const known = [...new Map(all.map((item) => [refKey(item), item])).values()].filter(
    (item) =>
      item.verdict !== UNSURE &&
      kinds.some(({ name }) => name === item.kind) &&
      (item.card ?? canShow(project, item)),
  )
  if (known.length > 0) return known
  throw new UserError(
    'no check item has a known answer to the questions that are handed out',
    '配る質問について、正解の分かっているチェック項目がありません',
  )
}
