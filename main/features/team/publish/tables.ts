import type { FrozenItem } from '../../../core/gold'
import { GOLD_BASES } from '../../../core/review/gold-label'
import type { ItemKind } from '../../../core/review/kinds'
import { nearestPoint, scaleOf } from '../../../core/review/question'
import { compareText, groupBy } from '../../../engine/collections'
import type { Agreement, Coefficient } from '../../../engine/metrics/agreement'
import type { Localized } from '../../../engine/user-error'
import type { ReportTable } from '../../../formats/report/report'
import { agreementAmong, countByAnnotator, counting } from '../agreement'
import { comparedPart } from '../levels'
import type { Scorer } from '../systems/systems'

const en = {
  title: (gold: string) => `Gold version ${gold}`,
  subtitle: (kind: string, items: number, day: string) =>
    `${kind}: ${items} items, frozen on ${day}. Made with Mekiki.`,
  source: (gold: string) => `gold ${gold}`,
  guidelines: (number: number) => `Guidelines, version ${number}`,
  items: 'Items',
  labels: { title: 'Labels', note: 'What each label of this version rests on.', first: 'Label' },
  bases: {
    unanimous: 'Unanimous',
    adjudicated: 'Adjudicated',
    majority: 'Majority',
    single: 'One annotator',
  },
  annotators: {
    title: 'Annotators',
    note: 'Their answers on the items of this version.',
    columns: ['Annotator', 'Answers', 'Unsure', 'Same as the gold'],
  },
  language: 'en' as keyof Localized,
  averages: { mean: 'Mean', median: 'Median' },
  scaleLabels: 'Each label is counted at the nearest point of the scale.',
  options: { title: 'Agreement by option', note: 'On whether each option applies.', first: 'Option' },
  scaleScores:
    'An item that a system did not answer gets that system’s mean. The mean error is in points, and is given only for numbers on the scale. Brackets are 95% bootstrap intervals over sources.',
  overall: {
    title: 'Agreement',
    note: 'From the votes as they stood at freezing, on every item that two or more people answered, whether or not it got a label. Unsure counts as missing. Brackets are 95% jackknife intervals over candidates, words or sources.',
    columns: ['Coefficient', 'Value'],
  },
  pairs: { title: 'Agreement by pair', note: 'On the items that both answered.', first: 'Pair' },
  groups: { title: 'Agreement by pattern or word', note: 'The largest first.', first: 'Pattern or word' },
  measures: {
    precision: 'Precision',
    recall: 'Recall',
    f: 'F',
    accuracy: 'Accuracy',
    mae: 'Mean error',
    pearson: 'Pearson’s r',
    spearman: 'Spearman’s ρ',
  },
  scores: {
    title: 'Systems',
    note: 'An item that a system did not answer counts as wrong. “mekiki” is the prediction recorded before anyone answered. Brackets are 95% bootstrap intervals over candidates or words.',
    columns: ['System', 'Answered'],
  },
  learned: {
    column: 'Items learned from',
    title: (title: string) => `${title} (not held out)`,
    note: (items: number) =>
      `The project's models learn from ${items} of these items, which are in no test sample. A system that used the project, such as judge --project, scores too well on them.`,
  },
  tests: {
    title: 'Paired tests',
    note: 'The second system minus the first. p is two-sided, from swapping the systems within candidates or words, and is not corrected for the number of tests.',
    columns: ['First', 'Second', 'Measure', 'Difference', 'p'],
  },
}

const ja: typeof en = {
  title: (gold) => `正解データ ${gold}`,
  subtitle: (kind, items, day) => `${kind}: ${items} 件、${day} に確定。Mekiki で作成。`,
  source: (gold) => `正解データ ${gold}`,
  guidelines: (number) => `ガイドライン 第 ${number} 版`,
  items: '件数',
  labels: { title: 'ラベル', note: 'この版の各ラベルの根拠です。', first: 'ラベル' },
  bases: { unanimous: '全員一致', adjudicated: '裁定', majority: '多数決', single: '1 人のみ' },
  annotators: {
    title: '判定者',
    note: 'この版の項目への回答です。',
    columns: ['判定者', '回答', '保留', '正解と同じ'],
  },
  language: 'ja',
  averages: { mean: '平均', median: '中央値' },
  scaleLabels: '各ラベルは、最も近い段階に数えています。',
  options: { title: '選択肢別の一致度', note: '各選択肢が当てはまるかどうかの一致です。', first: '選択肢' },
  scaleScores:
    '出力のない項目には、そのシステムの平均値を当てます。平均絶対誤差は、尺度上の数値を出力するシステムにだけ示します。括弧内は原文を単位とするブートストラップ法の 95% 区間です。',
  overall: {
    title: '一致度',
    note: '確定時点の各判定者の回答から求めた値で、ラベルの有無によらず 2 人以上が回答した全項目が対象です。保留は欠損として扱います。括弧内は候補、単語、または原文を単位とするジャックナイフ法の 95% 区間です。',
    columns: ['係数', '値'],
  },
  pairs: { title: 'ペア別の一致度', note: '両者が回答した項目が対象です。', first: 'ペア' },
  groups: { title: 'パターン・単語別の一致度', note: '件数の多い順です。', first: 'パターン・単語' },
  measures: {
    precision: '適合率',
    recall: '再現率',
    f: 'F 値',
    accuracy: '正解率',
    mae: '平均絶対誤差',
    pearson: 'Pearson の r',
    spearman: 'Spearman の ρ',
  },
  scores: {
    title: 'システム',
    note: '出力のない項目は誤りとして数えます。「mekiki」は、誰も回答していない時点で記録した予測です。括弧内は候補または単語を単位とするブートストラップ法の 95% 区間です。',
    columns: ['システム', '出力あり'],
  },
  learned: {
    column: '学習対象の項目',
    title: (title) => `${title}（学習対象の項目を含む）`,
    note: (items) =>
      `このうち ${items} 件はテストサンプルの外にあり、プロジェクトのモデルの学習に使われます。judge --project など、プロジェクトを使ったシステムの成績は実力より高く出ます。`,
  },
  tests: {
    title: '対応のある検定',
    note: '差は「システム 2 − システム 1」です。p 値は候補または単語ごとに両者を入れ替える両側検定によるもので、多重比較の補正はしていません。',
    columns: ['システム 1', 'システム 2', '指標', '差', 'p'],
  },
}

