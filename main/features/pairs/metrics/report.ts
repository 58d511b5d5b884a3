// The automatic scores' share of a published report.
import type { ReportOptions, ReportSource } from '../../../core/feature'
import type { Project } from '../../../core/project'
import { answeredQuestions } from '../../../core/questions/history'
import type { ReportTable } from '../../../formats/report/report'
import { isComparison } from '../kinds'
import { systemsOf } from '../pairs'
import { agreementWithRaters } from './agreement'
import { availableScores, groupsOf, hasReferences, type Score, systemTable } from './scores'
import { prepareScores } from './stored'
import { estimateThreshold } from './threshold'

const TARGET_PRECISION = 0.9

const WORDS = {
  en: {
    title: 'Automatic scores',
    references:
      "chrF and BLEU follow sacreBLEU's defaults, and SARI those of EASSE, with F1 for deletion. Japanese was cut into IPADIC words and other text by the 13a rules. Each is computed over all of a system's pairs that have a reference.",
    closeness:
      "Closeness is Mekiki's score of how much of each text's content the other covers, from 0 to 1. It compares the candidate with the source, and learned nothing from these ratings.",
    systems: 'Automatic scores of each system',
    systemsNote: 'Every score but chrF, BLEU and SARI is a mean over the pairs.',
    system: 'System',
    pairs: 'Pairs',
    score: 'Score',
    items: 'Rated items',
    agreement: (question: string) => `Agreement of the scores with the raters: ${question}`,
    spearman: "Spearman's ρ",
    concordance: 'Preferences matched',
    ordered: 'Pairs of systems in order',
    agreementNote:
      "The 95% intervals resample sources. The last column counts the pairs of systems that the score puts in the raters' order.",
    thresholds: (question: string) => `Thresholds for keeping pairs: ${question}`,
    thresholdColumns: ['Threshold', 'Share kept', 'Precision', 'Judged pairs kept'],
    thresholdsNote: (good: string) =>
      `Each threshold was chosen for a precision of ${TARGET_PRECISION} on one half of a judged random sample. Its precision and Wilson interval come from the other half. The answer that counts as good, or on a scale the lowest mean that does, is ${good}.`,
  },
  ja: {
    title: '自動評価',
    references:
      'chrF と BLEU は sacreBLEU の既定、SARI は EASSE の既定（削除も F1）に従います。日本語は IPADIC の単語に、それ以外は 13a の規則で分割しました。いずれも参照文のある全ペアをまとめて計算しています。',
    closeness:
      '「意味の近さ」は、互いの内容をどれだけ含むかを 0 から 1 で表す Mekiki のスコアです。候補を原文と比べるもので、この評価からは何も学習していません。',
    systems: 'システムごとの自動評価',
    systemsNote: 'chrF、BLEU、SARI 以外はペアごとの値の平均です。',
    system: 'システム',
    pairs: 'ペア数',
    score: 'スコア',
    items: '評価済みの項目数',
    agreement: (question: string) => `自動評価と人手評価の一致: ${question}`,
    spearman: 'スピアマンの ρ',
    concordance: '選好との一致率',
    ordered: '順序が一致したシステム対',
    agreementNote:
      '95% 区間は原文の再標本化によります。最後の列は、スコアが評価者と同じ順に並べたシステム対の数です。',
    thresholds: (question: string) => `ペアを残すしきい値: ${question}`,
    thresholdColumns: ['しきい値', '残る割合', '適合率', '残った判定済みペア'],
    thresholdsNote: (good: string) =>
      `しきい値は、判定済みの無作為サンプルの半分で適合率 ${TARGET_PRECISION} を目標に選びました。適合率と Wilson 区間は残りの半分で求めています。良いとみなす回答（尺度では平均の下限）は ${good} です。`,
  },
}

function tablesOnRatings(
  project: Project,
  scores: Score[],
  { language, seed }: ReportOptions,
): ReportTable[] {
  const t = WORDS[language]
  return answeredQuestions(project).flatMap((question, index) => {
    const agreement = {
      name: `metric-agreement-${index + 1}`,
      title: t.agreement(question.title[language]),
      note: t.agreementNote,
      columns: [t.score, t.items, isComparison(question) ? t.concordance : t.spearman, t.ordered],
      rows: agreementWithRaters(project, question, scores, { seed }).map((row, at) => [
        scores[at]!.title[language],
        row.items,
        { value: row.value, interval: row.interval },
        row.systemPairs > 0 ? `${row.systemPairsAgreeing} / ${row.systemPairs}` : null,
      ]),
      charted: 2,
    }
    if (isComparison(question)) return agreement
    const estimates = scores.map(({ name }) =>
      estimateThreshold(project, { score: name, question: question.kind, precision: TARGET_PRECISION }),
    )
    const thresholds = {
      name: `metric-thresholds-${index + 1}`,
      title: t.thresholds(question.title[language]),
      note: t.thresholdsNote(estimates[0]!.good),
      columns: [t.score, ...t.thresholdColumns],
      rows: estimates.flatMap(({ threshold, kept, pairs, precision: { value, interval, of } }, at) =>
        threshold === null
          ? []
          : [[scores[at]!.title[language], threshold, kept / pairs, { value, interval }, of]],
      ),
    }
    return [agreement, thresholds]
  })
}

export const metricsReport = {
  title: { en: WORDS.en.title, ja: WORDS.ja.title },
  hasResults: (project) =>
    systemsOf(project).length > 0 && (hasReferences(project) || answeredQuestions(project).length > 0),
  async sections(project, options) {
    const [t, scores] = [WORDS[options.language], availableScores(project)]
    await prepareScores(project, groupsOf(scores))
    const systems = {
      name: 'metric-systems',
      title: t.systems,
      note: t.systemsNote,
      columns: [t.system, t.pairs, ...scores.map(({ title }) => title[options.language])],
      rows: systemTable(project, scores).map(({ system, pairs, values }) => [system, pairs, ...values]),
      charted: 2,
    }
    return [
      {
        name: 'metrics',
        title: t.title,
        paragraphs: [...(hasReferences(project) ? [t.references] : []), t.closeness],
        tables: [systems, ...tablesOnRatings(project, scores, options)],
      },
    ]
  },
} satisfies ReportSource
