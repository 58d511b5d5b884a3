// The tables of results, as they are saved, printed and published.

import type { Project } from '../../../core/project'
import type { Comparison } from '../../../engine/classify/comparison'
import { compareText, groupBy, range } from '../../../engine/collections'
import { type Classified, scoresByClass } from '../../../engine/metrics/class-scores'
import type { Interval } from '../../../engine/metrics/resampling'
import type { Localized } from '../../../engine/user-error'
import type { Cell, ReportTable } from '../../../formats/report/report'
import type { Curve } from './curve'
import type { DescribedRun } from './describe'
import { answersOf, outcomesOf, rightByWord } from './outcomes'

type Language = keyof Localized

const en = {
  model: 'Model',
  word: 'Word',
  instances: 'Instances',
  accuracy: 'Accuracy',
  macroF1: 'Macro-F1',
  verdict: 'Verdict',
  verdicts: { gain: 'Gain', loss: 'Loss', none: 'No detectable gain' },
  scores: {
    title: 'Scores',
    note: 'Macro-F1 is the mean F1 of the classes. MCC is 0 for guessing and 1 for no mistake. With several words, both are means over the words, weighted by their sizes.',
  },
  changes: {
    title: 'Changes from the baseline',
    note: 'Won and lost count the instances that only this model, or only the baseline, got right. The verdict is on accuracy, at p < 0.05.',
    columns: ['Δ accuracy', 'Δ macro-F1', 'Won', 'Lost'],
  },
  classes: {
    title: 'Precision and recall by class',
    note: 'Precision is undefined for a class that the model never answered.',
    columns: ['Class', 'Instances', 'Precision', 'Recall', 'F1'],
  },
  words: { title: 'Accuracy by word', note: 'Each word is a problem of its own.' },
  confusions: {
    title: 'Confusions',
    note: 'How often each class was given each answer.',
    columns: ['True', 'Predicted', 'Instances'],
  },
  runs: {
    title: 'Run history',
    note: 'The accuracy in every run. Choosing among many runs by these scores makes the best of them optimistic.',
    columns: ['Run', 'Name', 'Note', 'Date', 'Scored on', 'Instances', 'Decisions'],
  },
  curve: {
    title: 'Learning curve',
    note: 'Each point is a model that learned from only so many labels. Labels given in Mekiki count in the order given, and others in random order.',
    counts: { target: 'Target labels', source: 'Training labels' },
    lines: { with: 'with the source', alone: 'target labels alone' },
  },
  methods: {
    title: 'The ten weighting methods',
    note: 'Mean accuracy over the words, then over the ordered pairs of domains. Intervals are 95%, over the words.',
    method: 'Method',
    over: (baseline: string) => `Δ from ${baseline}`,
    oracle: (name: string) => `${name} (oracle)`,
  },
}

const ja: typeof en = {
  model: 'モデル',
  word: '語',
  instances: '事例数',
  accuracy: '正解率',
  macroF1: 'マクロ F1',
  verdict: '結論',
  verdicts: { gain: '改善', loss: '悪化', none: '改善は検出できず' },
  scores: {
    title: '成績',
    note: 'マクロ F1 はクラスごとの F1 の平均です。MCC は当て推量で 0、全問正解で 1 になります。語が複数あるときは、どちらも語ごとの値を事例数で重み付けした平均です。',
  },
  changes: {
    title: 'ベースラインとの差',
    note: '勝と負は、このモデルだけ、またはベースラインだけが正解した事例の数です。結論は正解率についてのもので、有意水準は 5% です。',
    columns: ['Δ 正解率', 'Δ マクロ F1', '勝', '負'],
  },
  classes: {
    title: 'クラスごとの適合率と再現率',
    note: 'モデルが一度も答えなかったクラスの適合率は定義できません。',
    columns: ['クラス', '事例数', '適合率', '再現率', 'F1'],
  },
  words: { title: '語ごとの正解率', note: '語ごとに別の問題として学習します。' },
  confusions: {
    title: '混同の内訳',
    note: '各クラスの事例に、どの予測が何件あったかを示します。',
    columns: ['正解', '予測', '事例数'],
  },
  runs: {
    title: '実行履歴',
    note: '各実行の正解率です。この正解率を見て多くの実行から選ぶと、最良の値は楽観的になります。',
    columns: ['実行', '名前', 'メモ', '日付', '採点方法', '事例数', '判定数'],
  },
  curve: {
    title: '学習曲線',
    note: '各点は、その数のラベルだけで学習したモデルです。Mekiki で付けたラベルは付けた順に、それ以外は無作為な順に数えます。',
    counts: { target: 'ターゲットのラベル数', source: '学習に使うラベル数' },
    lines: { with: 'ソースと併用', alone: 'ターゲットのみ' },
  },
  methods: {
    title: '10 の重み付け手法の比較',
    note: '正解率を語について平均し、さらにドメインの順序対について平均した値です。95% 区間は語を単位に求めています。',
    method: '手法',
    over: (baseline) => `${baseline} との差`,
    oracle: (name) => `${name}（オラクル）`,
  },
}

