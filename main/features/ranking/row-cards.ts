// How a row of a ranked table is named and shown as an item, and what people have answered about it.

import { basename } from 'node:path'
import { Follower, standingVerdict } from '../../core/log/follower'
import type { Project } from '../../core/project'
import type { Card } from '../../core/review/kinds'
import { hashText } from '../../engine/random'
import { binOf } from '../../engine/ratio/bins'
import { type ColumnTable, tidyValue } from '../../engine/ratio/column'
import { type Contribution, rankingExplainer } from '../../engine/ratio/explain'
import { cellsOf } from '../../engine/ratio/ranked-rows'
import type { Ranking } from '../../engine/ratio/ranking'

/** The kind that asks whether a row's label is right. */
export const ROW = 'row'
/** The kind that asks whether a row is in the class of interest. */
export const MEMBERSHIP = 'membership'
export const MISLABELLED = 'mislabelled'
const REASONS_KEPT = 8

/** The digest of the cells keeps an answer from passing to another row when the file is edited. Only a membership has a class. */
type RowKey = [table: string, labelColumn: string, line: number, digest: string, positive?: string]

export interface RowContent {
  table: string
  line: number
  labelColumn: string
  /** Empty where the project no longer holds the row. */
  cells: { column: string; value: string }[]
  /** The class that a membership asks about. */
  positive?: string
}

export interface RowHint {
  positive: string
  score: number
  reasons: Contribution[]
}

export const parseRowKey = (key: string) => JSON.parse(key) as RowKey

/** What is asked of a table's rows: about their label or, with `positive`, about that class. */
export interface Asked {
  table: ColumnTable
  label: string
  positive?: string
}

export const labelCheckOf = ({ table, models }: Ranking): Asked => ({ table, label: models[0]!.label })
export const membershipOf = (ranking: Ranking): Asked => ({
  ...labelCheckOf(ranking),
  positive: ranking.models[0]!.positive,
})

export function rowKey({ table, label, positive }: Asked, row: number): string {
  const digest = hashText(JSON.stringify(cellsOf({ table }, row).map(tidyValue))).toString(36)
  const key: RowKey = [basename(table.file), label, table.lines[row]!, digest]
  return JSON.stringify(positive === undefined ? key : [...key, positive])
}

export function rowWithKey(asked: Asked, key: string): number | undefined {
  const row = binOf(asked.table.lines, parseRowKey(key)[2]) - 1
  return row >= 0 && rowKey(asked, row) === key ? row : undefined
}

export function rowCard(
  ranking: Ranking,
  row: number,
  explain = rankingExplainer(ranking),
): Card<RowContent, RowHint> {
  const { table, scores } = ranking
  const { label: labelColumn, positive } = ranking.models[0]!
  const cells = cellsOf(ranking, row).map((value, index) => ({ column: table.columns[index]!.name, value }))
  return {
    content: { table: basename(table.file), line: table.lines[row]!, labelColumn, cells },
    context: { label: cells.find(({ column }) => column === labelColumn)?.value },
    prediction: null,
    hint: { positive, score: scores[row]!, reasons: explain(row).slice(0, REASONS_KEPT) },
  }
}

/** Makes the items that ask whether rows of a ranking have the right label. */
export function suspectCards(ranking: Ranking, suspects: { row: number; doubt: number }[]) {
  const explain = rankingExplainer(ranking)
  return suspects.map(({ row, doubt }) => ({
    key: rowKey(labelCheckOf(ranking), row),
    card: JSON.stringify({
      ...rowCard(ranking, row, explain),
      prediction: { verdict: MISLABELLED, score: doubt },
    }),
  }))
}

/** The items of a table that someone has answered, each with its row. */
export function answeredRows(project: Project, asked: Asked) {
  return new Follower(project, [asked.positive === undefined ? ROW : MEMBERSHIP])
    .changes(project)
    .flatMap((item) => {
      const row = item.verdict === null && item.votes === null ? undefined : rowWithKey(asked, item.key)
      return row === undefined ? [] : [{ row, item }]
    })
}

/** The project's verdict on each answered row, or else `unsure` or `disputed`. */
export const rowVerdicts = (project: Project, asked: Asked) =>
  new Map(answeredRows(project, asked).map(({ row, item }) => [row, standingVerdict(item)!]))
