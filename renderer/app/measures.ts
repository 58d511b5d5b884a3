import { defineMessages } from './language'

export const MEASURE_NAMES = defineMessages({
  en: {
    precision: 'Precision',
    recall: 'Recall',
    f: 'F',
    accuracy: 'Accuracy',
    mae: 'Mean error',
    pearson: 'Pearson’s r',
    spearman: 'Spearman’s ρ',
    fp: 'False alarms',
    fn: 'Missed',
  },
  ja: {
    precision: '適合率',
    recall: '再現率',
    f: 'F 値',
    accuracy: '正解率',
    mae: '平均絶対誤差',
    pearson: 'Pearson の r',
    spearman: 'Spearman の ρ',
    fp: '誤検出',
    fn: '見逃し',
  },
})
