import { z } from 'zod'
import { importAnswers, importFields, printImport } from '../../../core/answers/import'
import { type AnswerRows, answersInRows, readAnswerRows } from '../../../core/answers/read'
import {
  inputFile,
  pageFields,
  pageOf,
  personName,
  share,
  tableFields,
  tableOptionsOf,
} from '../../../core/inputs'
import {
  eventsOfAction,
  lastAction,
  type NewAnswer,
  recordAnswers,
  undoingEvents,
} from '../../../core/log/record'
import { appendInBulk } from '../../../core/log/staged'
import { job, mutation, query } from '../../../core/operation'
import { annotatorOf } from '../../../core/preferences'
import type { Project } from '../../../core/project'
import { itemOf, kindNamed } from '../../../core/review/kinds'
import { answerIn } from '../../../core/review/question'
import { UserError } from '../../../engine/user-error'
import { columnNamed, noSuchColumn } from '../../../formats/table/columns'
import { printedRemark } from '../audit/remarks'
import { CHECK_KIND, DECISION_KIND, instanceWithKey, LABEL_KIND } from '../data/instances'
import { allLabels, contentOf, decisionKind, labelsOfWord } from '../kinds'
import { MEANINGS } from '../meanings'
import { adviceOn, findingOn, requireAnalysis } from '../models/findings'
import { currentAnswers, DECISIONS } from '../state'
import {
  INSTANCE_SORTS,
  type InstanceFilter,
  instanceFilter,
  type Listed,
  listedRow,
  selectInstances,
  sortInstances,
} from './listing'
import { evidenceOn, latestWord, liveEffect } from './live'
import { BY_FILTER } from './rankings'

/** Decisions made outside the review queue share this name, so that the latest can be undone. */
const TABLE_QUEUE = 'instance-marks'

const annotator = personName.optional().describe('whose answers these are')

/** `clear` withdraws the annotator's decision. */
const decisionFields = {
  verdict: z.enum([...DECISIONS, 'clear']),
  to: z.string().trim().normalize().min(1).optional().describe('the new label (default: the suggested one)'),
  weight: share.optional().describe('the lowered weight (default: 0.1)'),
  comment: z.string().max(10_000).optional().describe('the reason, which is exported'),
}

export type Decision = z.output<z.ZodObject<typeof decisionFields>>

function answerOf(project: Project, key: string, { verdict, to, weight, comment }: Decision): NewAnswer {
  const item = itemOf(project, { kind: DECISION_KIND, key })
  if (verdict === 'clear') return { item, verdict: null, comment: null }
  const answer = answerIn(decisionKind.question, { verdict, label: to, weight: weight?.toString() })
  return { item, ...answer, comment, prediction: adviceOn(findingOn(project, key)) }
}

const authorIn = (project: Project, named?: string) => ({
  annotator: named ?? annotatorOf(project),
  queue: TABLE_QUEUE,
})

/** A decision by filter replaces earlier ones only when its filter asks for them. */
const sweptBy = (filter: InstanceFilter, selected: Listed[]) =>
  selected.filter(({ instance, state }) => instance.role === 'source' && (filter.decision || !state.decision))

function checkRelabelling(project: Project, selected: Listed[], to: string | undefined): void {
  if (to === undefined) return requireAnalysis(project)
  const { size } = new Set(selected.map(({ instance }) => instance.word))
  if (size > 1)
    throw new UserError(
      `each word has labels of its own, and these instances are of ${size} words; choose one word`,
      `ラベルは語ごとに異なりますが、${size} 語の事例が選ばれています。語を 1 つ選んでください`,
    )
}

/** Reads only these columns, because an export that was filled in also has the user's own. */
const fromFile = (
  kind: string,
  columns: string[],
  command: { name: string; description: string },
  choose = (rows: AnswerRows) => rows,
) =>
  job({
    title: { en: 'Importing answers', ja: '回答の読み込み' },
    input: { file: inputFile, annotator, dryRun: importFields.dryRun, ...tableFields },
    async run({ project, report }, input) {
      const rows = choose(
        await readAnswerRows(
          input.file,
          [...columns, 'word', 'domain', 'text', 'text2'],
          tableOptionsOf(input),
        ),
      )
      const answers = answersInRows(project, rows, [kindNamed(project, kind)])
      return importAnswers(
        project,
        input.file,
        answers,
        { ...input, ...authorIn(project, input.annotator) },
        report,
      )
    },
    command: { ...command, arguments: ['file'], print: (summary, out) => printImport(summary, out) },
  })

/** In an export that was filled in, most rows have no decision, and each still has its old weight of 1. */
function decidedRows(rows: AnswerRows): AnswerRows {
  if (rows.records.length > 0 && columnNamed(rows.columns, 'decision') < 0)
    throw noSuchColumn(rows.columns, ['decision']).at(rows.file)
  const records = rows.records.filter(({ value }) => value.decision !== undefined)
  for (const { value } of records) if (Number(value.weight) === 1) delete value.weight
  return { ...rows, records }
}

