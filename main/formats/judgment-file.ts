import { z } from 'zod'
import { readRecords } from './table/records'
import type { TableOptions } from './table/table'

const word = z.string().max(100)

const line = z.object({
  n: word,
  c: word,
  v: word,
  form: word.optional(),
  verdict: z.enum(['yes', 'no', 'unsure', 'no-form', 'no-verb', 'has-form', 'bad', 'good']),
  annotator: word.optional(),
  comment: z.string().max(10_000).optional(),
  // The rest are columns of Mekiki's own export, so that it can be read back whole.
  ruling: z.boolean().default(false),
  kind: z.enum(['paraphrase', 'candidate', 'rewrite']).optional(),
  sentence: z.string().optional(),
  rewritten: z.string().optional(),
})

export type JudgmentLine = z.output<typeof line>

export const readJudgmentFile = (file: string, options: TableOptions = {}) =>
  readRecords(file, line, { ...options, verbatim: ['sentence', 'rewritten'] })
