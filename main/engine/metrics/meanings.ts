// What each common figure means, in one sentence, for the screens and the command line.

import type { Localized } from '../user-error'

export const MEANINGS = {
  interval: {
    en: 'A 95% interval shows how far the figure could move with other data of the same kind.',
    ja: '95% 区間は、同じ種類の別のデータで値がどこまで動きうるかを示します。',
  },
  p: {
    en: 'p is the chance of a difference this large between two equal systems.',
    ja: 'p は、同等のシステムの間にこれだけの差が偶然に出る確率です。',
  },
  correctedP: {
    en: 'Corrected p allows for the number of tests, and under 0.05 the systems are called separated.',
    ja: '補正後の p は検定の回数を考慮した値で、0.05 未満なら「差がある」とします。',
  },

  accuracy: {
    en: 'Accuracy is the share of the answers that are right.',
    ja: '正解率は、正しい回答の割合です。',
  },
  precision: {
    en: 'Precision is the share of what was picked that is right.',
    ja: '適合率は、選んだもののうち正しいものの割合です。',
  },
  recall: {
    en: 'Recall is the share of what is right that was picked.',
    ja: '再現率は、正しいもののうち選べたものの割合です。',
  },
  f: {
    en: 'F is the harmonic mean of precision and recall.',
    ja: 'F 値は、適合率と再現率の調和平均です。',
  },
  mae: {
    en: 'Mean error is how many points a score lies from the gold, on average.',
    ja: '平均絶対誤差は、スコアが正解から平均で何点ずれているかです。',
  },
  pearson: {
    en: 'Pearson’s r is 1 where a score rises in a straight line with the ratings, and 0 where it tells nothing.',
    ja: 'Pearson の r は、スコアが評価と直線的に連動するとき 1、無関係なとき 0 になります。',
  },
  spearman: {
    en: 'Spearman’s ρ is 1 where a score gives the same order as the ratings, and 0 where it tells nothing.',
    ja: 'Spearman の ρ は、スコアの順序が評価の順序と同じとき 1、無関係なとき 0 になります。',
  },
  concordance: {
    en: 'Preferences matched is the share of comparisons in which the preferred candidate scores higher. Guessing gives 0.5.',
    ja: '選好との一致率は、選ばれた候補のスコアが高かった比較の割合です。当て推量では 0.5 になります。',
  },

  closeness: {
    en: 'Closeness, from 0 to 1, says how near the candidate is to its source in meaning.',
    ja: '「意味の近さ」は、候補が原文の意味にどれだけ近いかを 0 から 1 で表します。',
  },
  chrf: {
    en: 'chrF, from 0 to 100, measures the characters shared with the reference.',
    ja: 'chrF は、参照文と共通する文字を 0 から 100 で測ります。',
  },
  bleu: {
    en: 'BLEU, from 0 to 100, measures the words shared with the reference.',
    ja: 'BLEU は、参照文と共通する単語を 0 から 100 で測ります。',
  },
  sari: {
    en: 'SARI rewards adding, keeping and deleting the same words as the reference.',
    ja: 'SARI は、参照文と同じ語を追加・保持・削除するほど高くなります。',
  },

  observed: {
    en: 'This is how often two people gave the same answer.',
    ja: '2 人が同じ回答をした割合です。',
  },
  cohen: {
    en: 'It corrects for chance by how often each of the two gives each answer.',
    ja: '2 人それぞれの回答の傾向から、偶然の一致を差し引きます。',
  },
  fleiss: {
    en: 'It corrects for chance by how often the whole group gives each answer.',
    ja: '全員の回答の傾向から、偶然の一致を差し引きます。',
  },
  krippendorff: {
    en: 'It allows for missing answers, and is the usual figure to report.',
    ja: '回答の欠損に対応しており、通常はこの値を報告します。',
  },
  krippendorffInterval: {
    en: 'It takes the points to be evenly spaced.',
    ja: '各段階が等間隔であるとみなします。',
  },
  krippendorffNominal: {
    en: 'It counts every difference alike, however small.',
    ja: '差の大小にかかわらず、すべて不一致として数えます。',
  },
  weightedKappa: {
    en: 'It counts a disagreement by its squared distance.',
    ja: '不一致を、差の 2 乗で重み付けします。',
  },
  gwet: {
    en: 'Read it where one answer is rare, as κ and α can then be near 0 although people seldom differ.',
    ja: '回答が一方に偏ると、ほぼ一致していても κ と α は 0 に近づきます。そのときはこの値を見ます。',
  },
  gwetWeighted: {
    en: 'Read it where most ratings are alike, as κ and α can then be near 0.',
    ja: '評価が同じ段階に偏ると κ と α は 0 に近づきます。そのときはこの値を見ます。',
  },
  coefficients: {
    en: 'For κ, α and Gwet’s coefficient, 1 is full agreement and 0 is what chance gives.',
    ja: 'κ、α、Gwet の係数は、1 が完全な一致、0 が偶然と同じ水準です。',
  },
} satisfies Record<string, Localized>

export type FigureName = keyof typeof MEANINGS

/** Of those among `names` that have one, each once. */
export const meaningsOf = (names: Iterable<string>): Localized[] =>
  [...new Set(names)].flatMap((name) => (Object.hasOwn(MEANINGS, name) ? MEANINGS[name as FigureName] : []))