const WORDS = { en, ja }

const estimate = (value: number | null | undefined, interval: Interval | null = null): Cell => ({
  value: value ?? null,
  interval,
})

function scoreTable(_: Project, { result }: DescribedRun, language: Language): ReportTable {
  const t = WORDS[language]
  const rows = result.systems.map((score) => [
    score.title[language],
    estimate(score.accuracy, score.interval),
    estimate(score.macroF1, score.macroF1Interval),
    estimate(score.mcc, score.mccInterval),
  ])
  return {
    name: 'model-scores',
    ...t.scores,
    columns: [t.model, t.accuracy, t.macroF1, 'MCC'],
    rows,
    charted: 1,
  }
}

function changeTable(_: Project, { result }: DescribedRun, language: Language): ReportTable {
  const t = WORDS[language]
  const rows = result.systems.flatMap(({ title, isOracle, change, macroF1Change }) => {
    if (!change || isOracle) return []
    const { difference, interval, won, lost, p, verdict } = change
    const changes = [
      estimate(difference, interval),
      estimate(macroF1Change?.difference, macroF1Change?.interval),
    ]
    return [[title[language], ...changes, won, lost, p, t.verdicts[verdict]]]
  })
  const columns = [t.model, ...t.changes.columns, 'p', t.verdict]
  return { name: 'model-changes', ...t.changes, columns, rows, charted: 1, axis: [0, 0] }
}

/** The rows of every model in turn, with the word where there are words. */
function byModel(
  project: Project,
  { id, result }: DescribedRun,
  language: Language,
  part: 'classes' | 'confusions',
  rowsOf: (items: Classified[]) => { word: string; cells: Cell[] }[],
): ReportTable {
  const [t, outcomes] = [WORDS[language], outcomesOf(project, id)]
  const hasWords = outcomes.some(({ word }) => word !== '')
  const rows = result.systems.flatMap(({ system, title }) =>
    rowsOf(answersOf(outcomes, system)).map(({ word, cells }) => [
      title[language],
      ...(hasWords ? [word] : []),
      ...cells,
    ]),
  )
  const columns = [t.model, ...(hasWords ? [t.word] : []), ...t[part].columns]
  return { name: `model-${part}`, ...t[part], columns, rows }
}

const classTable = (project: Project, run: DescribedRun, language: Language) =>
  byModel(project, run, language, 'classes', (items) =>
    scoresByClass(items).map(({ word, label, support, precision, recall, f }) => ({
      word,
      cells: [label, support, precision, recall, f],
    })),
  )

const confusionTable = (project: Project, run: DescribedRun, language: Language) =>
  byModel(project, run, language, 'confusions', (items) =>
    [...groupBy(items, ({ word, actual, answer }) => `${word}\0${actual}\0${answer ?? ''}`)]
      .sort(([a], [b]) => compareText(a, b))
      .map(([, { 0: item, length }]) => ({ word: item!.word, cells: [item!.actual, item!.answer, length] })),
  )

