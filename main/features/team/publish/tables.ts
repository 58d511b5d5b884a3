import type { FrozenItem } from '../../../core/gold'
import type { ItemKind } from '../../../core/review/kinds'
import { compareText, groupBy } from '../../../engine/collections'
import { BASES, categoryOf } from '../../../engine/log/derive'
import { type Agreement, type Coefficient, COEFFICIENTS } from '../../../engine/metrics/agreement'
import type { ReportTable } from '../../../formats/report/report'
import { agreementAmong, countByAnnotator, counting } from '../agreement'
import type { Scorer } from '../systems'

const COEFFICIENT_NAMES = {
  cohen: "Cohen's κ",
  fleiss: "Fleiss' κ",
  krippendorff: "Krippendorff's α",
  gwet: "Gwet's AC1",
}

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
  coefficients: { observed: 'Raw agreement', ...COEFFICIENT_NAMES },
  overall: {
    title: 'Agreement',
    note: 'From the votes as they stood at freezing, on every item that two or more people answered, whether or not it got a label. Unsure counts as missing. Brackets are 95% jackknife intervals over candidates or words.',
    columns: ['Coefficient', 'Value'],
  },
  pairs: { title: 'Agreement by pair', note: 'On the items that both answered.', first: 'Pair' },
  groups: { title: 'Agreement by pattern or word', note: 'The largest first.', first: 'Pattern or word' },
  measures: { precision: 'Precision', recall: 'Recall', f: 'F', accuracy: 'Accuracy' },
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
  coefficients: { observed: '単純一致率', ...COEFFICIENT_NAMES },
  overall: {
    title: '一致度',
    note: '確定時点の各判定者の回答から求めた値で、ラベルの有無によらず 2 人以上が回答した全項目が対象です。保留は欠損として扱います。括弧内は候補または単語を単位とするジャックナイフ法の 95% 区間です。',
    columns: ['係数', '値'],
  },
  pairs: { title: 'ペア別の一致度', note: '両者が回答した項目が対象です。', first: 'ペア' },
  groups: { title: 'パターン・単語別の一致度', note: '件数の多い順です。', first: 'パターン・単語' },
  measures: { precision: '適合率', recall: '再現率', f: 'F 値', accuracy: '正解率' },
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
export function labelTable(items: readonly FrozenItem[], words: ReportWords): ReportTable {
  const labels = groupBy(
    items.filter(({ verdict }) => verdict !== null),
    categoryOf,
  )
  const rows = [...labels]
    .sort(([a], [b]) => compareText(a, b))
    .map(([label, own]) => [
      label,
      own.length,
      ...BASES.map((basis) => own.filter((item) => item.basis === basis).length),
    ])
  const columns = [words.labels.first, words.items, ...BASES.map((basis) => words.bases[basis])]
  return { name: 'labels', ...words.labels, columns, rows }
}

export function agreementTables(
  kind: ItemKind,
  items: readonly FrozenItem[],
  words: ReportWords,
): ReportTable[] {
  const ballots = items.map((item) => ({
    group: item.group,
    keys: [item.key],
    gold: categoryOf(item),
    ...counting(item.votes),
  }))
  const people = countByAnnotator(ballots)
  const { overall, pairs, groups } = agreementAmong(kind, ballots, people)
  const estimate = (agreement: Agreement, name: Coefficient) => ({
    value: agreement[name],
    interval: agreement.intervals[name],
  })
  const breakdown = (first: string, shown: Coefficient[], rows: [string, Agreement][]) => ({
    columns: [first, words.items, ...shown.map((name) => words.coefficients[name])],
    rows: rows.map(([label, agreement]) => [
      label,
      agreement.items,
      ...shown.map((name) => estimate(agreement, name)),
    ]),
    charted: 3,
  })
  const defined = COEFFICIENTS.filter((name) => name !== 'cohen' || overall.raters === 2)
  return [
    { name: 'annotators', ...words.annotators, rows: people.map((person) => Object.values(person)) },
    {
      name: 'agreement',
      ...words.overall,
      columns: [...words.overall.columns, words.items],
      rows:
        overall.items === 0
          ? []
          : defined.map((name) => [words.coefficients[name], estimate(overall, name), overall.items]),
      charted: 1,
    },
    {
      name: 'agreement-by-pair',
      ...words.pairs,
      ...breakdown(
        words.pairs.first,
        ['observed', 'cohen', 'gwet'],
        pairs.map((pair) => [`${pair.first} – ${pair.second}`, pair]),
      ),
    },
    {
      name: 'agreement-by-group',
      ...words.groups,
      ...breakdown(
        words.groups.first,
        ['observed', 'krippendorff', 'gwet'],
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
    columns: [...words.scores.columns, ...measures.map((measure) => words.measures[measure])],
    rows: scored.map(({ system, answered, scores }) => [system, answered, ...scores]),
    charted: 2 + Math.max(0, measures.indexOf('f')),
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
