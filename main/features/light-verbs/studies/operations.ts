import { z } from 'zod'
import { goldVersions } from '../../../core/gold'
import { job, query } from '../../../core/operation'
import { groupBy } from '../../../engine/collections'
import { confusionCell } from '../../../engine/metrics/scores'
import { candidateKey, itemKey } from '../../../engine/paraphrase/items'
import {
  COMPARED_MODELS,
  comparisonTable,
  itemsIn,
  SCOPES,
} from '../../../engine/paraphrase/study/comparison'
import { learningCurve } from '../../../engine/paraphrase/study/learning-curve'
import { ABOUT_MODELS, comparisonReportTable, describeGold, modelTitle } from '../explain'
import { PARAPHRASE } from '../labels'
import { projectLexicon } from '../lexicon/lexicon'
import { learnerOptions } from '../model'
import { compareModels } from './compare'
import { goldFolds, latestStudy, saveStudy, studyFields, studyRevision } from './studies'

const JUDGING = { en: 'Judging the gold with each model', ja: '各モデルで正解データを判定しています' }
const REPLAYING = { en: 'Replaying the answers', ja: '回答を順に学習しています' }

const withTitle = <Row extends { model: string }>(row: Row) => ({ ...row, title: modelTitle(row.model) })

const studies = {
  frozenGolds: query({
    run: ({ project }) => goldVersions(project).filter(({ kind }) => kind === PARAPHRASE),
  }),

  curve: query({
    run({ project }) {
      const latest = latestStudy(project, 'paraphrase-curve')
      return (
        latest && { ...latest, scoredOn: describeGold(latest.gold), points: latest.points.map(withTitle) }
      )
    },
  }),
  runCurve: job({
    title: { en: 'Learning curve', ja: '学習曲線' },
    input: studyFields,
    async run({ project, report }, input) {
      report({ stage: REPLAYING })
      const dataVersion = studyRevision(project)
      const { gold, folds, training } = goldFolds(project, input)
      const withTraining = folds.map(({ gold, heldOut }) => ({
        gold,
        training: training.filter((label) => !heldOut.has(candidateKey(label))),
      }))
      const points = learningCurve(
        projectLexicon(project),
        withTraining,
        learnerOptions(project),
        (fraction) => report({ stage: REPLAYING, fraction }),
      )
      await saveStudy(project, { kind: 'paraphrase-curve', seed: input.seed, dataVersion }, { gold, points })
      return { gold, points }
    },
    command: {
      name: 'learning-curve',
      hasTable: true,
      description: 'how the paraphrase models improved as answers came in',
      async print({ gold, points }, out) {
        out.note(describeGold(gold).en)
        if (out.json) return out.rows(points)
        await out.rows(
          points.map(({ model, judgments, f }) => ({
            model: modelTitle(model).en,
            'answers learned': judgments,
            F: f,
          })),
        )
        out.explain([
          {
            en: 'F is precision and recall in one figure; 1 is perfect.',
            ja: 'F 値は適合率と再現率をまとめた値で、1 が最高です。',
          },
        ])
      },
    },
  }),

  comparison: query({
    run({ project }) {
      const latest = latestStudy(project, 'paraphrase-comparison')
      return (
        latest && {
          ...latest,
          items: undefined,
          scoredOn: describeGold(latest.gold),
          about: ABOUT_MODELS,
          rows: latest.rows.map(withTitle),
        }
      )
    },
  }),
  runComparison: job({
    title: { en: 'Comparing the judges', ja: '判定モデルの比較' },
    input: studyFields,
    async run({ project, report }, input) {
      report({ stage: JUDGING })
      const dataVersion = studyRevision(project)
      const split = goldFolds(project, input)
      const { gold } = split
      const items = await compareModels(project, split, (fraction) => report({ stage: JUDGING, fraction }))
      const hasSimilarity = learnerOptions(project).divergence !== undefined
      const summary = { gold, hasSimilarity, rows: comparisonTable(items, input.seed) }
      await saveStudy(
        project,
        { kind: 'paraphrase-comparison', seed: input.seed, dataVersion },
        { ...summary, items },
      )
      return summary
    },
    command: {
      name: 'compare-judges',
      hasTable: true,
      description:
        "score the models of the paper on the synonymy of light-verb constructions, and Mekiki's, on the project's labels",
      async print({ gold, hasSimilarity, rows }, out) {
        out.note(describeGold(gold).en)
        if (!hasSimilarity)
          out.note('Class rules have no verb similarity to go by; run "mekiki learn" first.')
        if (!out.json) {
          const tables = Array.from(
            groupBy(rows, ({ scope }) => scope),
            ([scope, own]) => ({ scope, ...comparisonReportTable(own, 'en') }),
          )
          await out.table({
            ...tables[0]!,
            columns: ['Type of rule', ...tables[0]!.columns],
            rows: tables.flatMap(({ scope, rows }) =>
              rows.map((cells) => [scope === 'no-rule' ? 'no rule' : scope, ...cells]),
            ),
          })
          return out.explain([ABOUT_MODELS])
        }
        return out.rows(
          rows.map(({ scope, model, recall, precision, f, interval, accuracy, ...counts }) => ({
            scope,
            model,
            recall,
            precision,
            f,
            f_low: interval?.low ?? null,
            f_high: interval?.high ?? null,
            accuracy,
            ...counts,
          })),
        )
      },
    },
  }),
  /** The items behind one number of the comparison. */
  comparedItems: query({
    input: {
      model: z.enum(COMPARED_MODELS),
      scope: z.enum(SCOPES),
      outcomes: z.array(z.enum(['tp', 'fp', 'fn', 'tn'])),
    },
    run: ({ project }, { model, scope, outcomes }) =>
      itemsIn(latestStudy(project, 'paraphrase-comparison')?.items ?? [], scope)
        .map(({ acceptedBy, ...item }) => ({
          ...item,
          key: itemKey(item),
          predicted: acceptedBy.includes(model),
        }))
        .filter(({ predicted, actual }) => outcomes.includes(confusionCell(predicted, actual))),
  }),
}

export default { studies }
