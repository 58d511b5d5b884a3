import { once } from 'node:events'
import { statSync } from 'node:fs'
import type { ReportProgress } from '../../core/operation'
import { startWorker } from '../../core/threads'
import { type Localized, UserError } from '../../engine/user-error'
import { readColumns } from '../../formats/table/read-table'
import { announce, type TableInfo, type TableOptions } from '../../formats/table/table'

export interface TableSource {
  path: string
  options: TableOptions
}

export type ReadTable = Awaited<ReturnType<typeof readColumns>>

const READING = { en: 'Reading the table', ja: '表を読み込んでいます' }
/** A smaller file is read sooner than a thread starts. */
const BYTES_WORTH_A_THREAD = 12 << 20

function withRows(table: ReadTable): ReadTable {
  if (table.lines.length > 0) return table
  const [first] = table.rejected
  if (first) throw new UserError(first.cause.en, first.cause.ja).at(table.file, first.line)
  throw new UserError('the table has no rows', '表に行がありません').at(table.file)
}

/** `onOpen` is told the columns before the rows are read. */
export async function readSource(
  { path, options }: TableSource,
  report: ReportProgress,
  onOpen?: (table: TableInfo) => void,
) {
  report({ stage: READING })
  const onProgress = (fraction: number) => report({ stage: READING, fraction })
  return withRows(await readColumns(path, { ...options, onProgress }, onOpen))
}

/** Starts to read a large table on another thread. The function that it gives waits for the table. */
export function readAhead(source: TableSource, report: ReportProgress): () => Promise<ReadTable> {
  const size = statSync(source.path, { throwIfNoEntry: false })?.size ?? 0
  if (size < BYTES_WORTH_A_THREAD) return () => readSource(source, report)
  const worker = startWorker('read-columns', source)
  const reply = once(worker, 'message') as Promise<[{ table: ReadTable } | { error: Localized }]>
  // If the other table turns out to be at fault, no one waits for this one.
  reply.catch(() => {})
  worker.unref()
  return async () => {
    worker.ref()
    const [message] = await reply
    if ('error' in message) throw new UserError(message.error.en, message.error.ja)
    announce(message.table.file, message.table.passedOver)
    return withRows(message.table)
  }
}
