// The models of an evaluation: what each learns from, and its answers. This runs on a thread, with no project to ask.

import { densityRatios, weigh } from '../../../engine/classify/density/ratios'
import { canLearnFrom, rowsOf, type TrainingExample } from '../../../engine/classify/instance'
import { withoutMisleading } from '../../../engine/classify/misleading'
import { type Classifier, labelAt, train } from '../../../engine/classify/predict'
import type { Problem } from '../../../engine/classify/problem'
import { replayReview } from '../../../engine/classify/replay'
import { compareText, groupBy } from '../../../engine/collections'
import type { Split } from '../state'
import type { EvaluationSettings } from './evaluations'

/**
 * What is learned from. `baseline`: the source as added. `weighted`: that, by density ratio. `cleaned`: after
 * the decisions. `taught`: that and the target's labels outside the test set. `pruned`: the baseline less what
 * those labels show to mislead. `majority` answers the baseline's commonest label.
 *
 * Two are oracles. `oracle`: the baseline less what the test labels themselves show to mislead, as in the paper.
 * `hindsight`: after every decision, where the scored labels helped to find the suspects.
 */
export type System =
  'baseline' | 'weighted' | 'cleaned' | 'taught' | 'pruned' | 'oracle' | 'hindsight' | 'majority'

export const isOracle = (system: string) => system === 'oracle' || system === 'hindsight'

/** One word's part in an evaluation. */
export interface Trial {
  split: Split
  /** In a cross-validation, the fold of each row. Then `split.tests` holds the scored rows of all the folds. */
  foldOf?: Int32Array
  /** The rows that were reviewed with the scored labels in view. */
  hindsightRows: ReadonlySet<number>
}

/** What is learned from and scored in one fold. */
export function foldOfTrial({ split, foldOf }: Trial, fold: number): Split {
  if (!foldOf) return split
  const outside = (examples: TrainingExample[]) => examples.filter(({ row }) => foldOf[row] !== fold)
  const tests = split.tests.filter(({ row }) => foldOf[row] === fold)
  return {
    ...split,
    baseline: outside(split.baseline),
    cleaned: outside(split.cleaned),
    tests,
    targetRows: rowsOf(tests),
  }
}

/** A label for each test instance; null where there is nothing to learn from. */
function labelTests(
  problem: Problem,
  { tests, targetRows }: Split,
  examples: TrainingExample[],
  classifier: Classifier,
) {
  if (tests.length === 0 || !canLearnFrom(examples)) return tests.map(() => null)
  // The whole target is predicted, as the default model adapts to its proportions of the labels.
  const { labels, answers } = train(problem, examples, targetRows, classifier)
  const positions = new Map(targetRows.map((row, position) => [row, position]))
  return tests.map(({ row }): string | null => labelAt(answers, positions.get(row)!, labels))
}

function commonestLabel(examples: readonly TrainingExample[]): string | null {
  const classes = [...groupBy(examples, ({ label }) => label)]
  return classes.sort(([a, ofA], [b, ofB]) => ofB.length - ofA.length || compareText(a, b))[0]?.[0] ?? null
}

/** Gives the function that trains one system in one fold. Only an oracle depends on a label that it is scored on. */
export const answerTests =
  (problem: Problem, { trial, settings }: { trial: Trial; settings: EvaluationSettings }) =>
  ({ system, fold }: { system: System; fold: number }): { labels: (string | null)[]; replayed?: number } => {
    const { classifier, estimator, weighting, seed } = settings
    const split = foldOfTrial(trial, fold)
    const { baseline, openRows } = split
    const after = (examples: TrainingExample[]) => ({
      labels: labelTests(problem, split, examples, classifier),
    })

    const pruned = (targets: TrainingExample[]) =>
      targets.length === 0 || baseline.length === 0
        ? baseline
        : withoutMisleading(problem, { examples: baseline, targets, classifier })

    function afterReview(more: TrainingExample[]) {
      if (trial.hindsightRows.size === 0) return after([...split.cleaned, ...more])
      const seen = split.cleaned.filter(({ row }) => trial.hindsightRows.has(row))
      const { examples, replayed } = replayReview(
        problem,
        baseline,
        new Map(seen.map((each) => [each.row, each])),
        seed,
      )
      return { ...after([...examples, ...more]), replayed }
    }

    switch (system) {
      case 'baseline':
        return after(baseline)
      case 'weighted': {
        const weights = weigh(
          densityRatios(problem, rowsOf(baseline), openRows, { estimator, seed }),
          weighting,
        )
        return after(baseline.map((example, at) => ({ ...example, weight: weights[at]! })))
      }
      case 'cleaned':
        return afterReview([])
      case 'taught':
        return afterReview(split.labelledTarget)
      case 'pruned':
        return after(pruned(split.labelledTarget))
      case 'oracle':
        return after(pruned(split.tests))
      case 'hindsight':
        return after(split.cleaned)
      case 'majority': {
        const label = commonestLabel(baseline)
        return { labels: split.tests.map(() => label) }
      }
    }
  }

/** The earlier system that learns from just the same in this word, so that one model answers for both. */
export function twinOf(system: System, trial: Trial): System {
  const { baseline, cleaned, labelledTarget, openRows } = trial.split
  const isUnchanged = () =>
    cleaned.length === baseline.length &&
    cleaned.every(({ label, weight }, at) => weight === 1 && label === baseline[at]!.label)
  if (system === 'taught' && labelledTarget.length === 0) return twinOf('cleaned', trial)
  if (system === 'weighted' && openRows.length === 0) return 'baseline'
  return (system === 'cleaned' || system === 'hindsight') && isUnchanged() ? 'baseline' : system
}

export interface CurvePlan {
  trial: Trial
  classifier: Classifier
  /** The labels that are counted, each with its place in their order over all the words. */
  counted: { example: TrainingExample; place: number }[]
}

/** Gives the function that answers the tests with a model that learns from the first `size` of the counted labels. */
export const scoreCurvePoint =
  (problem: Problem, { trial, classifier, counted }: CurvePlan) =>
  ({ size, fold, withSource }: { size: number; fold: number; withSource: boolean }) => {
    const split = foldOfTrial(trial, fold)
    const source = trial.hindsightRows.size > 0 ? split.baseline : split.cleaned
    const first = counted.flatMap(({ example, place }) =>
      place < size && trial.foldOf?.[example.row] !== fold ? example : [],
    )
    return labelTests(problem, split, withSource ? [...source, ...first] : first, classifier)
  }
