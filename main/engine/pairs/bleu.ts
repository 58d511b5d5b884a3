// BLEU (Papineni et al. 2002) with sacreBLEU's defaults: up to 4-grams, case kept, exponential smoothing.
import { NgramCounter, type Symbols } from './ngrams'

const ORDERS = 4

const counter = new NgramCounter()

/** The candidate's length and the nearest reference's; then for each order, its n-grams matched and in all. */
export function bleuCounts(candidate: Symbols, references: readonly Symbols[]): number[] {
  const gap = (length: number) => Math.abs(length - candidate.length)
  const lengths = references.map(({ length }) => length).sort((a, b) => gap(a) - gap(b) || a - b)
  const counts = [candidate.length, lengths[0]!]
  counter.start([candidate, ...references])
  for (let order = 0; order < ORDERS; order++) {
    counter.nextOrder()
    let matched = 0
    for (let ngram = 0; ngram < counter.distinct; ngram++) {
      let most = 0
      for (let text = 1; text <= references.length; text++) most = Math.max(most, counter.count(ngram, text))
      matched += Math.min(counter.count(ngram, 0), most)
    }
    counts.push(matched, counter.total(0))
  }
  return counts
}

/** From 0 to 100. A single pair is scored on the orders that it is long enough to have, as by `sentence_bleu`. */
export function bleuOf(counts: readonly number[], of: 'pair' | 'system'): number {
  const [length = 0, referenceLength = 0, matchedWords = 0] = counts
  if (matchedWords === 0) return 0
  let [logPrecisions, orders, smoothed] = [0, 0, 1]
  for (let at = 2; at < counts.length && counts[at + 1]! > 0; at += 2) {
    logPrecisions += Math.log((counts[at] || (smoothed /= 2)) / counts[at + 1]!)
    orders++
  }
  if (of === 'system' && orders < ORDERS) return 0
  return 100 * Math.exp(Math.min(0, 1 - referenceLength / length) + logPrecisions / orders)
}
