// The evaluation's share of a published report.

import type { ReportSource } from '../../../core/feature'
import { runsRevision } from '../../../core/runs'
import type { Localized } from '../../../engine/user-error'
import { latestCurve } from './curve'
import { type DescribedRun, describeRun, methodOf, scoredOn } from './describe'
import { COMPARISON_RUN, EVALUATION_RUN, listComparisons, listEvaluations } from './evaluations'
import { outcomesOf } from './outcomes'
import { curveTable, historyTable, methodTable, RUN_TABLES } from './tables'

const TITLES = {
  evaluation: {
    en: 'The latest evaluation of the models, and the run history',
    ja: '最新のモデルの評価と実行履歴',
  },
  heading: { en: 'Evaluation of the models', ja: 'モデルの評価' },
  curve: { en: 'The learning curve', ja: '学習曲線' },
  methods: { en: 'The comparison of the ten weighting methods', ja: '10 の重み付け手法の比較' },
  stale: {
    en: 'The data, decisions or labels have changed since these figures were worked out.',
    ja: 'これらの数値を求めた後に、データ・判定・ラベルのいずれかが変わっています。',
  },
}

const staleNote = ({ isStale }: { isStale: boolean }) => (isStale ? [TITLES.stale] : [])

/** How a run is named in a caption. */
export const captionOf = ({ id, settings, scoredOn: on }: DescribedRun, language: keyof Localized) =>
  `${settings.name ?? { en: `run ${id}`, ja: `実行 ${id}` }[language]}; ${on[language]}`

const evaluation: ReportSource = {
  title: TITLES.evaluation,
  hasResults: (project) => runsRevision(project, EVALUATION_RUN) !== '',
  sections(project, { language }) {
    const runs = listEvaluations(project).map(describeRun)
    const run = runs[0]!
    const { scores, changes, classes, words } = RUN_TABLES
    const hasWords = outcomesOf(project, run.id).some(({ word }) => word !== '')
    const tables = [scores, changes, classes, ...(hasWords ? [words] : [])].map((table) =>
      table(project, run, language),
    )
    const paragraphs = [...staleNote(run), run.answer, methodOf(run), ...run.cautions].map(
      (text) => text[language],
    )
    const history = historyTable(runs, language)
    return [
      {
        name: 'evaluation',
        title: TITLES.heading[language],
        source: captionOf(run, language),
        paragraphs,
        tables,
      },
      ...(runs.length > 1 ? [{ name: 'runs', title: history.title, tables: [history] }] : []),
    ]
  },
}

const curve: ReportSource = {
  title: TITLES.curve,
  hasResults: (project) => latestCurve(project) !== null,
  sections(project, { language }) {
    const run = latestCurve(project)!
    const table = curveTable(run.result, language)
    const paragraphs = staleNote(run).map((text) => text[language])
    return [
      {
        name: 'curve',
        title: table.title,
        source: scoredOn(run.result.design)[language],
        paragraphs,
        tables: [table],
      },
    ]
  },
}

const methods: ReportSource = {
  title: TITLES.methods,
  hasResults: (project) => runsRevision(project, COMPARISON_RUN) !== '',
  sections(project, { language }) {
    const run = listComparisons(project)[0]!
    const table = methodTable(run.result, language)
    return [
      {
        name: 'methods',
        title: table.title,
        paragraphs: staleNote(run).map((text) => text[language]),
        tables: [table],
      },
    ]
  },
}

export const MODEL_REPORTS = [evaluation, curve, methods]
