import { z } from 'zod'
import { flag, limit, outputFile, pageFields, pageOf, shortText } from '../../../core/inputs'
import { job, query, stream } from '../../../core/operation'
import type { Project } from '../../../core/project'
import {
  answeredQuestion,
  declaredQuestions,
  isAnswered,
  questionField,
} from '../../../core/questions/history'
import { UserError } from '../../../engine/user-error'
import { writeTable } from '../../../formats/table/write-table'
import { correctionsBySystem, pairTable, selectPairs, shownPair } from './listing'
import { printResults, printTests, testRow, type WithCorrections } from './print'
import { resultsOf, systemNamed, testBetween } from './results'

const measureFields = {
  question: questionField,
  choice: shortText
    .optional()
    .describe(
      'of a question with choices, the one whose share is meant (default: the first; of several choices, any)',
    ),
}

const listFields = {
  question: questionField.describe('only this question (default: all)'),
  system: shortText.optional().describe("only this system's pairs"),
  worst: flag('only the judged pairs, from the worst on the question'),
  choice: measureFields.choice,
}

/** Results name the systems, which an annotator must not learn. */
function refuseAnnotatorsFile(project: Project): void {
  if (project.setting('assignee') === undefined) return
  throw new UserError(
    "this is an annotator's file, which has no results; merge it into the whole project first",
    'これは判定者用のファイルなので、結果は見られません。元のプロジェクトにマージしてください',
  )
}

function questionIn(project: Project, typed?: string) {
  refuseAnnotatorsFile(project)
  return answeredQuestion(project, typed)
}

function tableOf(project: Project, { question, system, ...order }: z.output<z.ZodObject<typeof listFields>>) {
  const first = questionIn(project, question)
  const others =
    question === undefined
      ? declaredQuestions(project).filter(
          (each) => each !== first && (each.isAsked || isAnswered(project, each)),
        )
      : []
  return pairTable(project, [first, ...others], { ...order, system: system && systemNamed(project, system) })
}

const WRITING = { en: 'Writing the pairs', ja: 'ペアを書き出しています' }

export default {
  results: query({
    input: { ...measureFields, withCorrections: z.boolean().default(true) },
    run({ project }, { question, choice, withCorrections }): WithCorrections {
      const declared = questionIn(project, question)
      const results = resultsOf(project, declared, choice)
      if (declared.question.type !== 'text' || !withCorrections) return results
      return {
        ...results,
        corrections: results.systems.map(({ system }) => correctionsBySystem(project, declared, system)),
      }
    },
    command: {
      name: 'pairs results',
      description:
        "each system's mean or share with its interval, the tests between them, and what to do next",
      hasTable: true,
      print: printResults,
    },
  }),

  compare: query({
    input: {
      first: shortText.optional().describe('a system (default: compare every two)'),
      second: shortText.optional().describe('the system whose mean is taken from that of the first'),
      ...measureFields,
    },
    run({ project }, { first, second, question, choice }) {
      const results = resultsOf(project, questionIn(project, question), choice)
      return first === undefined
        ? results.comparisons
        : [testBetween(project, results, [first, second ?? first])]
    },
    command: {
      name: 'pairs compare',
      description: "the difference between two systems' means, with its interval and test",
      arguments: ['first', 'second'],
      hasTable: true,
      print: (tests, out) => (out.json ? out.rows(tests.map(testRow)) : printTests(tests, out)),
    },
  }),

  method: query({
    input: { question: questionField },
    async run({ project }, { question }) {
      const declared = questionIn(project, question)
      const results = resultsOf(project, declared)
      const { methodOf } = await import('./method')
      return results.systems.length > 0 ? methodOf(project, declared, results) : null
    },
  }),

  /** The pairs behind a figure. */
  behind: query({
    input: {
      ...measureFields,
      ...pageFields(['worst', 'best']),
      system: z.string().optional(),
      against: z.string().optional(),
      answer: z.string().optional(),
      annotator: z.string().optional(),
    },
    run({ project }, input) {
      const declared = questionIn(project, input.question)
      const { total, rows } = pageOf(selectPairs(project, declared, { ...input, order: input.sort }), input)
      return { total, rows: rows.map((row) => shownPair(project, declared, row)) }
    },
  }),

  list: stream({
    input: { ...listFields, limit },
    run: ({ project }, input) => tableOf(project, input).rows(input.limit),
    command: {
      name: 'pairs list',
      description: 'list the pairs, each with what its answers come to and its own columns',
      print: (rows, out) => out.rows(rows),
    },
  }),

  export: job({
    title: { en: 'Exporting pairs', ja: 'ペアの書き出し' },
    access: 'read',
    input: { file: outputFile.describe('a .csv, .tsv, .xlsx, .jsonl or .parquet file'), ...listFields },
    async run({ project, report }, input) {
      const { columns, count, rows } = tableOf(project, input)
      const onProgress = (written: number) =>
        report({ stage: WRITING, fraction: written / Math.max(1, count) })
      return { path: input.file, exported: await writeTable(input.file, rows(), { columns, onProgress }) }
    },
    command: {
      name: 'pairs export',
      description: 'write the rows of `pairs list` to a file',
      arguments: ['file'],
    },
  }),
}