export const REPORT_WORDS = { en, ja }
export type ReportWords = typeof en

// The tables of a report on one gold version.
export function labelTable(
  { question }: ItemKind,
  items: readonly FrozenItem[],
  words: ReportWords,
): ReportTable {
  const scale = scaleOf(question)
  const labelOf = (item: FrozenItem) =>
    scale ? nearestPoint(question, item.verdict!) : comparedPart(question, item)
  const labels = groupBy(
    items.filter(({ verdict }) => verdict !== null),
    labelOf,
  )
  const titles = { ...words.bases, ...words.averages }
  const bases = GOLD_BASES.filter((basis) =>
    basis === 'mean' || basis === 'median'
      ? items.some((item) => item.basis === basis)
      : basis !== 'majority' || !scale,
  )
  const rows = [...labels]
    .sort(([a], [b]) => (scale ? Number(a) - Number(b) : compareText(a, b)))
    .map(([label, own]) => [
      label,
      own.length,
      ...bases.map((basis) => own.filter((item) => item.basis === basis).length),
    ])
  const columns = [words.labels.first, words.items, ...bases.map((basis) => titles[basis])]
  const note = scale ? `${words.labels.note} ${words.scaleLabels}` : words.labels.note
  return { name: 'labels', ...words.labels, note, columns, rows }
}

export function agreementTables(
  kind: ItemKind,
  items: readonly FrozenItem[],
  words: ReportWords,
): ReportTable[] {
  const ballots = items.map(({ group, key, verdict, value, votes }) => ({
    group,
    keys: [key],
    gold: verdict === null ? undefined : { verdict, value },
    ...counting(kind.question, votes),
  }))
  const people = countByAnnotator(kind.question, ballots)
  const { overall, shown, pairs, groups } = agreementAmong(kind, ballots, people)
  const titleOf = (name: Coefficient) => shown.titles[name][words.language]
  const estimate = (agreement: Agreement, name: Coefficient) => ({
    value: agreement[name] ?? null,
    interval: agreement.intervals[name] ?? null,
  })
  const breakdown = (
    { first, ...about }: ReportWords['pairs'],
    names: Coefficient[],
    rows: [string, Agreement][],
  ) => ({
    ...about,
    columns: [first, words.items, ...names.map(titleOf)],
    rows: rows.map(([label, agreement]) => [
      label,
      agreement.items,
      ...names.map((name) => estimate(agreement, name)),
    ]),
    charted: 3,
  })
  return [
    { name: 'annotators', ...words.annotators, rows: people.map((person) => Object.values(person)) },
    {
      name: 'agreement',
      ...words.overall,
      note: `${shown.note[words.language]} ${words.overall.note}`,
      columns: [...words.overall.columns, words.items],
      rows:
        overall.items === 0
          ? []
          : shown.overall.map((name) => [titleOf(name), estimate(overall, name), overall.items]),
      charted: 1,
    },
    {
      name: 'agreement-by-pair',
      ...breakdown(
        words.pairs,
        shown.byPair,
        pairs.flatMap((pair) => (pair.items > 0 ? [[`${pair.first} – ${pair.second}`, pair]] : [])),
      ),
    },
    {
      name: 'agreement-by-group',
      ...breakdown(
        overall.level === 'per-option' ? words.options : words.groups,
        shown.byGroup,
        groups.map((each) => [each.group, each]),
      ),
    },
  ]
}

/** A table's file and chart travel without its note, so the title and a column say it too. */
function notingLearned(
  table: ReportTable,
  rows: { learnedFrom: number }[],
  { learned }: ReportWords,
): ReportTable {
  const most = Math.max(0, ...rows.map(({ learnedFrom }) => learnedFrom))
  if (most === 0) return table
  return {
    ...table,
    title: learned.title(table.title),
    note: `${learned.note(most)} ${table.note}`,
    columns: [...table.columns, learned.column],
    rows: table.rows.map((row, index) => [...row, rows[index]!.learnedFrom]),
  }
}

export function systemTables({ names, measures, score, compare }: Scorer, words: ReportWords): ReportTable[] {
  const scored = names.map(score)
  const tests = names.flatMap((first, index) =>
    names.slice(index + 1).flatMap((second) => compare(first, second)),
  )
  const systems = {
    name: 'systems',
    ...words.scores,
    ...(measures.includes('spearman') && { note: words.scaleScores }),
    columns: [...words.scores.columns, ...measures.map((measure) => words.measures[measure])],
    rows: scored.map(({ system, answered, scores }) => [system, answered, ...scores]),
    charted: 2 + Math.max(0, measures.indexOf('f'), measures.indexOf('spearman')),
  }
  const rows = tests.map(({ first, second, measure, difference, interval, p }) => [
    first,
    second,
    words.measures[measure],
    { value: difference, interval },
    p,
  ])
  return [
    notingLearned(systems, scored, words),
    notingLearned({ name: 'paired-tests', ...words.tests, rows }, tests, words),
  ]
}
