// SARI (Xu et al. 2016) as EASSE's `corpus_sari` has it by default: the mean F1 of adding, keeping and deleting
// n-grams up to 4. The paper scores deletion by precision alone.
import { NgramCounter, type Symbols } from './ngrams'

const ORDERS = 4
const NO_COUNTS = Array.from({ length: 9 * ORDERS }, () => 0)

const counter = new NgramCounter()

/** For each order and each of the three edits: what the candidate did, what the references did, and what both did. */
export function sariCounts(source: Symbols, candidate: Symbols, references: readonly Symbols[]): number[] {
  const counts = NO_COUNTS.slice()
  const tally = (at: number, byCandidate: number, byReferences: number) => {
    counts[at]! += byCandidate
    counts[at + 1]! += byReferences
    counts[at + 2]! += Math.min(byCandidate, byReferences)
  }
  counter.start([source, candidate, ...references])
  for (let at = 0; at < counts.length; at += 9) {
    counter.nextOrder()
    for (let ngram = 0; ngram < counter.distinct; ngram++) {
      // The references are pooled, so the other two texts are counted once for each of them.
      const inSource = references.length * counter.count(ngram, 0)
      const inCandidate = references.length * counter.count(ngram, 1)
      let inReferences = 0
      for (let text = 0; text < references.length; text++) inReferences += counter.count(ngram, text + 2)
      if (inSource === 0) tally(at, Math.sign(inCandidate), Math.sign(inReferences))
      else {
        tally(at + 3, Math.min(inSource, inCandidate), Math.min(inSource, inReferences))
        tally(at + 6, Math.max(0, inSource - inCandidate), Math.max(0, inSource - inReferences))
      }
    }
  }
  return counts
}

/** From 0 to 100, for the counts of one pair or their sums over many. */
export function sariOf(counts: readonly number[]): number {
  let total = 0
  for (let at = 0; at < counts.length; at += 3)
    if (counts[at + 2]! > 0) total += (2 * counts[at + 2]!) / (counts[at]! + counts[at + 1]!)
  return (100 * total) / (3 * ORDERS)
}
