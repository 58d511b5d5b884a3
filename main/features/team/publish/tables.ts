// The tables of a report on one gold version.
import type { FrozenItem } from '../../../core/gold'
import type { ItemKind } from '../../../core/review/kinds'
import { compareText, groupBy } from '../../../engine/collections'
import { BASES, categoryOf, UNSURE } from '../../../engine/log/derive'
import { type Agreement, type Coefficient, COEFFICIENTS } from '../../../engine/metrics/agreement'
import type { ReportTable } from '../../../formats/report/report'
import { agreementAmong, counting } from '../agreement'
import type { Scorer } from '../systems'
import type { ReportWords } from './messages'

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
  const votes = ballots.flatMap(({ votes: own, gold }) =>
    own.map(([rater, verdict, value]) => ({ rater, category: categoryOf({ verdict, value }), gold })),
  )
  const people = [...groupBy(votes, ({ rater }) => rater)]
    .sort(([a], [b]) => compareText(a, b))
    .map(([annotator, own]) => ({
      annotator,
      answers: own.length,
      unsure: own.filter(({ category }) => category === UNSURE).length,
      right: own.filter(({ category, gold }) => category === gold).length,
    }))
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
function markedIfLearned(
  table: ReportTable,
  rows: { learnedFrom: number }[],
  { learned }: ReportWords,
): ReportTable {
  const most = Math.max(0, ...rows.map(({ learnedFrom }) => learnedFrom))
  if (most === 0) return table
  return {
    ...table,
    title: learned.mark(table.title),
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
    markedIfLearned(systems, scored, words),
    markedIfLearned({ name: 'paired-tests', ...words.tests, rows }, tests, words),
  ]
}
