// The rankings' share of a published report. It names columns and the class of interest, and no other value.

import type { ReportOptions, ReportSource } from '../../core/feature'
import type { Project } from '../../core/project'
import type { Localized } from '../../engine/user-error'
import type { ReportSection, ReportTable } from '../../formats/report/report'
import { decisionOf } from './decision'
import { MEANINGS, PAPER } from './meanings'
import { findRanking, listRankings, RANKING, type RankingSettings, rankingSummary } from './rankings'

const ATTRIBUTES_LISTED = 30

type Test = RankingSettings['test']

const WORDS = {
  en: {
    title: 'Ranked tables',
    section: (name: string) => `Ranking: ${name}`,
    method: (rows: string, label: string, positive: string, estimator: string) =>
      `We ranked ${rows} rows by their log likelihood ratio for the class “${positive}” of the column “${label}”, with Mekiki's estimator “${estimator}”, which builds on “${PAPER}”.`,
    test(test: Test, seed: number | null) {
      if (test.kind === 'cross-validation')
        return `The rows were scored by ${test.folds}-fold cross-validation (seed ${seed}).`
      if (test.kind === 'hold-out')
        return `They are a random ${Math.round(100 * test.share)}% of the table, held out from training (seed ${seed}).`
      return test.kind === 'file' ? `The model learned from ${test.trainedOn}.` : 'A saved model scored them.'
    },
    decision: 'Rows that pass the threshold',
    decisionColumns: ['Threshold', 'Rows', 'Passing', 'Reviewed', 'Confirmed', 'Rejected'],
    reviewNote: 'The reviewed rows are not a random sample of those that pass.',
    quality: (isOracle: boolean) => `Precision and recall at the threshold${isOracle ? ' (oracle)' : ''}`,
    qualityColumns: ['Measure', 'Share'],
    precision: 'Precision',
    recall: 'Recall',
    wilson: "The 95% intervals are Wilson's.",
    estimators: 'Estimators compared',
    estimatorColumns: ['Estimator', 'AUC', 'Average precision'],
    delong: "The 95% intervals are DeLong's.",
    weights: 'Attributes with the largest weights',
    weightColumns: ['Attribute', 'Weight'],
    space: ' ',
  },
  ja: {
    title: '表のランキング',
    section: (name: string) => `ランキング: ${name}`,
    method: (rows: string, label: string, positive: string, estimator: string) =>
      `列「${label}」のクラス「${positive}」に対する対数尤度比で、${rows} 行に順位を付けました。推定法は、論文 “${PAPER}” にもとづく Mekiki の「${estimator}」です。`,
    test(test: Test, seed: number | null) {
      if (test.kind === 'cross-validation')
        return `スコアは ${test.folds} 分割交差検証（シード ${seed}）で求めました。`
      if (test.kind === 'hold-out')
        return `対象は、学習に使わず無作為に取り分けた ${Math.round(100 * test.share)}% の行です（シード ${seed}）。`
      return test.kind === 'file'
        ? `モデルは ${test.trainedOn} から学習しました。`
        : 'スコアは保存済みのモデルで求めました。'
    },
    decision: 'しきい値を通過した行',
    decisionColumns: ['しきい値', '行数', '通過', '確認済み', '該当', '非該当'],
    reviewNote: '確認済みの行は、通過した行の無作為サンプルではありません。',
    quality: (isOracle: boolean) => `しきい値での適合率と再現率${isOracle ? '（オラクル）' : ''}`,
    qualityColumns: ['指標', '割合'],
    precision: '適合率',
    recall: '再現率',
    wilson: '95% 区間は Wilson の方法によります。',
    estimators: '推定法の比較',
    estimatorColumns: ['推定法', 'AUC', '平均適合率'],
    delong: '95% 区間は DeLong の方法によります。',
    weights: '重みの大きい属性',
    weightColumns: ['属性', '重み'],
    space: '',
  },
}

function sectionOf(
  project: Project,
  id: number,
  name: string,
  language: ReportOptions['language'],
): ReportSection {
  const t = WORDS[language]
  const { label, positive, estimator, test, evaluation, terms, isInSample, ...summary } = rankingSummary(
    project,
    id,
  )
  const { threshold, rows, passing, reviewed, confirmed, rejected, labelled } = decisionOf(project, id)
  const text = (...sentences: (string | Localized | false | undefined)[]) =>
    sentences.flatMap((each) => (typeof each === 'object' ? each[language] : each || [])).join(t.space)
  const tables: ReportTable[] = [
    {
      name: `${name}-threshold`,
      title: t.decision,
      note: text(MEANINGS.passing, reviewed > 0 && reviewed < passing && t.reviewNote),
      columns: t.decisionColumns,
      rows: [[threshold, rows, passing, reviewed, confirmed, rejected]],
    },
    {
      name: `${name}-precision`,
      title: t.quality(labelled?.isOracle ?? false),
      note: text(MEANINGS.precisionAndRecall, t.wilson, labelled?.isOracle && MEANINGS.oracle),
      columns: t.qualityColumns,
      rows: labelled
        ? [
            [t.precision, labelled.precision],
            [t.recall, labelled.recall],
          ]
        : [],
    },
    {
      name: `${name}-estimators`,
      title: t.estimators,
      note: text(MEANINGS.auc, t.delong, MEANINGS.averagePrecision, isInSample && MEANINGS.inSample),
      columns: t.estimatorColumns,
      rows: (evaluation?.results ?? []).map((row) => [
        row.estimator,
        { value: row.auc, interval: row.interval },
        row.averagePrecision,
      ]),
      charted: 1,
    },
    {
      name: `${name}-weights`,
      title: t.weights,
      note: text(MEANINGS.weight),
      columns: t.weightColumns,
      rows: terms
        .toSorted((a, b) => b.weight - a.weight)
        .slice(0, ATTRIBUTES_LISTED)
        .map(({ columns, weight }) => [columns.join(' × '), weight]),
      charted: 1,
    },
  ]
  const method = t.method(rows.toLocaleString('en'), label, positive, estimator)
  return {
    name,
    title: t.section(summary.name),
    source: summary.name,
    paragraphs: [text(method, t.test(test, findRanking(project, id).seed), MEANINGS.logRatio)],
    tables,
  }
}

export default [
  {
    title: { en: WORDS.en.title, ja: WORDS.ja.title },
    hasResults: (project) => project.hasRun(RANKING),
    sections: (project, { language }) =>
      listRankings(project)
        .reverse()
        .map(({ id }, place) => sectionOf(project, id, `ranking-${place + 1}`, language)),
  },
] satisfies ReportSource[]
