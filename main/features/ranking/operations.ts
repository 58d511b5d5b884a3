// Operations on the rankings that a project keeps.

import { basename, resolve } from 'node:path'
import { z } from 'zod'
import {
  count,
  flag,
  inputFile,
  outputFile,
  pageFields,
  tableFields,
  tableOptionsOf,
} from '../../core/inputs'
import { erase } from '../../core/open'
import { job, mutation, query, type ReportProgress } from '../../core/operation'
import type { Project } from '../../core/project'
import { retireIfHeld } from '../../core/runs'
import type { ColumnTable } from '../../engine/ratio/column'
import { rankingExplainer } from '../../engine/ratio/explain'
import { classesOf } from '../../engine/ratio/labels'
import { cellsOf, filterPlaces } from '../../engine/ratio/ranked-rows'
import { thresholdChosenOn } from '../../engine/ratio/threshold'
import { packageFile } from '../../formats/package-files'
import { writeModelFile } from '../../formats/ratio/model-file'
import { findColumn } from '../../formats/table/columns'
import { readColumns } from '../../formats/table/read-table'
import { decisionOf, exportRows, savedModelOf } from './decision'
import { printDecision } from './meanings'
import {
  planOf,
  rank,
  RANK_EXCLUDES,
  rankFields,
  rankingName,
  type RankOutcome,
  type RankPlan,
} from './rank-tables'
import {
  addRanking,
  changeRanking,
  findRanking,
  listRankings,
  loadRanking,
  type RankingSettings,
  rankingSummary,
  thresholdOf,
} from './rankings'
import { labelCheckOf, MEMBERSHIP, membershipOf, MISLABELLED, ROW, rowKey, rowVerdicts } from './row-cards'

const CLASSES_OFFERED = 200
const RANKING_TITLE = { en: 'Ranking the table', ja: '表のランキング' }
const SAVING = { en: 'Saving the ranking', ja: 'ランキングを保存しています' }
const EXPORTING = { en: 'Exporting the ranking', ja: 'ランキングの書き出し' }

function testOf(plan: RankPlan): RankingSettings['test'] {
  if ('saved' in plan) return { kind: 'model', name: plan.saved.name }
  return plan.test.kind === 'file' ? { kind: 'file', trainedOn: basename(plan.source.path) } : plan.test
}

/** Ranks a table and keeps the result. Rows that were judged mislabelled here are not learned from. */
export async function rankIntoProject(
  project: Project,
  plan: RankPlan,
  report: ReportProgress,
): Promise<RankOutcome & { id: number }> {
  const doubtedIn = (table: ColumnTable, label: string) =>
    [...rowVerdicts(project, { table, label })]
      .filter(([, verdict]) => verdict === MISLABELLED)
      .map(([row]) => row)
  const { ranking, ...notes } = await rank(plan, { compare: true, doubtedIn }, report)
  report({ stage: SAVING })
  const paths = notes.rejections.map(({ file }) => resolve(file))
  const id = await addRanking(project, ranking, {
    ...notes,
    paths,
    name: plan.name,
    test: testOf(plan),
    seed: 'seed' in plan ? plan.seed : undefined,
  })
  return { ranking, ...notes, id }
}

const id = z.int().describe('the number of the ranking, as `rankings list` gives it')

