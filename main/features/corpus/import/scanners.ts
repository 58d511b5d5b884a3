import { availableParallelism } from 'node:os'
import { WorkerPool } from '../../../core/threads'
import { getOrCreate } from '../../../engine/collections'
import { Scanner, type ScanSettings } from '../../../engine/corpus/scanner'
import type { Scanned, SentenceBatch } from '../../../engine/corpus/source-counts'
import { Interner } from '../../../engine/corpus/strings'
import { loadDictionary, loadParser } from '../../../formats/dictionary'
import type { ScanReply } from './scan.worker'

/** A thread takes about as long to start as this much text takes to scan. */
const BYTES_A_THREAD = 1 << 20

export interface ScanResult {
  scanned: Scanned
  /** Turns the ids in `scanned` into those of the pool's `strings`. */
  ids: readonly number[]
}

type Threads = Pick<WorkerPool<SentenceBatch, ScanReply>, 'run' | 'close' | 'size'>

function thisThread(settings: ScanSettings): Threads {
  const scanner = new Scanner(loadParser(), settings)
  return { size: 1, run: async (batch) => ({ ...scanner.scan(batch), thread: 0 }), close: async () => {} }
}

/** Scans batches on as many cores as the amount of text repays. */
export class ScannerPool {
  readonly strings = new Interner()
  readonly threads: Threads
  private readonly idsByThread = new Map<number, number[]>()

  constructor(settings: ScanSettings, bytes: number) {
    const size = Math.min(availableParallelism(), Math.floor(bytes / BYTES_A_THREAD))
    this.threads =
      size < 2
        ? thisThread(settings)
        : new WorkerPool('scan', { dictionary: loadDictionary().buffer, settings }, size)
  }

  async scan(batch: SentenceBatch): Promise<ScanResult> {
    const scanned = await this.threads.run(batch)
    const ids = getOrCreate(this.idsByThread, scanned.thread, (): number[] => [])
    for (const text of scanned.newStrings) ids.push(this.strings.idOf(text))
    return { scanned, ids }
  }
}
