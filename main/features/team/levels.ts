// The level at which a question's answers are compared, and what its coefficients are called there.

import { OPTION_SEPARATOR, type Question, scaleOf } from '../../core/review/question'
import { type Answer, categoryOf, type ChainEvent } from '../../engine/log/derive'
import {
  type Agreement,
  type Coefficient,
  COEFFICIENTS,
  type Measurement,
} from '../../engine/metrics/agreement'
import type { Localized } from '../../engine/user-error'

export function measurementOf(question: Question): Measurement {
  switch (question.type) {
    case 'scale':
      return { level: 'ordinal', points: scaleOf(question)!.points }
    case 'choices':
      return {
        level: 'per-option',
        options: question.options!.map(({ verdict }) => verdict),
        optionsIn: (category) => category.split(OPTION_SEPARATOR),
      }
    default:
      return { level: question.type === 'text' ? 'changed-or-not' : 'nominal' }
  }
}

/** What is compared of an answer. Two people seldom type the same correction, so only the need for one counts. */
export function comparedPart({ type }: Question, answer: Pick<ChainEvent, 'verdict' | 'value'>): string {
  if (type === 'choices') return answer.value ?? String(answer.verdict)
  return type === 'text' ? String(answer.verdict) : categoryOf(answer)
}

/** Whether an answer is the known one. On a scale that may be a mean, and the nearest point matches it. */
export function matchesKnown(question: Question, answer: Answer, known: Answer): boolean {
  const scale = scaleOf(question)
  if (!scale) return comparedPart(question, answer) === comparedPart(question, known)
  return Math.abs(Number(answer.verdict) - Number(known.verdict)) <= scale.step / 2 + 1e-9
}

const both = (text: string): Localized => ({ en: text, ja: text })

const TITLES: Record<Coefficient, Localized> = {
  observed: { en: 'Raw agreement', ja: '単純一致率' },
  cohen: both("Cohen's κ"),
  fleiss: both("Fleiss' κ"),
  krippendorff: both("Krippendorff's α"),
  gwet: both("Gwet's AC1"),
  krippendorffInterval: { en: 'Interval α', ja: '間隔尺度の α' },
  weightedKappa: { en: 'Weighted κ', ja: '重み付き κ' },
  gwetWeighted: both("Gwet's AC2"),
  krippendorffNominal: { en: 'Nominal α', ja: '名義尺度の α' },
}

const ON_A_SCALE: typeof TITLES = {
  ...TITLES,
  observed: { en: 'Exact agreement', ja: '完全一致率' },
  krippendorff: { en: 'Ordinal α', ja: '順序尺度の α' },
}

const LEVELS: Record<Agreement['level'], Localized> = {
  nominal: {
    en: 'Level: nominal. Two answers are either the same or different.',
    ja: '尺度水準は名義尺度です。2 つの回答が同じか違うかだけを見ます。',
  },
  ordinal: {
    en: 'Level: ordinal. Ratings that are close count as partly agreeing. Krippendorff’s ordinal α uses the order of the points, and the other coefficients use the squared distance between them.',
    ja: '尺度水準は順序尺度です。近い評価は部分的な一致として数えます。Krippendorff の順序尺度の α は段階の順序を、ほかの係数は差の 2 乗を使います。',
  },
  'per-option': {
    en: 'Level: per option. Each option counts as a question of yes or no, and the figures pool all the options.',
    ja: '選択肢ごとに比べます。各選択肢を「はい・いいえ」の質問とみなし、全選択肢をまとめて計算します。',
  },
  'changed-or-not': {
    en: 'Level: changed or not. The figures say whether people agree that a correction is needed. The typed texts are not compared.',
    ja: '修正の要否で比べます。修正が必要かどうかの一致を見るもので、入力された文は比べません。',
  },
}

/** The coefficients that suit a figure's level, for the screen and for reports. The middle one of `byPair` and `byGroup` is charted. */
export function describeLevel({ level, raters }: Agreement) {
  const isScale = level === 'ordinal'
  const overall: Coefficient[] = isScale
    ? ['krippendorff', 'krippendorffInterval', 'weightedKappa', 'gwetWeighted', 'observed']
    : COEFFICIENTS.filter((name) => name !== 'cohen' || raters <= 2)
  const around = (main: Coefficient): Coefficient[] => ['observed', main, isScale ? 'gwetWeighted' : 'gwet']
  return {
    note: LEVELS[level],
    titles: isScale ? ON_A_SCALE : TITLES,
    overall,
    byPair: around(isScale ? 'weightedKappa' : 'cohen'),
    byGroup: around('krippendorff'),
  }
}
