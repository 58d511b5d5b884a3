// The engine's scores in a published report. They need no gold version.
import type { ReportSource } from '../../core/feature'
import type { Project } from '../../core/project'
import { defaultTestSample } from '../../core/review/scope'
import { groupBy } from '../../engine/collections'
import type { ReportTable } from '../../formats/report/report'
import { listCandidates } from '../corpus/candidates'
import { corpusFunnel } from '../corpus/sources'
import { evaluate, type Evaluation } from './evaluation'
import {
  caveatsOf,
  comparisonReportTable,
  describeGold,
  explainScores,
  meaningsOf,
  modelTitle,
  scoreTable,
} from './explain'
import { PARAPHRASE } from './labels'
import type { previewSample } from './samples'
import { latestStudy } from './studies/studies'

const WORDS = {
  en: {
    title: 'Light-verb paraphrases',
    method: (sentences: string, candidates: string) =>
      `Candidates are light-verb constructions, such as 影響を与える; the corpus of ${sentences} sentences has ${candidates}. An item asks whether a candidate can mean its noun’s verb in one form. The engine’s prediction, made before the first answer on each item, is compared with the label that people gave.`,
    drawn: (candidates: number, minCount: number, forms: string) =>
      `The test sample is ${candidates} candidates, drawn by frequency from those with a count of ${minCount} or more. Each was asked about in ${forms}, without hints and in an order that no model chose.`,
    attested: 'every form in which the corpus has its verb',
    allForms: 'every listed form',
    overall: 'The engine on all patterns',
    columns: ['Measure', 'Score'],
    curve: 'Learning curve',
    curveNote: 'F as the answers outside the scored items are learned, in the order they were given.',
    learned: 'Answers learned',
  },
  ja: {
    title: '機能動詞構文の言い換え',
    method: (sentences: string, candidates: string) =>
      `候補とは「影響を与える」のような機能動詞構文で、${sentences} 文のコーパスに ${candidates} 種類あります。各項目は、候補がその名詞の動詞のある形式と同義になりうるかを尋ねます。各項目への最初の回答より前のエンジンの予測を、人が付けたラベルと比べました。`,
    drawn: (candidates: number, minCount: number, forms: string) =>
      `テストサンプルは、${minCount} 回以上現れる候補から頻度に比例して抽出した ${candidates} 候補です。それぞれ${forms}について、ヒントなしで、モデルによらない順序で尋ねました。`,
    attested: 'コーパスに現れるすべての形式',
    allForms: '一覧にあるすべての形式',
    overall: '全パターンでのエンジンの成績',
    columns: ['指標', '値'],
    curve: '学習曲線',
    curveNote: '評価に使わない回答を入力順に学習していったときの F 値です。',
    learned: '学習した回答の数',
  },
}

type Language = keyof typeof WORDS

/** The first row's four scores, turned so that they can be drawn. */
function overallTable(
  { columns, rows: [all] }: ReportTable,
  result: Evaluation,
  language: Language,
): ReportTable {
  return {
    name: 'engine-overall',
    title: WORDS[language].overall,
    note: explainScores(meaningsOf(result))
      .map((each) => each[language])
      .join(' '),
    columns: WORDS[language].columns,
    rows: [2, 3, 4, 5].map((at) => [columns[at]!, all![at]!]),
    charted: 1,
  }
}

/** Those that are out of date would contradict the scores beside them. */
function studyTables(project: Project, language: Language): ReportTable[] {
  const words = WORDS[language]
  const comparison = latestStudy(project, 'paraphrase-comparison')
  const curve = latestStudy(project, 'paraphrase-curve')
  const tables: ReportTable[] = []
  if (comparison?.isStale === false) {
    const table = comparisonReportTable(
      comparison.rows.filter(({ scope }) => scope === 'all'),
      language,
    )
    tables.push({ ...table, note: `${describeGold(comparison.gold)[language]} ${table.note}` })
  }
  if (curve?.isStale === false) {
    const models = [...new Set(curve.points.map(({ model }) => model))]
    tables.push({
      name: 'judges-learning-curve',
      title: words.curve,
      note: `${words.curveNote} ${describeGold(curve.gold)[language]}`,
      columns: [words.learned, ...models.map((model) => modelTitle(model)[language])],
      rows: Array.from(
        groupBy(curve.points, ({ judgments }) => judgments),
        ([judgments, points]) => [
          judgments,
          ...models.map((model) => points.find((point) => point.model === model)?.f ?? null),
        ],
      ),
      curves: { columns: models.map((_, at) => at + 1), axis: 'F' },
    })
  }
  return tables
}

const scoresReport = {
  title: { en: 'The paraphrase engine’s scores', ja: '言い換えエンジンの成績' },
  hasResults: (project) =>
    project.get("SELECT 1 FROM items WHERE kind = ? AND verdict IN ('yes', 'no')", PARAPHRASE) !== undefined,
  sections(project, { language }) {
    const words = WORDS[language]
    const sample = defaultTestSample(project, PARAPHRASE)
    const tested = sample && evaluate(project, { list: sample.id })
    const result = tested?.items ? tested : evaluate(project, {})
    const drawn = result === tested && (sample!.settings as ReturnType<typeof previewSample>)
    const counts = [corpusFunnel(project).sentences, listCandidates(project).length].map((count) =>
      count.toLocaleString('en'),
    )
    const byPattern = scoreTable(result, language)
    return [
      {
        name: 'light-verbs',
        title: words.title,
        paragraphs: [
          words.method(counts[0]!, counts[1]!),
          ...(drawn
            ? [
                words.drawn(
                  drawn.candidates,
                  drawn.minCount,
                  drawn.attestedOnly ? words.attested : words.allForms,
                ),
              ]
            : []),
          caveatsOf(result)
            .map((caveat) => caveat[language])
            .join(' '),
        ],
        tables: [overallTable(byPattern, result, language), byPattern, ...studyTables(project, language)],
      },
    ]
  },
} satisfies ReportSource

export default [scoresReport]
