import type { z } from 'zod'
import { type Localized, UserError } from '../../engine/user-error'
import { readTable } from '../table/read-table'
import type { JsonRecord, RejectedRow } from '../table/table'

export interface TaskAnswer {
  /** Left out where the format or the file names no one. */
  annotator?: string
  choice: string
}

/** What the tools have in common: a text, or a span of it, and the choices that people made. */
export interface Task {
  text: string
  /** In code points. */
  span?: { start: number; end: number }
  /** Names the item: `n`, `c`, `v` and `form`, or `id`, `word` and `domain`. It may hold anything else. */
  meta: JsonRecord
  answers: TaskAnswer[]
}

export type OfferedTask = Task & { choices: readonly string[] }
export type ReadTask = Task & { line: number }

export interface ReadTasks {
  tasks: ReadTask[]
  rejected: RejectedRow[]
}

/** The files to write, each by what replaces the extension of the chosen path; '' is that path itself. */
export type WrittenFiles = Record<string, string | Uint8Array>

export interface TaskFormat {
  read: (path: string, options: { encoding?: string }) => Promise<ReadTasks>
  write: (tasks: readonly OfferedTask[], path: string) => WrittenFiles
}

export const isParaphraseTask = ({ meta }: Pick<Task, 'meta'>) =>
  ['n', 'c', 'v', 'form'].every((name) => typeof meta[name] === 'string')

export const jsonLines = (rows: readonly object[]) => rows.map((row) => `${JSON.stringify(row)}\n`).join('')

/** Tools have no place for a span that has no label yet, so it travels with the metadata. */
export const metaWithSpan = ({ meta, span }: Task): JsonRecord => ({ ...meta, ...span })

export const spanIn = ({ start, end }: JsonRecord) =>
  typeof start === 'number' && typeof end === 'number' ? { start, end } : undefined

export function onlyChoice(choices: readonly (string | number)[]): string | undefined {
  if (choices.length <= 1) return choices[0]?.toString()
  throw new UserError(
    `it has several labels (${choices.join(', ')}), and an item can have one`,
    `ラベルが複数あります (${choices.join(', ')})。1 つの項目に付けられるのは 1 つです`,
  )
}

const misshapen = (tool: string, field: string): Localized => ({
  en: `its ${field} is missing or not as ${tool} writes it`,
  ja: `${field} がないか、${tool} の形式と違います`,
})

/** Reads JSON Lines or a JSON array. A record that does not fit is rejected, with its line and cause. */
export async function readJsonTasks<Schema extends z.ZodType>(
  path: string,
  { tool, schema, encoding }: { tool: string; schema: Schema; encoding?: string },
  tasksOf: (record: z.output<Schema>) => Task[],
): Promise<ReadTasks> {
  const { rows, rejected } = await readTable(path, { format: 'jsonl', encoding })
  const tasks = rows.flatMap(({ line, record }) => {
    const { data, error } = schema.safeParse(record)
    try {
      if (!error) return tasksOf(data).map((task) => ({ ...task, line }))
      rejected.push({ line, cause: misshapen(tool, error.issues[0]!.path.join('.')) })
    } catch (fault) {
      if (!(fault instanceof UserError)) throw fault
      rejected.push({ line, cause: { en: fault.message, ja: fault.ja } })
    }
    return []
  })
  return { tasks, rejected }
}
