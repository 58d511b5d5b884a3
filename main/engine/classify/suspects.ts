import { compactRows } from '../algebra/sparse'
import { argmax, rowOf } from '../algebra/vectors'
import { groupBy, range } from '../collections'
import { quantile } from '../metrics/resampling'
import { contentKeys } from './doubts/content-keys'
import { type Calibrated, chanceWrong, labelChances, type Labelled, observe } from './doubts/label-noise'
import { rowsOf, type TrainingExample } from './instance'
import { hardShares, outOfFold, softLabels } from './learners/dual-softmax'
import { labelsOf } from './predict'
import type { Problem } from './problem'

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
  examples: readonly TrainingExample[],
  { targetRows = [], seed = 0, onProgress }: SuspectOptions = {},
): Suspect[] {
  if (examples.length === 0) return []
  const labels = labelsOf(examples)
  const rows = rowsOf(examples)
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

const DOMAIN_COST = 10
/** Four times likelier in the source than in the target. */
const UNLIKE = 0.8
/** Where two domains are far apart nearly every row is unlike the target, and flagging them all says nothing. */
const MOST_FLAGGED = 0.1

/** How unlike the target each source row is, and whether enough to be flagged. With no target, none is. */
export function findUnlike(
  problem: Problem,
  sourceRows: readonly number[],
  targetRows: readonly number[],
  seed: number,
): { unlikeness: number | null; isUnlikeTarget: boolean }[] {
  if (sourceRows.length === 0 || targetRows.length === 0)
    return sourceRows.map(() => ({ unlikeness: null, isUnlikeTarget: false }))
  const chances = unlikenessOf(problem, sourceRows, targetRows, seed)
  const threshold = Math.max(UNLIKE, quantile(Float64Array.from(chances).sort(), 1 - MOST_FLAGGED))
  return chances.map((unlikeness) => ({ unlikeness, isUnlikeTarget: unlikeness > threshold }))
}

/** For each source row, the chance that its text is from the source, were the two domains of one size. */
function unlikenessOf(
  problem: Problem,
  sourceRows: readonly number[],
  targetRows: readonly number[],
  seed: number,
): number[] {
  const rows = [...sourceRows, ...targetRows]
  const sides = Int32Array.from(rows, (_, at) => Number(at >= sourceRows.length))
  const sizes = [sourceRows.length, targetRows.length]
  // Each side weighs as much as the smaller has rows, so a small target gives chances near a half.
  const costs = Float64Array.from(sides, (side) => (DOMAIN_COST * Math.min(...sizes)) / sizes[side]!)
  const labels = softLabels(compactRows(problem.richFeatures, rows), hardShares(sides, 2), costs)
  const answers = outOfFold(labels, contentKeys(problem, rows), seed)
  return sourceRows.map((_, at) => answers[2 * at]!)
}