/** For a person, the decision also says where the answers were unsure or disputed. */
function printedRow(row: ReturnType<typeof listedRow>, isJson: boolean) {
  const { id, role, label, weight, suspicion, suggested, reasons, ratio, score, remark, text, text2 } = row
  return {
    id,
    role,
    label,
    weight,
    decision: (isJson ? row.decision : row.question)?.verdict ?? null,
    suspicion,
    suggested,
    reasons: isJson ? reasons : reasons.join(', ') || null,
    ratio,
    ...(score !== undefined && { score }),
    ...(remark && printedRemark(remark)),
    text,
    ...(text2 && { text2 }),
  }
}

const review = {
  table: query({
    input: {
      ...pageFields(INSTANCE_SORTS),
      ...instanceFilter.shape,
      sort: z.enum(INSTANCE_SORTS).default('suspicion').describe('the order'),
      descending: z.boolean().optional(),
    },
    run({ project }, { sort, descending = ['suspicion', 'usefulness', 'score'].includes(sort), ...input }) {
      const selected = selectInstances(project, input)
      const { total, rows } = pageOf(sortInstances(selected, sort, descending), input)
      return {
        total,
        swept: sweptBy(input, selected).length,
        rows: rows.map((listed) => listedRow(project, listed)),
        canUndo: lastAction(project, authorIn(project)) !== undefined,
      }
    },
    command: {
      name: 'instances list',
      description: 'list instances with what the analysis found',
      async print({ rows }, out) {
        await out.rows(rows.map((row) => printedRow(row, out.json)))
        if (rows.length > 0) out.explain([MEANINGS.weight, MEANINGS.suspicion, MEANINGS.ratio])
      },
    },
  }),

  decideOne: mutation({
    input: { key: z.string(), ...decisionFields },
    run: ({ project }, input) =>
      recordAnswers(project, authorIn(project), [
        answerOf(project, instanceWithKey(project, input.key).key, input),
      ]),
  }),

  /** Relabelling without a label gives each the label that the analysis suggests, where that is another. `shown` is the number that the user agreed to. */
  decideAll: job({
    title: { en: 'Decide by filter', ja: '絞り込んだ事例の一括判定' },
    input: { ...instanceFilter.shape, ...decisionFields, annotator, shown: z.int().optional() },
    async run({ project, report }, input) {
      const all = selectInstances(project, input)
      const answered = currentAnswers(project).itemsOf(DECISION_KIND)
      const swept = sweptBy(input, all)
      if ((input.shown ?? swept.length) !== swept.length)
        throw new UserError(
          `the filter now selects ${swept.length} instances, not ${input.shown}, so nothing was decided`,
          `絞り込みの結果が ${input.shown} 件から ${swept.length} 件に変わったため、判定していません`,
        )
      const selected =
        input.verdict === 'clear' ? all.filter(({ instance }) => answered.get(instance.key)?.votes) : swept
      if (input.verdict === 'relabel') checkRelabelling(project, selected, input.to)
      const answers = selected.flatMap(({ instance, state, finding }) => {
        const to = input.to ?? finding?.suggested ?? undefined
        const isIdle = input.verdict === 'relabel' && (to === undefined || to === state.label)
        return isIdle ? [] : { ...answerOf(project, instance.key, { ...input, to }), context: BY_FILTER }
      })
      const added = await appendInBulk(
        project,
        eventsOfAction(project, authorIn(project, input.annotator), answers),
        report,
      )
      return { selected: selected.length, added }
    },
    command: {
      name: 'instances decide',
      description: 'make one decision on every undecided source instance that fits',
      arguments: ['verdict'],
    },
  }),

  mark: fromFile(
    DECISION_KIND,
    ['id', 'decision', 'label', 'weight', 'reason'],
    {
      name: 'instances mark',
      description: 'save decisions: id, decision (keep, misleading, relabel, downweight, clear), label…',
    },
    decidedRows,
  ),
  label: fromFile(LABEL_KIND, ['id', 'label'], {
    name: 'instances label',
    description: 'save labels of target instances: id, label',
  }),

  correct: fromFile(
    CHECK_KIND,
    ['id', 'decision', 'label'],
    {
      name: 'instances correct',
      description: 'save checks of target or test labels: id, decision (keep, relabel, clear), label',
    },
    decidedRows,
  ),

  undo: job({
    title: { en: 'Undo decisions', ja: '判定の取り消し' },
    input: { annotator },
    repeats: true,
    run: async ({ project, report }, input) => ({
      undone: await appendInBulk(
        project,
        undoingEvents(project, lastAction(project, authorIn(project, input.annotator))),
        report,
      ),
    }),
    command: {
      name: 'instances undo',
      description: 'take back the latest `mark`, `label`, `correct` or `decide`',
    },
  }),

  evidence: query({ input: { key: z.string() }, run: ({ project }, { key }) => evidenceOn(project, key) }),
  /** On the given word, or else on that of the latest answer. */
  effect: query({
    input: { word: z.string().optional(), kind: z.enum([DECISION_KIND, LABEL_KIND]) },
    run: ({ project }, { kind, word = latestWord(project, kind) }) =>
      word === undefined ? null : liveEffect(project, kind, word),
  }),
  labels: query({
    input: { word: z.string().optional() },
    run: ({ project }, { word }) => (word === undefined ? allLabels(project) : labelsOfWord(project, word)),
  }),
  passage: query({
    input: { key: z.string() },
    run: ({ project }, { key }) => contentOf(project, instanceWithKey(project, key)),
  }),
}

export default { review }
