// Rows that each name an item and give a decision on it: a system's output, or an adjudicator's rulings.
import { z } from 'zod'
import { readSensevalKey } from './interchange/senseval'
import { readRecords } from './table/records'
import type { TableInfo, TableOptions } from './table/table'

const text = z.string().optional()

const row = z.object({
  key: text,
  n: text,
  c: text,
  v: text,
  form: text,
  id: text,
  word: text,
  domain: text,
  verdict: text,
  value: text,
  synonymous: z.boolean().optional(),
  decision: text,
  label: text,
  comment: text,
})

export type DecisionRow = z.output<typeof row>

/** Reads a table of any format or, by its extension, a Senseval key file. */
export function readDecisionFile(
  path: string,
  options: TableOptions = {},
): Promise<Pick<TableInfo, 'file' | 'rejected'> & { records: { line: number; value: DecisionRow }[] }> {
  return /\.key$/i.test(path)
    ? readSensevalKey(path, options)
    : readRecords(path, row, { ...options, verbatim: ['key'] })
}
