import { availableParallelism } from 'node:os'
import { range } from '../../engine/collections'
import { Interner } from '../../engine/corpus/interner'
import type { Scanned, SentenceBatch } from '../../engine/corpus/scanned'
import { Scanner, type ScanSettings } from '../../engine/corpus/scanner'
import { loadDictionary, loadParser } from '../../formats/dictionary'
import { startWorker } from '../threads'

/** A thread takes about as long to start as this much text takes to scan. */
const BYTES_A_THREAD = 1 << 20

export interface ScanResult {
  scanned: Scanned
  /** Turns the ids in `scanned` into those of the pool's `strings`. */
  ids: readonly number[]
}

interface Lane {
  scan: (batch: SentenceBatch) => Promise<Scanned>
  stop: () => Promise<unknown>
}

function workerLane(settings: ScanSettings): Lane {
  const worker = startWorker('scan', { dictionary: loadDictionary().buffer, settings })
  const waiting: { resolve: (scanned: Scanned) => void; reject: (error: unknown) => void }[] = []
  let failure: unknown
  worker.on('message', (scanned: Scanned) => waiting.shift()!.resolve(scanned))
  worker.on('error', (error) => {
    failure = error
    for (const { reject } of waiting.splice(0)) reject(error)
  })
  const scan = (batch: SentenceBatch) =>
    new Promise<Scanned>((resolve, reject) => {
      if (failure) return reject(failure)
      waiting.push({ resolve, reject })
      worker.postMessage(batch)
    })
  return { scan, stop: () => worker.terminate() }
}

function localLane(settings: ScanSettings): Lane {
  const scanner = new Scanner(loadParser(), settings)
  return { scan: async (batch) => scanner.scan(batch), stop: async () => {} }
}

/** Scans batches on as many cores as the amount of text repays. */
export class ScannerPool {
  readonly strings = new Interner()
  private readonly lanes: (Lane & { ids: number[]; busyWith: number })[]

  constructor(settings: ScanSettings, bytes: number) {
    const threads = Math.min(availableParallelism(), Math.floor(bytes / BYTES_A_THREAD))
    const lanes = threads < 2 ? [localLane(settings)] : range(threads).map(() => workerLane(settings))
    this.lanes = lanes.map((lane) => ({ ...lane, ids: [], busyWith: 0 }))
  }

  get size(): number {
    return this.lanes.length
  }

  async scan(batch: SentenceBatch): Promise<ScanResult> {
    const lane = this.lanes.reduce((a, b) => (b.busyWith < a.busyWith ? b : a))
    lane.busyWith += batch.text.length
    const scanned = await lane.scan(batch)
    lane.busyWith -= batch.text.length
    for (const text of scanned.newStrings) lane.ids.push(this.strings.idOf(text))
    return { scanned, ids: lane.ids }
  }

  async stop(): Promise<void> {
    await Promise.all(this.lanes.map((lane) => lane.stop()))
  }
}
