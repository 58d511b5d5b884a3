// Scores pairs a batch at a time, on every core where there are many.
import type { ReportProgress } from '../../../core/operation'
import { WorkerPool } from '../../../core/threads'
import { getOrCreate } from '../../../engine/collections'
import { closeness } from '../../../engine/pairs/closeness/closeness'
import {
  addCounts,
  emptyCounts,
  REFERENCE_METRICS,
  referenceCounts,
  type ReferenceCounts,
  referenceScores,
} from '../../../engine/pairs/reference-metrics'
import { loadDictionary, loadTokenizer } from '../../../formats/dictionary'
import type { Pair } from '../../../formats/pairs/read-pairs'
import { shippedVocabulary } from '../../../formats/shipped-vocabulary'

export const BATCH_PAIRS = 5000
/** Up to this many batches are done sooner than threads would start. */
const INLINE_BATCHES = 2
export const SCORING = { en: 'Scoring the pairs', ja: 'ペアのスコアを計算しています' }

/** The scores that are worked out together. */
export type ScoreGroup = 'closeness' | 'reference'

export interface Batch {
  group: ScoreGroup
  pairs: Pick<Pair, 'source' | 'candidate' | 'references' | 'system'>[]
}

export interface BatchScores {
  /** By score, and then by pair. A pair without a reference has no chrF, BLEU or SARI. */
  values: Record<string, (number | null)[]>
  counts: [system: string, counts: ReferenceCounts][]
}

export function scoreBatch({ group, pairs }: Batch): BatchScores {
  if (group === 'closeness') {
    const values = pairs.map(({ source, candidate }) => closeness(source, candidate, shippedVocabulary()))
    return { values: { closeness: values }, counts: [] }
  }
  const bySystem = new Map<string, ReferenceCounts>()
  const scores = pairs.map((pair) => {
    if (pair.references.length === 0) return null
    const counts = referenceCounts(pair, loadTokenizer)
    addCounts(getOrCreate(bySystem, pair.system, emptyCounts), counts)
    return referenceScores(counts, 'pair')
  })
  const values = REFERENCE_METRICS.map((name) => [
    name,
    scores.map((each) => each && Math.round(each[name] * 100) / 100),
  ])
  return { values: Object.fromEntries(values), counts: [...bySystem] }
}

export const batchCount = (pairs: number) => Math.ceil(pairs / BATCH_PAIRS)

export const batchOf = (group: ScoreGroup, pairs: Batch['pairs'], index: number): Batch => ({
  group,
  pairs: pairs
    .slice(index * BATCH_PAIRS, (index + 1) * BATCH_PAIRS)
    .map(({ source, candidate, references, system }) => ({ source, candidate, references, system })),
})

/** In the order of the batches, of which there are `count`. */
export async function* scoreBatches(batches: Iterable<Batch>, count: number, report?: ReportProgress) {
  if (count <= INLINE_BATCHES) {
    for (const batch of batches) yield scoreBatch(batch)
    return
  }
  const pool = new WorkerPool<Batch, BatchScores>('score-pairs', loadDictionary().buffer)
  try {
    let done = 0
    for await (const scores of pool.map(batches)) {
      report?.({ stage: SCORING, fraction: ++done / count })
      yield scores
    }
  } finally {
    await pool.close()
  }
}
