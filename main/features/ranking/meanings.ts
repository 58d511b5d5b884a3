// What each figure of a ranking means, for Home, the report and the command line.

import type { Printer } from '../../core/operation'
import type { decide } from '../../engine/ratio/threshold'

export const PAPER =
  'Synthetic Data-based Evaluation of a Likelihood Ratio Estimator for Instances with Discrete Attributes'

export const MEANINGS = {
  logRatio: {
    en: "A log ratio above 0 means that a row's values are more typical of the class than of the other rows.",
    ja: '対数尤度比が 0 より大きい行は、値がそれ以外の行より注目するクラスに典型的です。',
  },
  auc: {
    en: 'AUC is the chance that a row in the class outranks one outside it: 0.5 is guessing, and 1 is perfect.',
    ja: 'AUC は、クラス内の行がクラス外の行より上位になる確率です。0.5 は当て推量、1 は完全です。',
  },
  averagePrecision: {
    en: "Average precision is the precision averaged over every level of recall. Guessing gives the class's share of the rows.",
    ja: '平均適合率は、すべての再現率にわたる適合率の平均です。当て推量では、クラスが全体に占める割合になります。',
  },
  passing: {
    en: 'A row passes if its log ratio is at least the threshold.',
    ja: '対数尤度比がしきい値以上の行が「通過」です。',
  },
  precisionAndRecall: {
    en: 'Precision is the share of the passing rows that are in the class. Recall is the share of the class that passes.',
    ja: '適合率は通過した行のうちクラス内の行の割合、再現率はクラス内の行のうち通過した割合です。',
  },
  oracle: {
    en: 'These figures are oracles: the threshold or the model was chosen on the same rows, so new rows may do worse.',
    ja: 'これらの値はオラクルです。しきい値かモデルを同じ行で選んでいるため、新しい行では下がることがあります。',
  },
  inSample: {
    en: 'The model learned from these very rows, so the figures are in-sample, and new rows will do worse.',
    ja: 'モデルはこれらの行そのものから学習しているため、新しい行での値はこれより低くなります。',
  },
  weight: {
    en: "An attribute's weight multiplies its value's log ratio. It is lower where other attributes say the same.",
    ja: '属性の重みは、値の対数尤度比に掛ける数です。ほかの属性と情報が重なるほど小さくなります。',
  },
}

export async function printDecision(
  { threshold, rows, passing, labelled }: ReturnType<typeof decide>,
  out: Printer,
) {
  const figures = labelled && {
    precision: labelled.precision.value,
    recall: labelled.recall.value,
    oracle: labelled.isOracle,
  }
  await out.rows([{ threshold, rows, passing, ...figures }])
  out.explain([
    MEANINGS.passing,
    ...(labelled ? [MEANINGS.precisionAndRecall] : []),
    ...(labelled?.isOracle ? [MEANINGS.oracle] : []),
  ])
}
