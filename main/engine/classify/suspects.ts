import { groupBy, range } from '../collections'
import { argmax, rowOf } from '../algebra/vectors'
import type { Example } from './instance'
import { labelsOf } from './predict'
import type { Problem } from './problem'
import { contentKeys } from './doubts/content-keys'
import { labelChances, type Labelled } from './doubts/label-chances'
import { type Calibrated, chanceWrong, observe } from './doubts/label-noise'
import { findUnlike } from './doubts/unlikeness'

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

/** Classes are numbers here. */
interface Verdict {
  score: number
  suggested: number
  conflicts: number[]
}

interface SuspectOptions {
  targetRows?: readonly number[]
  seed?: number
  onProgress?: (fraction: number) => void
}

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
  const unlike = findUnlike(problem, rows, targetRows, seed)

  return rows.map((row, at) => {
    const { score, suggested, conflicts } = verdicts[at] ?? { score: 0, suggested: 0, conflicts: [] }
    return {
      row,
      score,
      suggested: labels[suggested]!,
      isMislabelled: score > 0.5 && suggested !== classes[at],
      ...unlike[at]!,
      conflicts,
    }
  })
}

/** Weighs what each text suggests against the label that it was given. */
function judgeLabels(labelled: Labelled, { answers, odds }: Calibrated): Verdict[] {
  const { classes, classCount, keys } = labelled
  const verdicts = Array.from(classes, (label, at): Verdict => ({
    score: chanceWrong(answers[at * classCount + label]!, odds),
    suggested: argmax(answers, at * classCount, classCount),
    conflicts: [],
  }))
  // Copies that agree may share one mistake, so they are no evidence for one another.
  for (const twins of groupBy(range(keys.length), (at) => keys[at]!).values()) {
    if (twins.every((at) => classes[at] === classes[twins[0]!])) continue
    const chances = rowOf(answers, twins[0]!, classCount)
    for (const [at, verdict] of judgeConflict(labelled, twins, chances, odds)) verdicts[at] = verdict
  }
  return verdicts
}

/** Copies that disagree vote, and their text breaks a tie. */
function* judgeConflict(
  { examples, classes }: Labelled,
  twins: number[],
  chances: Float64Array,
  odds: number,
) {
  const byClass = groupBy(twins, (at) => classes[at]!)
  const most = Math.max(...Array.from(byClass.values(), ({ length }) => length))
  for (const [label, { length }] of byClass)
    observe(chances, label, odds ** (length * Math.min(1, MAX_VOTES / most)))
  for (const [label, members] of byClass) {
    const rivals = twins.filter((at) => classes[at] !== label).slice(0, MAX_CONFLICTS)
    const conflicts = rivals.map((at) => examples[at]!.row)
    for (const at of members)
      yield [at, { score: 1 - chances[label]!, suggested: argmax(chances), conflicts }] as const
  }
}
