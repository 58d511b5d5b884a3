import { parentPort, workerData } from 'node:worker_threads'
import type { SentenceBatch } from '../../engine/corpus/scanned'
import { Scanner, type ScanSettings } from '../../engine/corpus/scanner'
import { loadParser } from '../../formats/dictionary'

const { dictionary, settings } = workerData as { dictionary: ArrayBufferLike; settings: ScanSettings }
const scanner = new Scanner(loadParser(dictionary), settings)

parentPort!.on('message', (batch: SentenceBatch) => {
  const scanned = scanner.scan(batch)
  const arrays = [scanned.ranks, scanned.triples, scanned.candidates, scanned.phrases]
  parentPort!.postMessage(
    scanned,
    arrays.map(({ buffer }) => buffer as ArrayBuffer),
  )
})
