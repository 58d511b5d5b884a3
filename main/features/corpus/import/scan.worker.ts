import { threadId } from 'node:worker_threads'
import { serveTasks } from '../../../core/threads'
import { Scanner, type ScanSettings } from '../../../engine/corpus/scanner'
import type { Scanned, SentenceBatch } from '../../../engine/corpus/source-counts'
import { loadParser } from '../../../formats/dictionary'

export interface ScanReply {
  scans: Scanned[]
  /** Whose string ids these are. */
  thread: number
}

export default serveTasks(
  ({ dictionary, settings }: { dictionary: ArrayBufferLike; settings: ScanSettings }) => {
    const scanner = new Scanner(loadParser(dictionary), settings)
    // The arrays are copied: once a thread has handed one buffer over, V8 checks every typed array on every access.
    return (batches: SentenceBatch[]): ScanReply => ({
      scans: batches.map((batch) => scanner.scan(batch)),
      thread: threadId,
    })
  },
)
