import type { EstimatorName } from '../../../main/hosts/api/types'
import type { Outputs } from '../../app/api'
import { formatScore } from '../../app/format'
import { defineMessages, localize } from '../../app/language'

export type Summary = Outputs['ranking']['summary']

export const ESTIMATOR_NAMES = defineMessages<Record<EstimatorName, string>>({
  en: {
    auto: 'Automatic',
    baseline: 'Baseline',
    weighted: 'Weighted',
    conservative: 'Conservative',
    both: 'Both',
  },
  ja: {
    auto: '自動',
    baseline: 'ベースライン',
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
  },
})

/** A table with no header has numbers for names, which alone would read as values. */
export const columnTitle = (name: string) =>
  /^\d{1,3}$/.test(name) ? localize({ en: `Col. ${name}`, ja: `${name} 列目` }) : name

export const termTitle = ({ columns }: { columns: readonly string[] }) => columns.map(columnTitle).join(' × ')

export const formatSigned = (score: number) => (score >= 0.005 ? '+' : '') + formatScore(score, 2)

export const formatLambda = (lambda: number) =>
  lambda === 0 ? '0' : lambda < 1e-4 ? lambda.toExponential(1) : String(Number(lambda.toPrecision(2)))
