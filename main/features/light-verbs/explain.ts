// The engine's scores in words, for the window, the command line and the report alike.
import type { ComparisonRow } from '../../engine/paraphrase/study/comparison'
import type { Localized } from '../../engine/user-error'
import type { ReportTable } from '../../formats/report/report'
import type { Evaluation } from './evaluation'
import type { GoldSummary } from './studies/studies'

const PAPER = {
  en: 'the paper on the synonymy of light-verb constructions',
  ja: '機能動詞構文の同義性判定の論文',
}

const number = (count: number) => count.toLocaleString('en')

export const meaningsOf = ({ tp, fp, fn, tn, items }: Evaluation) => ({
  precision: {
    en: `People said yes to ${number(tp)} of the ${number(tp + fp)} that the engine proposed.`,
    ja: `エンジンが同義とした ${number(tp + fp)} 件のうち、人も同義としたのは ${number(tp)} 件です。`,
  },
  recall: {
    en: `The engine found ${number(tp)} of the ${number(tp + fn)} that people said yes to.`,
    ja: `人が同義とした ${number(tp + fn)} 件のうち、エンジンが見つけたのは ${number(tp)} 件です。`,
  },
  f: {
    en: 'Precision and recall in one figure; 1 is perfect.',
    ja: '適合率と再現率をまとめた値で、1 が最高です。',
  },
  accuracy: {
    en: `The engine and people agree on ${number(tp + tn)} of ${number(items)}.`,
    ja: `${number(items)} 件のうち ${number(tp + tn)} 件で、エンジンと人が一致しています。`,
  },
})

/** What the figures stand for, and whatever may bias them. */
export function caveatsOf({ sample, unpredicted }: Evaluation): Localized[] {
  const { drawn = 0, unanswered = 0, unsettled = 0, added = 0 } = sample ?? {}
  const caveats = [
    sample
      ? {
          en: 'This is a random sample that the engine never learns from. Brackets are 95% intervals over candidates.',
          ja: '学習には使わない無作為サンプルです。角括弧は、候補を単位とした 95% 区間です。',
        }
      : {
          en: 'These items are not a random sample, so the figures describe them alone.',
          ja: '無作為サンプルではないため、数値はこれらの項目だけについてのものです。',
        },
    unanswered > 0 && {
      en: `No one has yet answered ${number(unanswered)} of its ${number(drawn)} items. Rare forms are asked last, so the engine’s mistakes on them may be missing.`,
      ja: `全 ${number(drawn)} 項目のうち ${number(unanswered)} 件は未回答です。まれな形式は最後に出題するため、そこでの誤りは含まれていないことがあります。`,
    },
    unsettled > 0 && {
      en: `Left out because the answer is Unsure or the votes are tied: ${number(unsettled)}.`,
      ja: `回答が「保留」の項目と、票が同数の項目の計 ${number(unsettled)} 件は除いています。`,
    },
    added > 0 && {
      en: `Counted although they were not drawn: ${number(added)} forms that annotators chose to add.`,
      ja: `抽出した項目のほかに、判定者が自分で追加した形式 ${number(added)} 件を含みます。`,
    },
    unpredicted > 0 && {
      en: `Left out because the engine never predicted them: ${number(unpredicted)}.`,
      ja: `エンジンの予測がない ${number(unpredicted)} 件は除いています。`,
    },
  ]
  return caveats.filter((caveat) => caveat !== false)
}

const SCORES = ['precision', 'recall', 'f', 'accuracy'] as const
const WORDS = {
  en: {
    title: 'The engine’s scores',
    all: 'all',
    pattern: 'Pattern',
    items: 'Items',
    scores: ['Precision', 'Recall', 'F', 'Accuracy'],
    counts: ['Found', 'False alarms', 'Missed', 'Rightly rejected'],
    comparison: 'Compare judges',
    model: 'Model',
  },
  ja: {
    title: 'エンジンの成績',
    all: 'すべて',
    pattern: 'パターン',
    items: '項目数',
    scores: ['適合率', '再現率', 'F 値', '正解率'],
    counts: ['正しく検出', '誤検出', '見逃し', '正しく棄却'],
    comparison: '判定モデルの比較',
    model: 'モデル',
  },
}

