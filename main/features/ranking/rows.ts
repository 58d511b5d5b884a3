import { z } from 'zod'
import { isAnsweredBy } from '../../core/log/follower'
import type { ItemRef } from '../../core/log/items'
import type { Project } from '../../core/project'
import type { Card, ItemKind, QueueSource } from '../../core/review/kinds'
import { lacks, oneChoice, yesOrNo } from '../../core/review/question'
import { filterPlaces } from '../../engine/ratio/ranked-rows'
import { parseJson } from '../../formats/table/json-rows'
import { isLoaded, listRankings, loadRanking, thresholdOf } from './rankings'
import {
  answeredRows,
  MEMBERSHIP,
  membershipOf,
  MISLABELLED,
  parseRowKey,
  ROW,
  rowCard,
  type RowContent,
  type RowHint,
  rowKey,
  rowWithKey,
} from './row-cards'

const KEY_PARTS = [z.string(), z.string(), z.int(), z.string()] as const

const keyFinder =
  (schema: z.ZodType): ItemKind['finder'] =>
  () =>
  ({ key }) => {
    if (!schema.safeParse(parseJson(key ?? '')).success) throw lacks('key')
    return key
  }

const A_ROW = {
  namedBy: ['key'],
  groupOf: (key: string) => parseRowKey(key)[0],
  unitOf: (key: string) => key,
  textFields: [],
}

function cardWithoutRow(key: string): Card<RowContent, RowHint> {
  const [table, labelColumn, line, , positive] = parseRowKey(key)
  return {
    content: { table, line, labelColumn, cells: [], positive },
    context: null,
    prediction: null,
    hint: null,
  }
}

const SUSPECTS = 'suspect_rows s JOIN runs r ON r.id = s.run AND r.published'

function card(project: Project, key: string): Card<RowContent, RowHint> {
  const stored = project.value<string>(
    `SELECT s.card FROM ${SUSPECTS} WHERE s.key = ? ORDER BY s.run DESC`,
    key,
  )
  return stored === undefined ? cardWithoutRow(key) : (JSON.parse(stored) as Card<RowContent, RowHint>)
}

/** "Is this row's label right?" */
const rowKind = {
  name: ROW,
  title: { en: 'Table rows', ja: '表の行' },
  question: oneChoice({ en: 'Is this label right?', ja: 'このラベルは正しいですか？' }, [
    { verdict: 'correct', title: { en: 'The label is right', ja: 'ラベルは正しい' }, key: 'y' },
    { verdict: MISLABELLED, title: { en: 'Mislabelled', ja: 'ラベルが誤り' }, key: 'n' },
  ]),
  ...A_ROW,
  finder: keyFinder(z.tuple(KEY_PARTS)),
  fields(project, key) {
    const { table, line, labelColumn, cells } = card(project, key).content
    return {
      table,
      line,
      column: labelColumn,
      label: cells.find(({ column }) => column === labelColumn)?.value ?? null,
    }
  },
  unjudged: (project) => ({
    count: project.count(
      `SELECT count(DISTINCT s.key) FROM ${SUSPECTS}
       WHERE NOT EXISTS (SELECT 1 FROM items i JOIN answers a ON a.item = i.id WHERE i.kind = ? AND i.key = s.key)`,
      ROW,
    ),
    what: { en: 'suspect table rows', ja: 'ラベルが疑わしい表の行' },
  }),
  card,
} satisfies ItemKind<RowContent, RowHint>

/** From the ranking that is in memory if that has the row, as it is the one under review, and else from the newest. */
function membershipCard(project: Project, key: string): Card<RowContent, RowHint> {
  const [table, label, , , positive] = parseRowKey(key)
  const ids = listRankings(project)
    .filter(({ result }) => result.file === table && result.label === label && result.positive === positive)
    .map(({ id }) => id)
  for (const id of [...ids.filter((each) => isLoaded(project, each)), ...ids]) {
    const ranking = loadRanking(project, id)
    const row = rowWithKey(membershipOf(ranking), key)
    if (row === undefined || Number.isNaN(ranking.scores[row])) continue
    const { content, ...rest } = rowCard(ranking, row)
    return { ...rest, content: { ...content, positive } }
  }
  return cardWithoutRow(key)
}

const membershipKind = {
  ...A_ROW,
  name: MEMBERSHIP,
  title: { en: 'Rows in the class', ja: 'クラスに該当する行' },
  question: yesOrNo(
    { en: 'Is this row in the class of interest?', ja: 'この行は注目するクラスに該当しますか？' },
    { en: 'In the class', ja: '該当する' },
    { en: 'Not in the class', ja: '該当しない' },
  ),
  finder: keyFinder(z.tuple([...KEY_PARTS, z.string()])),
  fields(_, key) {
    const [table, column, line, , positive] = parseRowKey(key)
    return { table, line, column, class: positive! }
  },
  card: membershipCard,
} satisfies ItemKind<RowContent, RowHint>

const IS_ANSWERED = `EXISTS (SELECT 1 FROM items i JOIN answers a ON a.item = i.id
  WHERE i.kind = @kind AND i.key = s.key AND a.annotator = @annotator AND a.adjudicates = 0 AND NOT a.conflict)`

/** `rows:RUN`: the suspects of a ranking. */
const rowsQueue = {
  name: 'rows',
  open: (project, run) => ({
    items: (annotator) =>
      project.all<ItemRef>(
        `SELECT @kind AS kind, key FROM suspect_rows s WHERE run = @run AND NOT ${IS_ANSWERED} ORDER BY position`,
        { kind: ROW, run: Number(run), annotator },
      ),
    progress: (annotator) =>
      project.get<{ done: number; total: number }>(
        `SELECT count(*) AS total, count(*) FILTER (WHERE ${IS_ANSWERED}) AS done FROM suspect_rows s WHERE run = @run`,
        { kind: ROW, run: Number(run), annotator },
      )!,
  }),
} satisfies QueueSource

/** `passing:RUN`: the rows that pass a ranking's threshold, best first. */
const passingQueue = {
  name: 'passing',
  open(project, run) {
    const ranking = loadRanking(project, Number(run))
    const asked = membershipOf(ranking)
    const from = thresholdOf(project, Number(run)).value
    const passing = ranking.order.subarray(0, filterPlaces(ranking, ranking.order, { from }).length)
    const doneBy = (annotator: string) =>
      new Set(
        answeredRows(project, asked).flatMap(({ row, item }) =>
          ranking.scores[row]! >= from && isAnsweredBy(item, annotator) ? row : [],
        ),
      )
    return {
      *items(annotator) {
        const done = doneBy(annotator)
        for (const row of passing) if (!done.has(row)) yield { kind: MEMBERSHIP, key: rowKey(asked, row) }
      },
      progress: (annotator) => ({ done: doneBy(annotator).size, total: passing.length }),
    }
  },
} satisfies QueueSource

export const rowQueues = [rowsQueue, passingQueue]

export default [rowKind, membershipKind] as ItemKind[]
