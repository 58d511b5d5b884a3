import { basename } from 'node:path'
import { z } from 'zod'
import { Follower } from '../../core/log/follower'
import type { ItemRef } from '../../core/log/items'
import type { Project } from '../../core/project'
import type { Card, ItemKind, QueueSource } from '../../core/review/kinds'
import { lacks, oneChoice } from '../../core/review/question'
import { hashText } from '../../engine/random'
import { binOf } from '../../engine/ratio/bins'
import { type ColumnTable, tidyValue } from '../../engine/ratio/column'
import { type Contribution, rankingExplainer } from '../../engine/ratio/explain'
import { cellsOf } from '../../engine/ratio/ranked-rows'
import type { Ranking } from '../../engine/ratio/ranking'
import { parseJson } from '../../formats/table/json-rows'

export const ROW = 'row'
export const MISLABELLED = 'mislabelled'
const REASONS_KEPT = 8

/** The digest of the cells keeps an answer from passing to another row when the file is edited. */
const rowKeySchema = z.tuple([z.string(), z.string(), z.int(), z.string()])
type RowKey = [table: string, labelColumn: string, line: number, digest: string]

export interface RowContent {
  table: string
  line: number
  labelColumn: string
  /** Empty where the project no longer holds the row. */
  cells: { column: string; value: string }[]
}

export interface RowHint {
  positive: string
  score: number
  reasons: Contribution[]
}

export const parseRowKey = (key: string) => JSON.parse(key) as RowKey

function rowKey(table: ColumnTable, labelColumn: string, row: number): string {
  const digest = hashText(JSON.stringify(cellsOf({ table }, row).map(tidyValue))).toString(36)
  return JSON.stringify([basename(table.file), labelColumn, table.lines[row]!, digest] satisfies RowKey)
}

/** Makes the items that ask whether rows of a ranking have the right label. */
export function suspectCards(ranking: Ranking, suspects: { row: number; doubt: number }[]) {
  const { table, scores } = ranking
  const { label: labelColumn, positive } = ranking.models[0]!
  const explain = rankingExplainer(ranking)
  return suspects.map(({ row, doubt }) => {
    const cells = cellsOf(ranking, row).map((value, index) => ({ column: table.columns[index]!.name, value }))
    const card: Card<RowContent, RowHint> = {
      content: { table: basename(table.file), line: table.lines[row]!, labelColumn, cells },
      context: { label: cells.find(({ column }) => column === labelColumn)?.value },
      prediction: { verdict: MISLABELLED, score: doubt },
      hint: { positive, score: scores[row]!, reasons: explain(row).slice(0, REASONS_KEPT) },
    }
    return { key: rowKey(table, labelColumn, row), card: JSON.stringify(card) }
  })
}

/** The project's verdict on each row of a table that has one. */
export function rowVerdicts(project: Project, table: ColumnTable, labelColumn: string): Map<number, string> {
  const verdicts = new Map<number, string>()
  for (const { key, verdict } of new Follower(project, [ROW]).changes(project)) {
    const row = binOf(table.lines, parseRowKey(key)[2]) - 1
    if (verdict !== null && row >= 0 && rowKey(table, labelColumn, row) === key) verdicts.set(row, verdict)
  }
  return verdicts
}

const SUSPECTS = 'suspect_rows s JOIN runs r ON r.id = s.run AND r.published'

function card(project: Project, key: string): Card<RowContent, RowHint> {
  const stored = project.value<string>(
    `SELECT s.card FROM ${SUSPECTS} WHERE s.key = ? ORDER BY s.run DESC`,
    key,
  )
  if (stored !== undefined) return JSON.parse(stored) as Card<RowContent, RowHint>
  const [table, labelColumn, line] = parseRowKey(key)
  return { content: { table, line, labelColumn, cells: [] }, context: null, prediction: null, hint: null }
}

/** "Is this row's label right?" */
const rowKind = {
  name: ROW,
  title: { en: 'Table rows', ja: '表の行' },
  question: oneChoice({ en: 'Is this label right?', ja: 'このラベルは正しいですか？' }, [
    { verdict: 'correct', title: { en: 'The label is right', ja: 'ラベルは正しい' }, key: 'y' },
    { verdict: MISLABELLED, title: { en: 'Mislabelled', ja: 'ラベルが誤り' }, key: 'n' },
  ]),
  namedBy: ['key'],
  finder:
    () =>
    ({ key }) => {
      if (!rowKeySchema.safeParse(parseJson(key ?? '')).success) throw lacks('key')
      return key
    },
  groupOf: (key) => parseRowKey(key)[0],
  unitOf: (key) => key,
  fields(project, key) {
    const { table, line, labelColumn, cells } = card(project, key).content
    return {
      table,
      line,
      column: labelColumn,
      label: cells.find(({ column }) => column === labelColumn)?.value ?? null,
    }
  },
  textFields: [],
  unjudged: (project) => ({
    count: project.count(
      `SELECT count(DISTINCT s.key) FROM ${SUSPECTS}
       WHERE NOT EXISTS (SELECT 1 FROM items i JOIN answers a ON a.item = i.id WHERE i.kind = ? AND i.key = s.key)`,
      ROW,
    ),
    what: { en: 'suspect table rows', ja: 'ラベルが疑わしい表の行' },
  }),
  card,
} satisfies ItemKind<RowContent, RowHint>

const IS_ANSWERED = `EXISTS (SELECT 1 FROM items i JOIN answers a ON a.item = i.id
  WHERE i.kind = @kind AND i.key = s.key AND a.annotator = @annotator AND a.adjudicates = 0 AND NOT a.conflict)`

/** `rows:RUN`: the suspects of a ranking. */
export const rowsQueue = {
  name: 'rows',
  open: (project, run) => ({
    items: (annotator) =>
      project.all<ItemRef>(
        `SELECT @kind AS kind, key FROM suspect_rows s WHERE run = @run AND NOT ${IS_ANSWERED} ORDER BY position`,
        { kind: ROW, run: Number(run), annotator },
      ),
    progress: (annotator) =>
      project.get<{ done: number; total: number }>(
        `SELECT count(*) AS total, count(*) FILTER (WHERE ${IS_ANSWERED}) AS done FROM suspect_rows s WHERE run = @run`,
        { kind: ROW, run: Number(run), annotator },
      )!,
  }),
} satisfies QueueSource

export default [rowKind] as ItemKind[]
