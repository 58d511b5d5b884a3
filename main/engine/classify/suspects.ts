import { groupBy, range } from '../collections'
import { argmax, rowOf } from './algebra/vectors'
import type { Example } from './instance'
import { labelsOf } from './predict'
import type { Problem } from './problem'
import { contentKeys } from './doubts/content-keys'
import { labelChances, type Labelled } from './doubts/label-chances'
import { labelOdds, noiseRate, observe } from './doubts/label-noise'
import { unlikenessOf } from './doubts/unlikeness'

export interface Suspect {
  row: number
  /** The estimated chance that its label is wrong. */
  score: number
  /** The label that its text suggests, which may be the one it has. */
  suggested: string
  isMislabelled: boolean
  /** The chance that such a text is from the source rather than the target; null with no target. */
  unlikeness: number | null
  isUnlikeTarget: boolean
  /** The rows of examples with the same text and span but another label, up to MAX_CONFLICTS of them. */
  conflicts: number[]
}

interface SuspectOptions {
  targetRows?: readonly number[]
  seed?: number
  onProgress?: (fraction: number) => void
}

/** At least four times likelier in the source than in the target. */
const UNLIKE = 0.8
const MAX_CONFLICTS = 20
/** Votes among duplicates are scaled down to this many, as copies are seldom labelled independently. */
const MAX_VOTES = 4

/** What is doubtful about each example, in their order. No target label is used. */
export function findSuspects(
  problem: Problem,
  examples: readonly Example[],
  { targetRows = [], seed = 0, onProgress }: SuspectOptions = {},
): Suspect[] {
  if (examples.length === 0) return []
  const labels = labelsOf(examples)
  const rows = examples.map(({ row }) => row)
  const classes = Int32Array.from(examples, ({ label }) => labels.indexOf(label))
  const labelled = { examples, classes, classCount: labels.length, keys: contentKeys(problem, rows) }
  const verdicts =
    labels.length > 1 ? judgeLabels(labelled, labelChances(problem, labelled, seed, onProgress)) : []
  const unlikeness = targetRows.length > 0 ? unlikenessOf(problem, rows, targetRows, seed) : []

  return rows.map((row, at) => {
    const { score, suggested, conflicts } = verdicts[at] ?? { score: 0, suggested: 0, conflicts: [] }
    return {
      row,
      score,
      suggested: labels[suggested]!,
      isMislabelled: score > 0.5 && suggested !== classes[at],
      unlikeness: unlikeness[at] ?? null,
      isUnlikeTarget: (unlikeness[at] ?? 0) > UNLIKE,
      conflicts,
    }
  })
}

/** Weighs what each text suggests against the labels that it and its duplicates were given. */
function judgeLabels({ examples, classes, classCount, keys }: Labelled, answers: Float64Array) {
  const odds = labelOdds(noiseRate(answers, classes, classCount), classCount)
  const verdicts = Array.from<{ score: number; suggested: number; conflicts: number[] }>({
    length: examples.length,
  })
  for (const twins of groupBy(range(examples.length), (at) => keys[at]!).values()) {
    const chances = rowOf(answers, twins[0]!, classCount)
    const byClass = groupBy(twins, (at) => classes[at]!)
    const byText = argmax(chances)
    // Copies that agree may share one mistake, so they count once. Copies that disagree vote.
    const most = Math.max(...Array.from(byClass.values(), (members) => members.length))
    for (const [label, members] of byClass) {
      const votes = byClass.size > 1 ? members.length * Math.min(1, MAX_VOTES / most) : 1
      observe(chances, label, odds ** votes)
    }
    const suggested = byClass.size > 1 ? argmax(chances) : byText
    for (const [label, members] of byClass) {
      const rivals = twins.filter((at) => classes[at] !== label).slice(0, MAX_CONFLICTS)
      const verdict = {
        score: 1 - chances[label]!,
        suggested,
        conflicts: rivals.map((at) => examples[at]!.row),
      }
      for (const at of members) verdicts[at] = verdict
    }
  }
  return verdicts
}
