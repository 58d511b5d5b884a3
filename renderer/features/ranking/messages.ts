import type { EstimatorName } from '../../../main/hosts/api/types'
import type { Outputs } from '../../app/api'
import { formatScore } from '../../app/format'
import { defineMessages, localize } from '../../app/language'

export type Summary = Outputs['ranking']['summary']

export type Decision = Outputs['ranking']['decision']

export const PAPER =
  'Synthetic Data-based Evaluation of a Likelihood Ratio Estimator for Instances with Discrete Attributes'

export const ESTIMATOR_NAMES = defineMessages<Record<EstimatorName, string>>({
  en: {
    auto: 'Automatic',
    baseline: 'Naive Bayes',
    weighted: 'Weighted',
    conservative: 'Conservative',
    both: 'Weighted and conservative',
  },
  ja: {
    auto: '自動',
    baseline: 'ナイーブベイズ',
    weighted: '重み付き',
    conservative: '保守的',
    both: '重み付き＋保守的',
  },
})

export const WORDS = defineMessages({
  en: {
    others: (positive: string) => `Not ${positive}`,
    unlabelled: 'No label',
    missing: '(missing)',
    attribute: 'Attribute',
    value: 'Value',
    weight: 'Weight',
    logRatio: 'Log ratio',
    rows: 'Rows',
    estimator: 'Estimator',
    line: (line: number) => `Line ${line}`,
    auc: 'AUC is the chance that a row in the class outranks one outside it: 0.5 is guessing, and 1 is perfect.',
    estimators:
      'Naive Bayes counts every attribute alike. Weighted discounts attributes that repeat others, and Conservative discounts rare values, by λ. Automatic learns both from the training rows.',
  },
  ja: {
    others: (positive) => `${positive} 以外`,
    unlabelled: 'ラベルなし',
    missing: '（欠損）',
    attribute: '属性',
    value: '値',
    weight: '重み',
    logRatio: '対数尤度比',
    rows: '行数',
    estimator: '推定法',
    line: (line) => `${line} 行目`,
    auc: 'AUC は、クラス内の行がクラス外の行より上位になる確率です。0.5 は当て推量、1 は完全です。',
    estimators:
      'ナイーブベイズはすべての属性を同じに扱います。「重み付き」はほかと重なる属性を、「保守的」はまれな値を λ の分だけ割り引きます。「自動」は両方を学習データから決めます。',
  },
})

/** A table with no header has numbers for names, which alone would read as values. */
export const columnTitle = (name: string) =>
  /^\d{1,3}$/.test(name) ? localize({ en: `Col. ${name}`, ja: `${name} 列目` }) : name

export const termTitle = ({ columns }: { columns: readonly string[] }) => columns.map(columnTitle).join(' × ')

export const formatSigned = (score: number) => (score >= 0.005 ? '+' : '') + formatScore(score, 2)

/** Unlike a score it keeps every digit, since someone may have typed them. */
export const formatThreshold = (threshold: number) =>
  (threshold > 0 ? '+' : '') + String(threshold).replace('-', '−')

export const formatLambda = (lambda: number) =>
  lambda === 0 ? '0' : lambda < 1e-4 ? lambda.toExponential(1) : String(Number(lambda.toPrecision(2)))