/** Each score's name, and what it counts. */
export const explainScores = (meanings: ReturnType<typeof meaningsOf>): Localized[] =>
  SCORES.map((score, at) => ({
    en: `${WORDS.en.scores[at]}: ${meanings[score].en}`,
    ja: `${WORDS.ja.scores[at]}: ${meanings[score].ja}`,
  }))

/** All patterns together, and then each. */
export function scoreTable(result: Evaluation, language: keyof Localized): ReportTable {
  const words = WORDS[language]
  const cellsOf = (row: Evaluation['patterns'][number], intervals?: Evaluation['intervals']) => [
    row.pattern,
    row.items,
    ...SCORES.map((score) => (intervals ? { value: row[score], interval: intervals[score] } : row[score])),
    row.tp,
    row.fp,
    row.fn,
    row.tn,
  ]
  return {
    name: 'engine-scores',
    title: words.title,
    note: '',
    columns: [words.pattern, words.items, ...words.scores, ...words.counts],
    rows: [
      cellsOf({ ...result, pattern: words.all }, result.intervals),
      ...result.patterns.map((row) => cellsOf(row)),
    ],
  }
}

const MODEL_TITLES: Record<string, Localized> = {
  'always-no': { en: 'Always “no”', ja: '常に「同義でない」' },
  rules: { en: 'Induced rules', ja: '判定から得た規則' },
  lexicon: { en: 'Mekiki, as shipped', ja: 'Mekiki（同梱のまま）' },
  default: { en: 'Mekiki, with your answers', ja: 'Mekiki（回答を学習）' },
  'no-lexicon': { en: 'Mekiki, without the shipped labels', ja: 'Mekiki（同梱ラベルなし）' },
}

export const modelTitle = (model: string): Localized =>
  MODEL_TITLES[model] ?? { en: model, ja: model.replace(' (oracle)', '（オラクル）') }

export const ABOUT_MODELS = {
  en: `The four baselines come from ${PAPER.en}, and accept two phrases whose contexts in the corpus are alike. BOW compares the words around them, and MOD the words that modify them or that they modify; Lin and skew are two measures of likeness. An oracle accepts as many items as people did, so it has seen the labels that score it.`,
  ja: `4 つのベースラインは${PAPER.ja}のもので、コーパスでの文脈が似ている 2 つの句を同義とします。BOW は周囲の語を、MOD は係り受け関係にある語を比べます。Lin と skew は類似度の測り方です。オラクルは人が同義とした件数だけ上位を採るため、正解を見た値です。`,
}

export function comparisonReportTable(
  rows: readonly ComparisonRow[],
  language: keyof Localized,
): ReportTable {
  const words = WORDS[language]
  return {
    name: 'compare-judges',
    title: words.comparison,
    note: ABOUT_MODELS[language],
    columns: [words.model, ...words.scores, ...words.counts],
    rows: rows.map(({ model, precision, recall, f, interval, accuracy, tp, fp, fn, tn }) => [
      modelTitle(model)[language],
      precision,
      recall,
      { value: f, interval },
      accuracy,
      tp,
      fp,
      fn,
      tn,
    ]),
    charted: 3,
  }
}

/** What a comparison or a learning curve was scored on. */
export function describeGold({
  source,
  version,
  items,
  available,
  candidates,
  positives,
}: GoldSummary): Localized {
  const [isSampled, isTest] = [items < available, source === 'test']
  return {
    en: `Scored on ${version ?? 'the current labels'}: ${number(items)} items (${number(positives)} synonymous) of ${number(candidates)} candidates${isSampled ? `, sampled from ${number(available)}` : ''}. ${isTest ? 'They come from the test samples, which are never learned from.' : 'They are cross-validated by candidate, and need not be a random sample of the corpus.'}`,
    ja: `${version ?? '現在のラベル'}の ${number(candidates)} 候補、${number(items)} 項目（同義 ${number(positives)}）で評価しています${isSampled ? `（全 ${number(available)} 項目から抽出）` : ''}。${isTest ? '学習に使わないテストサンプルの回答です。' : '候補単位の交差検証です。コーパスの無作為サンプルとは限りません。'}`,
  }
}