function wordTable(
  project: Project,
  { id, result: { systems } }: DescribedRun,
  language: Language,
): ReportTable {
  const t = WORDS[language]
  const rows = rightByWord(project, id).map(({ word, scored, right }) => [
    word,
    scored,
    ...systems.map(({ system }) => (right[system] ?? 0) / scored),
  ])
  const columns = [t.word, t.instances, ...systems.map(({ title }) => title[language])]
  return { name: 'model-words', ...t.words, columns, rows }
}

/** The tables of one run. */
export const RUN_TABLES = {
  scores: scoreTable,
  changes: changeTable,
  classes: classTable,
  words: wordTable,
  confusions: confusionTable,
}

/** Oldest first, without the oracles. It has a chart only if the runs were all scored in one way. */
export function historyTable(newestFirst: DescribedRun[], language: Language): ReportTable {
  const [t, runs] = [WORDS[language], newestFirst.toReversed()]
  const scores = runs.flatMap(({ result }) => result.systems.filter(({ isOracle }) => !isOracle))
  const titles = new Map(scores.map(({ system, title }) => [system, title[language]]))
  const rows = runs.map(({ id, settings, createdAt, scoredOn, result }) => [
    id,
    settings.name ?? '',
    settings.note ?? '',
    // Swedish writes a date as 2025-01-31.
    new Date(createdAt).toLocaleDateString('sv'),
    scoredOn[language],
    result.scored,
    result.decisions,
    ...Array.from(
      titles.keys(),
      (wanted) => result.systems.find(({ system }) => system === wanted)?.accuracy ?? null,
    ),
  ])
  const isAlike = runs.length > 1 && new Set(runs.map(({ scoredOn }) => scoredOn.en)).size === 1
  const curves = { axis: t.accuracy, columns: range(titles.size).map((at) => t.runs.columns.length + at) }
  return {
    name: 'model-runs',
    ...t.runs,
    columns: [...t.runs.columns, ...titles.values()],
    rows,
    curves: isAlike ? curves : undefined,
  }
}

export function curveTable({ counts, points }: Curve, language: Language): ReportTable {
  const t = WORDS[language]
  const lines = counts === 'target' ? [true, false] : [false]
  const named = (measure: string) =>
    lines.map((withSource) =>
      counts === 'source' ? measure : `${measure}, ${t.curve.lines[withSource ? 'with' : 'alone']}`,
    )
  const rows = Array.from(
    groupBy(points, ({ labels }) => labels),
    ([labels, own]) => {
      const found = lines.map((line) => own.find(({ withSource }) => withSource === line))
      return [
        labels,
        ...found.map((point) => estimate(point?.accuracy, point?.interval)),
        ...found.map((point) => estimate(point?.macroF1, point?.macroF1Interval)),
      ]
    },
  )
  return {
    name: 'learning-curve',
    title: t.curve.title,
    note: t.curve.note,
    columns: [t.curve.counts[counts], ...named(t.accuracy), ...named(t.macroF1)],
    rows,
    curves: { axis: t.accuracy, columns: lines.map((_, at) => at + 1) },
  }
}

export function methodTable({ methods, baseline }: Comparison, language: Language): ReportTable {
  const { accuracy: mean, methods: t } = WORDS[language]
  const rows = Object.entries(methods).map(([name, { accuracy, difference, interval, pairs, isOracle }]) => [
    isOracle ? t.oracle(name) : name,
    accuracy,
    estimate(difference, interval),
    ...pairs.map((pair) => pair.accuracy),
  ])
  const pairs = methods[baseline]!.pairs.map(({ source, target }) => `${source} → ${target}`)
  const columns = [t.method, mean, t.over(baseline), ...pairs]
  return { name: 'methods', title: t.title, note: t.note, columns, rows, charted: 2, axis: [0, 0] }
}
