// chrF (Popović 2015) with sacreBLEU's defaults: characters up to 6-grams, no words, β = 2, spaces left out.
import { NgramCounter } from './ngrams'
import { SPACES } from './metric-words'

const ORDERS = 6
const BETA_SQUARED = 4

const counter = new NgramCounter()

function charactersOf(text: string): number[] {
  const unspaced = text.replace(SPACES, '')
  const points: number[] = []
  for (let at = 0; at < unspaced.length; at++) {
    const point = unspaced.codePointAt(at)!
    if (point > 0xffff) at++
    points.push(point)
  }
  return points
}

/** For each order, the n-grams of the candidate, of the reference and of both. The best reference is taken. */
export function chrfCounts(candidate: string, references: readonly string[]): number[] {
  const byReference = references.map((): number[] => [])
  counter.start([candidate, ...references].map(charactersOf))
  for (let order = 0; order < ORDERS; order++) {
    counter.nextOrder()
    byReference.forEach((counts, index) => {
      let shared = 0
      for (let ngram = 0; ngram < counter.distinct; ngram++)
        shared += Math.min(counter.count(ngram, 0), counter.count(ngram, index + 1))
      const inReference = counter.total(index + 1)
      // Against a reference too short for this order, sacreBLEU does not count the candidate's n-grams.
      counts.push(inReference > 0 ? counter.total(0) : 0, inReference, shared)
    })
  }
  return byReference.reduce((best, counts) => (chrfOf(counts) > chrfOf(best) ? counts : best))
}

/** From 0 to 100, for the counts of one pair or their sums over many. */
export function chrfOf(counts: readonly number[]): number {
  let [precision, recall, orders] = [0, 0, 0]
  for (let at = 0; at < counts.length; at += 3) {
    if (counts[at] === 0 || counts[at + 1] === 0) continue
    precision += counts[at + 2]! / counts[at]!
    recall += counts[at + 2]! / counts[at + 1]!
    orders++
  }
  if (precision + recall === 0) return 0
  precision /= orders
  recall /= orders
  return 100 * (((1 + BETA_SQUARED) * precision * recall) / (BETA_SQUARED * precision + recall))
}
