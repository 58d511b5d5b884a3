// Operations for judging: the queue, samples, other forms, and how the engine has done.

import { z } from 'zod'
import { flag, limit, personName, shortText } from '../../core/inputs'
import { job, query } from '../../core/operation'
import { annotatorOf } from '../../core/preferences'
import { carriedCard } from '../../core/review/kinds'
import { allLists, itemsOfList, listNamed } from '../../core/review/lists'
import { parseCandidateKey, parseItemKey } from '../../engine/paraphrase/items'
import { describeReason } from '../../engine/paraphrase/judge/verdict'
import { formsOfCandidate } from './cards'
import { evaluate, itemsBehind } from './evaluation'
import { caveatsOf, explainScores, meaningsOf, scoreTable } from './explain'
import { illustrate, type Illustration, typedItemKey } from './illustration'
import { PARAPHRASE } from './labels'
import { learnQueue } from './learn-queue'
import { projectJudge } from './model'
import { drawSample, paraphraseSamples, previewSample, samplePlan, usualTestPlan } from './samples'

/** The key of a candidate, or of any of its items. */
const key = z.string()

const judging = {
  queue: query({
    input: {
      limit: limit.default(20).describe('how many'),
      annotator: personName.optional().describe('whose queue'),
    },
    run({ project }, { limit, annotator = '' }) {
      const judge = projectJudge(project)
      const rows = []
      for (const { key } of learnQueue.open(project).items(annotator)) {
        if (rows.length === limit) break
        const item = parseItemKey(key)
        const { score, reason } = judge.verdict(item)
        rows.push({ ...item, score, reason: describeReason(reason).en })
      }
      return rows
    },
    command: {
      name: 'queue',
      description: 'list the paraphrases whose answers would teach the engine most',
      async print(rows, out) {
        await out.rows(rows)
        out.explain([
          {
            en: 'The score is the engine’s chance, from 0 to 1, that the paraphrase is right.',
            ja: 'score は、言い換えが正しいとエンジンが見る確率 (0〜1) です。',
          },
        ])
      },
    },
  }),
  forms: query({
    input: { key },
    run: ({ project }, { key }) =>
      formsOfCandidate(project, { annotator: annotatorOf(project) }, parseCandidateKey(key)),
  }),

  /** The candidate's forms, each in its sentence, for a card to offer after its own. */
  moreForms: query({
    input: { key },
    run: ({ project }, { key }) =>
      formsOfCandidate(project, { annotator: annotatorOf(project) }, parseCandidateKey(key)).map(
        ({ key, verdict }) => ({
          key,
          verdict,
          content: (carriedCard(project, { kind: PARAPHRASE, key })?.content ??
            illustrate(project, parseItemKey(key))) as Illustration,
        }),
      ),
  }),
  readTypedForm: query({
    input: { key, typed: shortText },
    run: ({ project }, { key, typed }) => typedItemKey(project, parseCandidateKey(key), typed),
  }),
}

const samples = {
  preview: query({ input: samplePlan.shape, run: ({ project }, plan) => previewSample(project, plan) }),
  draw: job({
    title: { en: 'Drawing a sample', ja: 'サンプルの抽出' },
    input: { ...samplePlan.shape, dryRun: flag('show what would be drawn, and save nothing') },
    run: ({ project }, plan): ReturnType<typeof previewSample> & { queue?: string } =>
      (plan.dryRun ? previewSample : drawSample)(project, plan),
    command: {
      name: 'sample draw',
      description:
        "training: each pattern's most frequent candidates; test: a draw by frequency, never learned from",
      arguments: ['purpose'],
      print({ cause, ...summary }, out) {
        if (cause) out.note(cause.en)
        else if (!out.json)
          out.note(
            'Each item is one candidate in one form. Judge them in the window, or hand them out with "mekiki assign".',
          )
        return out.object(summary)
      },
    },
  }),
  drawUsual: job({
    title: { en: 'Drawing a sample', ja: 'サンプルの抽出' },
    input: {},
    run: ({ project }) => drawSample(project, usualTestPlan(project)),
  }),

  list: query({
    input: { name: shortText.optional().describe("a sample's name or id") },
    run({ project }, { name: wanted }) {
      const all = paraphraseSamples(project)
      if (wanted === undefined)
        return all.map(({ id, name, purpose, size }) => ({ name, purpose, items: size, id }))
      return itemsOfList(project, listNamed(all, wanted).id).map(({ key }) => parseItemKey(key))
    },
    command: {
      name: 'sample list',
      description: "list the samples, or one sample's items",
      arguments: ['name'],
    },
  }),
}

const evaluation = {
  scores: query({
    input: {
      sample: shortText
        .optional()
        .describe('score only this sample; a random test sample also gives 95% intervals'),
    },
    run({ project }, { sample }) {
      const result = evaluate(project, { list: sample && listNamed(allLists(project), sample).id })
      return { ...result, meanings: meaningsOf(result), caveats: caveatsOf(result) }
    },
    command: {
      name: 'evaluate',
      hasTable: true,
      description: 'score the paraphrase engine, as it stood before each answer, against the current labels',
      async print({ meanings, caveats, ...result }, out) {
        if (out.json) return out.object(result)
        await out.table(scoreTable(result, 'en'))
        out.explain([...explainScores(meanings), ...caveats])
      },
    },
  }),
  items: query({
    input: {
      list: z.string().optional(),
      pattern: z.string().optional(),
      cells: z.array(z.enum(['tp', 'fp', 'fn', 'tn'])),
    },
    run: ({ project }, selection) => itemsBehind(project, selection),
  }),
  illustration: query({
    input: { n: z.string(), c: z.string(), v: z.string(), form: z.string() },
    run({ project }, item) {
      const { phrase, examples } = illustrate(project, item)
      return { phrase, example: examples.at(0) ?? null }
    },
  }),
}

export default { judging, samples, evaluation }
