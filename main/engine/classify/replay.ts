// Suspects are the rows that disagree with the other rows' labels. Mending them therefore teaches a model those other
// labels, and scoring it on them finds a gain even where the labels are noise. So a review that had the scored labels
// in view is made again without them.

import type { TrainingExample } from './instance'
import type { Problem } from './problem'
import { findSuspects } from './suspects/find-suspects'

/** The least share of the replayed suspects that the reviewer must really have seen. */
const LEAST_SEEN = 0.5

/** How far down a ranking the review can be followed: no further than the reviewer went, nor than they kept to it. */
function depthOf(isSeen: boolean[]): number {
  const most = isSeen.filter(Boolean).length
  let [depth, seen] = [0, 0]
  for (let rank = 1; rank <= most; rank++) {
    seen += Number(isSeen[rank - 1])
    if (seen >= LEAST_SEEN * rank) depth = rank
  }
  return depth
}

/**
 * The examples after a review of the suspects that they alone give. `decisions` holds what the reviewer made of each
 * row they saw. A suspect that they never saw is treated like the last one that they did: sparing it would again
 * favour the labels that hid it from them.
 */
export function replayReview(
  problem: Problem,
  examples: readonly TrainingExample[],
  decisions: ReadonlyMap<number, TrainingExample>,
  seed: number,
): { examples: TrainingExample[]; replayed: number } {
  const reviewed = [...examples]
  const ranked = findSuspects(problem, examples, { seed })
    .suspects.map(({ row, score, suggested }, at) => ({ at, score, suggested, decision: decisions.get(row) }))
    .sort((a, b) => b.score - a.score)
  const reached = ranked.slice(0, depthOf(ranked.map(({ decision }) => decision !== undefined)))
  let precedent = reached.find(({ decision }) => decision)!
  for (const suspect of reached) {
    const { at, suggested, decision } = suspect
    if (decision) precedent = suspect
    const [example, { label, weight }] = [examples[at]!, precedent.decision!]
    if (decision) reviewed[at] = decision
    else if (label === examples[precedent.at]!.label) reviewed[at] = { ...example, weight }
    else reviewed[at] = { ...example, label: suggested, weight: suggested === example.label ? 0 : weight }
  }
  return { examples: reviewed, replayed: reached.filter(({ decision }) => decision).length }
}
