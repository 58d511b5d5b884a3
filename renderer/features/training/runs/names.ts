import type { Interval } from '../../../../main/hosts/api/types'
import type { Outputs } from '../../../app/api'
import { formatScore } from '../../../app/format'
import { defineMessages, useLocalize } from '../../../app/language'
import type { Overview } from '../TrainingPage'

export type EvaluationRun = Outputs['training']['models']['evaluations'][number]

/** With no test set and no target domain, a run cross-validates. */
export const isCrossValidated = ({ roles, chosen }: Overview) =>
  roles.test.size === 0 && chosen.target === null && roles.source.labelled > 0

export const canScore = (overview: Overview) => overview.roles.test.labelled > 0 || isCrossValidated(overview)

export type Measure = 'accuracy' | 'macroF1'

/** Gives the function that names one of a run's systems. */
export function useSystemTitle({ result }: EvaluationRun) {
  const localize = useLocalize()
  return (wanted: string) => localize(result.systems.find(({ system }) => system === wanted)!.title)
}

/** A difference of accuracies, in points and with its sign. */
const formatPoints = (difference: number) => `${difference > 0 ? '+' : ''}${formatScore(100 * difference, 1)}`

export const formatChange = (difference: number, interval: Interval | null) =>
  formatPoints(difference) +
  (interval ? ` [${formatPoints(interval.low)}, ${formatPoints(interval.high)}]` : '')

export const runNames = defineMessages({
  en: {
    classifiers: {
      default: 'Default model',
      svm: 'Linear SVM',
      maxent: 'Maximum entropy',
    },
    estimators: {
      linear: 'uLSIF, linear kernel',
      gaussian: 'uLSIF, Gaussian kernel',
      relative: 'RuLSIF',
      likelihood: 'Likelihood ratio',
    },
    weightings: {
      'three-level': 'Three levels',
      'small-only': 'Small only',
      'large-only': 'Large only',
      'drop-small': 'Drop small',
      raw: 'Raw',
      'raw-100': 'Raw × 100',
      mean: 'Over the mean',
      minimum: 'Over the minimum',
      median: 'Over the median',
      flattened: 'Flattened',
    },
    verdicts: { gain: 'Gain', loss: 'Loss', none: 'No detectable gain' },
    measures: { accuracy: 'Accuracy', macroF1: 'Macro-F1' },
    name: 'Name',
    note: 'Note',
    run: (id: number) => `Run ${id}`,
    stale: 'Stale',
    staleHelp: 'The data, decisions or labels have changed since this run. Run it again to see their effect.',
  },
  ja: {
    classifiers: {
      default: '標準モデル',
      svm: '線形 SVM',
      maxent: '最大エントロピー',
    },
    estimators: {
      linear: 'uLSIF（線形カーネル）',
      gaussian: 'uLSIF（ガウスカーネル）',
      relative: 'RuLSIF',
      likelihood: '尤度比',
    },
    weightings: {
      'three-level': '3 段階',
      'small-only': '小のみ',
      'large-only': '大のみ',
      'drop-small': '小を除く',
      raw: 'そのまま',
      'raw-100': '100 倍',
      mean: '平均で割る',
      minimum: '最小値で割る',
      median: '中央値で割る',
      flattened: '平坦化',
    },
    verdicts: { gain: '改善', loss: '悪化', none: '改善は検出できず' },
    measures: { accuracy: '正解率', macroF1: 'マクロ F1' },
    name: '名前',
    note: 'メモ',
    run: (id) => `実行 ${id}`,
    stale: '古い結果',
    staleHelp:
      'この実行の後に、データ・判定・ラベルのいずれかが変わりました。効果を見るには、もう一度実行してください。',
  },
})
