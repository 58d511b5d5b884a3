import { compactRows } from '../../algebra/sparse'
import { sigmoid } from '../../algebra/vectors'
import { quantile } from '../../metrics/resampling'
import { contentKeys } from '../content-keys'
import { logitsWithOwnModel } from './own-logits'
import { isMislabelled, type Reliability, Suspicions } from './suspicions'
import { rowsOf, type TrainingExample } from '../instance'
import { answerFold, foldsOf, usualFolds } from '../learners/folds'
import { hardShares } from '../learners/softmax-solver'
import { labelsOf } from '../predict'
import type { Problem } from '../problem'

export interface Suspect {
  row: number
  /** The estimated chance that its label is wrong. */
  score: number
  /** The same for the label that it had before any correction. */
  firstScore: number
  /** The label that its text suggests, which may be the one it has. */
  suggested: string
  isMislabelled: boolean
  /** The chance that such a text is from the source rather than the target; null with no target. */
  unlikeness: number | null
  isUnlikeTarget: boolean
  /** The rows of examples with the same text and span but another label, or the first few of many. */
  conflicts: number[]
}

interface SuspectOptions {
  targetRows?: readonly number[]
  /** Learned from as well, but not judged. Their labels may be wrong at other rates. */
  others?: readonly TrainingExample[]
  /** By row, for each label that was corrected, the one before. */
  firstLabels?: ReadonlyMap<number, string>
  /** The rows whose label a person has kept or corrected, and is therefore sure. */
  confirmed?: ReadonlySet<number>
  /** How many instances the whole job has. A small one can afford more folds. */
  jobSize?: number
  seed?: number
  onProgress?: (fraction: number) => void
}

/**
 * What is doubtful about each example, in their order, and how far the model behind it can be trusted (null
 * where there is but one label). No target label is used.
 */
export function findSuspects(
  problem: Problem,
  examples: readonly TrainingExample[],
  options: SuspectOptions = {},
): { suspects: Suspect[]; reliability: Reliability | null } {
  const { targetRows = [], others = [], firstLabels, seed = 0 } = options
  const learned = [...examples, ...others]
  const labels = labelsOf(learned)
  const classCount = labels.length
  const rows = rowsOf(learned)
  const classes = Int32Array.from(learned, ({ label }) => labels.indexOf(label))
  const keys = contentKeys(problem, rows)
  const unlike = findUnlike(problem, rowsOf(examples), targetRows, seed)
  if (classCount < 2 || examples.length === 0) {
    const clear = { score: 0, firstScore: 0, isMislabelled: false, conflicts: [] }
    const suspects = examples.map(({ row, label }, at) => ({
      row,
      suggested: label,
      ...clear,
      ...unlike[at]!,
    }))
    return { suspects, reliability: null }
  }

  const labelled = { examples: learned, classes, classCount, keys }
  const logits = logitsWithOwnModel(problem, labelled, examples.length, options)
  // Rates come from the labels as they came: review takes out the errors that a model sees, and leaves the rest.
  const firstClasses = Int32Array.from(examples, ({ row }, at) => {
    const first = labels.indexOf(firstLabels?.get(row) ?? '')
    return first < 0 ? classes[at]! : first
  })
  const { length } = examples
  const suspicions = new Suspicions(
    {
      logits: logits.subarray(0, length * classCount),
      classes: firstClasses,
      classCount,
    },
    keys.slice(0, length),
  )
  const { scores, suggested, conflicts, reliability } = suspicions.judge(classes.subarray(0, length))
  const suspects = examples.map(({ row }, at) => ({
    row,
    score: scores[at]!,
    firstScore:
      firstClasses[at] === classes[at] ? scores[at]! : suspicions.chanceWrong(at, firstClasses[at]!),
    suggested: labels[suggested[at]!]!,
    isMislabelled: isMislabelled(scores[at]!, suggested[at], classes[at]),
    ...unlike[at]!,
    conflicts: conflicts.get(at)?.map((rival) => rows[rival]!) ?? [],
  }))
  return { suspects, reliability }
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
  const source = compactRows(problem.likenessFeatures(rows), rows)
  const labels = { source, classCount: 2, shares: hardShares(sides, 2), costs }
  const logits = new Float64Array(2 * rows.length)
  const folds = { keys: contentKeys(problem, rows), count: usualFolds(rows.length), seed }
  for (const fold of foldsOf(folds, costs)) answerFold(problem.solver, labels, fold, logits)
  return sourceRows.map((_, at) => sigmoid(logits[2 * at]! - logits[2 * at + 1]!))
}
