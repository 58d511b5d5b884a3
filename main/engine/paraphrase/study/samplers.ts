import { compareText, groupBy } from '../../collections'
import { hashText } from '../../random'
import { candidateKey, type CountedCandidate, patternKey } from '../items'

const byFrequency = (a: CountedCandidate, b: CountedCandidate) =>
  b.count - a.count || compareText(candidateKey(a), candidateKey(b))

/** The paper's training sample: each pattern's most frequent candidates, a pattern at a time. */
export function topOfEachPattern(
  candidates: readonly CountedCandidate[],
  perPattern: number,
): CountedCandidate[] {
  const byPattern = groupBy(candidates.toSorted(byFrequency), patternKey)
  return [...byPattern.values()].flatMap((group) => group.slice(0, perPattern))
}

/**
 * The order in which draws by frequency, without replacement, take the candidates; the paper's test sample is
 * the start of it. Each waits an exponential time at a rate of its count, and the first to arrive is drawn first.
 */
export function inOrderOfDraw(candidates: readonly CountedCandidate[], seed: number): CountedCandidate[] {
  const arrival = (candidate: CountedCandidate) =>
    -Math.log((hashText(candidateKey(candidate), seed) + 0.5) / 2 ** 32) / candidate.count
  return candidates
    .map((candidate) => ({ candidate, time: arrival(candidate) }))
    .sort((a, b) => a.time - b.time)
    .map(({ candidate }) => candidate)
}