export default {
  /** The whole file is read, since a sorted table may have its rare class last. */
  classes: query({
    input: { path: inputFile, options: z.object(tableFields), label: z.string() },
    async run(_, { path, options, label }) {
      const { file, columns } = await readColumns(path, options)
      return classesOf(columns[findColumn({ file, columns: columns.map(({ name }) => name) }, label)]!).slice(
        0,
        CLASSES_OFFERED,
      )
    },
  }),

  rank: job({
    title: RANKING_TITLE,
    /** `ranking` names one of the project's, whose model is used. */
    input: { ...rankFields, ranking: id.optional() },
    excludes: RANK_EXCLUDES,
    async run({ project, report }, { ranking, ...input }) {
      const source = { path: input.table, options: tableOptionsOf(input) }
      const plan =
        ranking === undefined
          ? await planOf(input)
          : { source, name: input.name, threshold: input.threshold, saved: savedModelOf(project, ranking) }
      return { id: (await rankIntoProject(project, plan, report)).id }
    },
  }),

  /** The ranking that the demo project holds, and that the empty Rank screen offers. */
  rankDemo: job({
    title: RANKING_TITLE,
    async run({ project, report }) {
      const input = z
        .object(rankFields)
        .parse({ table: packageFile('resources/demo/transcripts.csv'), label: 'やり直し', positive: 'あり' })
      return { id: (await rankIntoProject(project, await planOf(input), report)).id }
    },
  }),

  list: query({
    run: ({ project }) =>
      listRankings(project).map(({ id, name, result, settings, createdAt }) => ({
        id,
        name,
        ...result,
        threshold: settings.threshold?.value ?? null,
        createdAt,
      })),
    command: {
      name: 'rankings list',
      isDefault: true,
      description: 'list the rankings that a project keeps',
    },
  }),

  decision: query({
    input: { id, tried: z.number().optional() },
    run: ({ project }, { id, tried }) => decisionOf(project, id, tried),
  }),

  set: mutation({
    input: {
      id,
      name: rankingName.optional().describe('a new name for the ranking and its model'),
      threshold: z.number().optional().describe('a row passes if its log ratio is at least this'),
      defaultThreshold: flag('go back to the default threshold'),
    },
    excludes: { threshold: ['defaultThreshold'] },
    run({ project }, { id, name, threshold, defaultThreshold }) {
      changeRanking(project, id, {
        ...(name !== undefined && { name }),
        ...(threshold !== undefined && { threshold: thresholdChosenOn(loadRanking(project, id), threshold) }),
        ...(defaultThreshold && { threshold: undefined }),
      })
      return decisionOf(project, id)
    },
    command: {
      name: 'rankings set',
      description: 'rename a ranking or set its threshold, and show how many rows pass',
      arguments: ['id'],
      print: printDecision,
    },
  }),

  summary: query({ input: { id }, run: ({ project }, { id }) => rankingSummary(project, id) }),

  rows: query({
    input: {
      ...pageFields(['score']),
      limit: count.max(500),
      id,
      label: z.literal([0, 1]).optional(),
      from: z.number().optional(),
      under: z.number().optional(),
    },
    run({ project }, input) {
      const ranking = loadRanking(project, input.id)
      const places = filterPlaces(ranking, ranking.order, input)
      if (!input.descending) places.reverse()
      const questions = [
        { kind: MEMBERSHIP, asked: membershipOf(ranking) },
        { kind: ROW, asked: labelCheckOf(ranking) },
      ].map((each) => ({ ...each, verdicts: rowVerdicts(project, each.asked) }))
      // Any row can be asked about its class. Only suspects are asked about their label.
      const answersOn = (row: number) =>
        questions
          .filter(({ kind, verdicts }) => kind === MEMBERSHIP || verdicts.has(row))
          .map(({ kind, asked, verdicts }) => ({
            kind,
            key: rowKey(asked, row),
            verdict: verdicts.get(row) ?? null,
          }))
      const threshold = thresholdOf(project, input.id).value
      const rows = Array.from(places.subarray(input.offset, input.offset + input.limit), (place) => {
        const row = ranking.order[place]!
        return {
          row,
          rank: place + 1,
          line: ranking.table.lines[row]!,
          score: ranking.scores[row]!,
          label: ranking.labels[row]!,
          cells: cellsOf(ranking, row),
          passes: ranking.scores[row]! >= threshold,
          answers: answersOn(row),
        }
      })
      return { total: places.length, rows }
    },
  }),

  explain: query({
    input: { id, row: z.int().min(0) },
    run({ project }, { id, row }) {
      const ranking = loadRanking(project, id)
      const { sizes } = ranking.models[ranking.modelOfRow[row]!]!.scorer
      return { sizes, contributions: rankingExplainer(ranking)(row) }
    },
  }),

  export: job({
    title: EXPORTING,
    access: 'read',
    input: {
      id,
      path: outputFile,
      what: z
        .enum(['rows', 'passing', 'model'])
        .default('rows')
        .describe('every row, those that pass and were not rejected in review, or the model'),
    },
    async run({ project, report }, { id, path, what }) {
      const onProgress = (fraction: number) => report({ stage: EXPORTING, fraction })
      if (what === 'model')
        await writeModelFile(path, { ...savedModelOf(project, id), threshold: thresholdOf(project, id) })
      else await exportRows(project, id, { path, passing: what === 'passing', onProgress })
      return { path }
    },
    command: {
      name: 'rankings export',
      description: "write a ranking's rows with its threshold and answers, or its model",
      arguments: ['id', 'path'],
    },
  }),

  remove: job({
    title: { en: 'Removing the ranking', ja: 'ランキングの削除' },
    input: { id },
    run({ project, report }, { id }) {
      const ranking = findRanking(project, id)
      return erase(project, [ranking.settings.uuid], (each) => retireIfHeld(each, ranking), report)
    },
    command: {
      name: 'rankings remove',
      description: 'erase a ranking and its model, and keep the answers on its rows',
      arguments: ['id'],
      print: (_, out) => out.note('The ranking is removed.'),
    },
  }),
}
