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
/** Short files go to a thread together until they are this long, as a message costs more than a few sentences. */
const CHARACTERS_A_TASK = 30_000

export interface ScanResult {
  scanned: Scanned
  /** Turns the ids in `scanned` into those of the pool's `strings`. */
  ids: readonly number[]
}

type Threads = Pick<WorkerPool<SentenceBatch[], ScanReply>, 'run' | 'close' | 'size'>

interface Task {
  batches: SentenceBatch[]
  characters: number
  results?: Promise<ScanResult[]>
}

function thisThread(settings: ScanSettings): Threads {
  const scanner = new Scanner(loadParser(), settings)
  return {
    size: 1,
    run: async (batches) => ({ scans: batches.map((batch) => scanner.scan(batch)), thread: 0 }),
    close: async () => {},
  }
}

/** Scans batches on as many cores as the amount of text repays. */
export class ScannerPool {
  readonly strings = new Interner()
  readonly threads: Threads
  private readonly idsByThread = new Map<number, number[]>()
  private unsent: Task | undefined

  constructor(settings: ScanSettings, bytes: number) {
    const size = Math.min(availableParallelism(), Math.floor(bytes / BYTES_A_THREAD))
    this.threads =
      size < 2
        ? thisThread(settings)
        : new WorkerPool('scan', { dictionary: loadDictionary().buffer, settings }, size)
  }

  /** Queues a batch, and returns the function that waits for its result. */
  scan(batch: SentenceBatch): () => Promise<ScanResult> {
    const task = (this.unsent ??= { batches: [], characters: 0 })
    const place = task.batches.push(batch) - 1
    task.characters += batch.text.length
    // It is awaited in its turn; until then a failure must not count as unhandled.
    if (task.characters >= CHARACTERS_A_TASK) this.send(task).catch(() => {})
    return async () => (await this.send(task))[place]!
  }

  private send(task: Task): Promise<ScanResult[]> {
    if (task === this.unsent) this.unsent = undefined
    return (task.results ??= this.threads.run(task.batches).then(({ scans, thread }) => {
      const ids = getOrCreate(this.idsByThread, thread, (): number[] => [])
      for (const { newStrings } of scans) for (const text of newStrings) ids.push(this.strings.idOf(text))
      return scans.map((scanned) => ({ scanned, ids }))
    }))
  }
}
