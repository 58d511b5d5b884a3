import { basename } from 'node:path'
import { hashText } from '../../engine/random'
import { binOf } from '../../engine/ratio/bins'
import { type ColumnTable, tidyValue } from '../../engine/ratio/column'
import { type Contribution, rankingExplainer } from '../../engine/ratio/explain'
import { cellsOf } from '../../engine/ratio/ranked-rows'
import type { Ranking } from '../../engine/ratio/ranking'
import { labelsSince } from '../log/items'
import type { Project } from '../project'
import type { Card } from '../review/contract'

export const ROW = 'row'
export const MISLABELLED = 'mislabelled'
const REASONS_KEPT = 8

/** The digest of the cells keeps an answer from passing to another row when the file is edited. */
export type RowKey = [table: string, labelColumn: string, line: number, digest: string]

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
  for (const { key, verdict } of labelsSince(project, ROW)) {
    const row = binOf(table.lines, parseRowKey(key)[2]) - 1
    if (verdict !== null && row >= 0 && rowKey(table, labelColumn, row) === key) verdicts.set(row, verdict)
  }
  return verdicts
}
