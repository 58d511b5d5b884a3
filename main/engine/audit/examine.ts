// The checks that look at one word's instances together.

import { markedText, twinsAmong } from '../classify/content-keys'
import { rowsOf, type TrainingExample } from '../classify/instance'
import { foldsOf, usualFolds } from '../classify/learners/folds'
import { predictedLabel } from '../classify/model-output'
import { labelAt, train } from '../classify/predict'
import type { Problem } from '../classify/problem'
import { getOrCreate, groupBy } from '../collections'
import { lettersOf } from '../copies/edits'
import { clustersOf, findTwins } from '../copies/twins'
import { findOutliers } from './outliers'

export interface ExaminationPlan {
  /** The rows to examine, by side. */
  source: number[]
  target: number[]
  /** The labelled rows of the source and the target. */
  examples: TrainingExample[]
  seed: number
}

export type RowCheck = 'copy' | 'near-copy' | 'disagreeing' | 'shared' | 'outlier'

/** One thing found about a row. `degree` is its similarity to its twin, or how far out an outlier lies. */
export interface Remark {
  row: number
  check: RowCheck
  twin?: number
  degree?: number
}

export interface Examination {
  remarks: Remark[]
  /** For the examples, each answered without itself or its copies. One row of each cluster `isCounted`. */
  answers: { row: number; label: string; predicted: string; isCounted: boolean }[]
  /** Whether they are the answers of the user's model, which are used if it has one for every example. */
  isOwnModel: boolean
}

const textsOf = ({ instances }: Problem, rows: readonly number[]) =>
  rows.map((row) => markedText(instances[row]!))

/** All but the first of each cluster of copies, so that leaving them out loses no text. */
function repeatsAmong(problem: Problem, rows: readonly number[]): Remark[] {
  const texts = textsOf(problem, rows)
  const firsts = new Map<string, number>()
  const originals = texts.map((text, at) => getOrCreate(firsts, lettersOf(text), () => at))
  const copies = originals.flatMap((first, at): Remark | [] =>
    first === at ? [] : { row: rows[at]!, check: 'copy', twin: rows[first], degree: 1 },
  )
  const different = [...firsts.values()]
  const twins = findTwins(different.map((at) => texts[at]!))
  const clusters = clustersOf(twins.length, (at) => twins[at]?.at ?? -1)
  const nearCopies = twins.flatMap((twin, at): Remark | [] =>
    twin && clusters[at] !== at
      ? {
          row: rows[different[at]!]!,
          check: 'near-copy',
          twin: rows[different[twin.at]!],
          degree: twin.similarity,
        }
      : [],
  )
  return [...copies, ...nearCopies]
}

function disagreements(examples: readonly TrainingExample[], clusterOf: (row: number) => number): Remark[] {
  return [...groupBy(examples, ({ row }) => clusterOf(row)).values()].flatMap((cluster) => {
    const [first, second] = [cluster[0]!, cluster.find(({ label }) => label !== cluster[0]!.label)]
    if (!second) return []
    return cluster.map(({ row, label }): Remark => ({
      row,
      check: 'disagreeing',
      twin: (label === first.label ? second : first).row,
    }))
  })
}

/** The default model's answer for each example. One that leaves nothing else to learn from keeps its label. */
function predictOutOfFold(
  problem: Problem,
  examples: readonly TrainingExample[],
  clusters: number[],
  seed: number,
) {
  const predicted = examples.map(({ label }) => label)
  const weights = Float64Array.from(examples, ({ weight }) => weight)
  const examplesAt = (positions: Int32Array) => Array.from(positions, (at) => examples[at]!)
  for (const { learned, held } of foldsOf(
    { keys: clusters, count: usualFolds(examples.length), seed },
    weights,
  )) {
    if (learned.length === 0 || held.length === 0) continue
    const { labels, answers } = train(problem, examplesAt(learned), rowsOf(examplesAt(held)))
    for (const [position, at] of held.entries()) predicted[at] = labelAt(answers, position, labels)
  }
  return predicted
}

export function examine(problem: Problem, { source, target, examples, seed }: ExaminationPlan): Examination {
  const open = [...source, ...target]
  const twins = findTwins(textsOf(problem, open))
  const clusters = clustersOf(open.length, (at) => twins[at]?.at ?? -1)
  const firstRows = new Map(open.map((row, at) => [row, open[clusters[at]!]!]))
  const clusterOf = (row: number) => firstRows.get(row)!
  const labels = new Map(examples.map(({ row, label }) => [row, label]))
  const remarks = [
    ...[source, target].flatMap((side) =>
      [...groupBy(side, (row) => labels.get(row)).values()].flatMap((rows) => repeatsAmong(problem, rows)),
    ),
    ...disagreements(examples, clusterOf),
    ...twinsAmong(problem, target.length > 0 ? source : [], target).flatMap((twin, at): Remark | [] =>
      twin ? { row: source[at]!, check: 'shared', twin: target[twin.at], degree: twin.similarity } : [],
    ),
    ...[source, target].flatMap((side) =>
      Array.from(findOutliers(problem, side, clusterOf, seed), ([row, degree]): Remark => ({
        row,
        check: 'outlier',
        degree,
      })),
    ),
  ]
  const folded = rowsOf(examples).map(clusterOf)
  const own = examples.flatMap(({ row }) => predictedLabel(problem.instances[row]!.output ?? {}) ?? [])
  const predicted = own.length === examples.length ? own : predictOutOfFold(problem, examples, folded, seed)
  const counted = new Map(folded.map((cluster, at) => [cluster, at]))
  const answers = examples.map(({ row, label }, at) => ({
    row,
    label,
    predicted: predicted[at]!,
    isCounted: counted.get(folded[at]!) === at,
  }))
  return { remarks, answers, isOwnModel: predicted === own && own.length > 0 }
}
