import { mean, range } from '../../collections'
import { confusionOf, type Scores, scoresOf } from '../../metrics/scores'
import type { ParaphraseItem } from '../items'
import { DefaultJudge, type JudgeOptions } from '../judge/default-judge'
import { RuleJudge, type RuleOptions } from '../judge/paper-rules'
import { type Lexicon, withoutLabels } from '../lexicon/lexicon'
import { type Fold, learningFrom } from './gold'

const STEPS = 10

/** `no-lexicon` is the default judge with the shipped labels off. */
export type CurveModel = 'default' | 'no-lexicon' | 'rules'

export interface CurvePoint extends Scores {
  model: CurveModel
  /** How many labels it had learned; over several folds, their mean. */
  judgments: number
}

type Predict = (item: ParaphraseItem) => boolean

function defaultJudgeOf(lexicon: Lexicon, options: JudgeOptions): Predict {
  const judge = new DefaultJudge(lexicon, options)
  return (item) => judge.verdict(item).synonymous
}

/** Each model's scores on the gold after the first tenth of the labels, the first two tenths, and so on. */
export function learningCurve(
  lexicon: Lexicon,
  folds: readonly Fold[],
  options: Pick<RuleOptions, 'divergence' | 'types'>,
  onProgress: (fraction: number) => void,
): CurvePoint[] {
  const bare = withoutLabels(lexicon)
  const labels = Math.round(mean(folds.map(({ training }) => training.length)))
  const steps = Math.min(STEPS, labels)
  return range(steps + 1).flatMap((step) => {
    onProgress(step / (steps + 1))
    const share = step / Math.max(1, steps)
    const learners = folds.map(({ gold, training }) => {
      const learned = { ...options, ...learningFrom(training.slice(0, Math.round(share * training.length))) }
      const rules = new RuleJudge(lexicon, learned)
      const predictors: Record<CurveModel, Predict> = {
        default: defaultJudgeOf(lexicon, learned),
        'no-lexicon': defaultJudgeOf(bare, learned),
        rules: (item) => rules.isSynonymous(item),
      }
      return { gold, predictors }
    })
    return (['default', 'no-lexicon', 'rules'] as const).map((model) => {
      const pairs = learners.flatMap(({ gold, predictors }) =>
        gold.map((item) => ({ predicted: predictors[model](item), actual: item.actual })),
      )
      return { model, judgments: Math.round(share * labels), ...scoresOf(confusionOf(pairs)) }
    })
  })
}
