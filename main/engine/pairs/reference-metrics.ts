// chrF, BLEU and SARI together. Each is a function of counts that add up over a system's pairs.
import { getOrCreate } from '../collections'
import type { Tokenizer } from '../text/tokenizer'
import { bleuCounts, bleuOf } from './bleu'
import { chrfCounts, chrfOf } from './chrf'
import { ipadicWords, isJapanese, words13a } from './metric-words'
import { sariCounts, sariOf } from './sari'

export const REFERENCE_METRICS = ['chrf', 'bleu', 'sari'] as const
export type ReferenceMetric = (typeof REFERENCE_METRICS)[number]
export type ReferenceCounts = Record<ReferenceMetric, number[]>
/** Each from 0 to 100. */
export type ReferenceScores = Record<ReferenceMetric, number>

export interface ReferencedPair {
  source: string
  candidate: string
  /** At least one. */
  references: readonly string[]
}

function numbered(texts: string[][]): number[][] {
  const numbers = new Map<string, number>()
  const next = () => numbers.size
  return texts.map((words) => words.map((word) => getOrCreate(numbers, word, next)))
}

/** The references settle the language, so that every system's output for a source is cut by the same rules. */
export function referenceCounts(
  { source, candidate, references }: ReferencedPair,
  tokenizer: () => Tokenizer,
): ReferenceCounts {
  const texts = [source, candidate, ...references]
  const words = references.some(isJapanese)
    ? texts.map((text) => ipadicWords(tokenizer(), text))
    : texts.map(words13a)
  const cased = numbered(words)
  const uncased = texts.every((text) => text === text.toLowerCase())
    ? cased
    : numbered(words.map((text) => text.map((word) => word.toLowerCase())))
  return {
    chrf: chrfCounts(candidate, references),
    bleu: bleuCounts(cased[1]!, cased.slice(2)),
    sari: sariCounts(uncased[0]!, uncased[1]!, uncased.slice(2)),
  }
}

export const emptyCounts = (): ReferenceCounts => ({ chrf: [], bleu: [], sari: [] })

export function addCounts(total: ReferenceCounts, counts: ReferenceCounts): ReferenceCounts {
  for (const metric of REFERENCE_METRICS) {
    const sums = total[metric]
    counts[metric].forEach((count, at) => (sums[at] = (sums[at] ?? 0) + count))
  }
  return total
}

export const referenceScores = (
  { chrf, bleu, sari }: ReferenceCounts,
  of: 'pair' | 'system',
): ReferenceScores => ({
  chrf: chrfOf(chrf),
  bleu: bleuOf(bleu, of),
  sari: sariOf(sari),
})
