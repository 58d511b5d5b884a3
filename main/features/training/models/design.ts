// What the models are scored on: a locked test set, or the folds of a cross-validation.

import { z } from 'zod'
import type { Project } from '../../../core/project'
import { markedText } from '../../../engine/classify/content-keys'
import { type Instance, rowsOf } from '../../../engine/classify/instance'
import { groupBy, range } from '../../../engine/collections'
import { clustersOf, findTwins } from '../../../engine/copies/twins'
import { UserError } from '../../../engine/user-error'
import { heldOutTests, labelledSource, shuffledStrata, splitColumns } from '../data/hold-out'
import { chosenDomains, type LockSettings, textOf } from '../data/roles'
import { overviewOf } from '../overview'
import { describeModels } from '../own-models/describe'
import { firstLabelOf, instancesByWord, isDecided, type PlacedInstance, type Split, statesIn } from '../state'
import { projectWords } from './problems'
import type { Trial } from './systems'

const USUAL_FOLDS = 5

export const foldsField = z
  .int()
  .min(2)
  .max(20)
  .optional()
  .describe(
    'cross-validate on the source in this many folds (default: 5, when there is no test set and no target domain)',
  )

export type Design =
  | { scoredOn: 'target' }
  /** `unusedSplit` is a column that marks test rows, which the user may rather be scored on. */
  | { scoredOn: 'folds'; folds: number; unusedSplit?: string }
  | ({ scoredOn: 'held-out' } & NonNullable<LockSettings['heldOut']>)

/** A user's model that judges both sides of our own random draw has probably learned from the held-out labels. */
const hasModelOfEveryRow = (project: Project) =>
  describeModels(project).some(
    ({ covers, probabilities, prediction, score }) =>
      covers.source > 0 && covers.test > 0 && probabilities + prediction + score > 0,
  )

/** A user's probabilities were learned from the scored labels too, so they cannot guide a replay. */
const withEmbeddingOnly = (instance: Instance): Instance =>
  instance.output ? { ...instance, output: { embedding: instance.output.embedding } } : instance

/** Null where only labels on the test set, or a test set, could tell anything. */
function chooseDesign(project: Project, folds: number | undefined): Design | null {
  const { roles } = overviewOf(project)
  const hasNoTarget = roles.test.size === 0 && chosenDomains(project).target === null
  if (folds !== undefined) return { scoredOn: 'folds', folds }
  if (hasNoTarget) {
    const unusedSplit = splitColumns(project).find(({ tests }) => tests.length > 0)?.name
    return { scoredOn: 'folds', folds: USUAL_FOLDS, unusedSplit }
  }
  if (roles.test.labelled === 0) return null
  const heldOut = heldOutTests(project)
  if (!heldOut) return { scoredOn: 'target' }
  const isLate = heldOut.isLate || (heldOut.column === undefined && hasModelOfEveryRow(project))
  return { scoredOn: 'held-out', ...heldOut, isLate }
}

/** The fold of each labelled text. Dealing them in turn spreads every word and label evenly, and near copies go together. */
function dealFolds(project: Project, folds: number, seed: number) {
  const dealt = new Map<string, { key: string; fold: number }>()
  let turns = 0
  for (const own of groupBy(
    shuffledStrata(labelledSource(project), seed).flat(),
    ({ word }) => word,
  ).values()) {
    const twins = findTwins(own.map(markedText))
    const firsts = clustersOf(own.length, (at) => twins[at]?.at ?? -1)
    const turnOf = firsts.map((first, at) => (first === at ? turns++ : -1))
    for (const [at, instance] of own.entries())
      dealt.set(textOf(instance), { key: instance.key, fold: turnOf[firsts[at]!]! % folds })
  }
  if (turns >= folds) return dealt
  throw new UserError(
    `${folds} folds need at least as many different labelled texts, and the source has ${turns}`,
    `${folds} 分割には同じ数以上の異なるラベル付きテキストが必要ですが、ソースには ${turns} 件しかありません`,
  )
}

/** Copies share a fold, and only the first of them is scored. */
function crossValidated(split: Split, placed: PlacedInstance[], dealt: ReturnType<typeof dealFolds>) {
  const places = placed.map((instance) => dealt.get(textOf(instance)))
  const tests = split.baseline.filter(({ row }) => places[row]!.key === placed[row]!.key)
  return {
    split: { ...split, tests, labelledTarget: [], openRows: [] },
    foldOf: Int32Array.from(places, (place) => place?.fold ?? -1),
  }
}

/** The design, and each word that has something to score under it. Null if there is nothing to score on. */
export function planTrials(project: Project, { folds, seed }: { folds?: number; seed: number }) {
  const design = chooseDesign(project, folds)
  if (!design) return null
  const all = projectWords(project)
  if (overviewOf(project).roles.source.labelled === 0) {
    throw new UserError(
      'the source has no labelled instance to learn from; add some, or choose another source',
      'ソースに、学習に使えるラベル付きの事例がありません。事例を追加するか、別のソースを選んでください',
    )
  }
  const dealt = design.scoredOn === 'folds' && dealFolds(project, design.folds, seed)
  const hasHindsight = design.scoredOn === 'folds' || (design.scoredOn === 'held-out' && design.isLate)
  const stateOf = statesIn(project)

  function trialOf(split: Split, placed: PlacedInstance[]): Trial {
    if (!hasHindsight) return { split, hindsightRows: new Set() }
    const isSeen = (row: number) => isDecided(placed[row]!, stateOf(placed[row]!))
    const hindsightRows = new Set(rowsOf(split.baseline).filter(isSeen))
    if (dealt) return { ...crossValidated(split, placed, dealt), hindsightRows }
    // A label that was corrected because a model doubted it would flatter every model.
    const tests = split.tests.map((test) => ({
      ...test,
      label: placed[test.row]!.given ?? firstLabelOf(project, placed[test.row]!) ?? test.label,
    }))
    return { split: { ...split, tests }, hindsightRows }
  }

  const words = all
    .map(({ split, instances, ...word }) => ({
      ...word,
      instances: hasHindsight ? instances.map(withEmbeddingOnly) : instances,
      trial: trialOf(split, instancesByWord(project).get(word.word)!),
    }))
    .filter(({ trial }) => trial.split.tests.length > 0)
  return { design, words, folds: range(design.scoredOn === 'folds' ? design.folds : 1) }
}

export type TrialPlan = NonNullable<ReturnType<typeof planTrials>>
