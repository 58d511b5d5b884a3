import { existsSync } from 'node:fs'
import { z } from 'zod'
import { sum } from '../../engine/collections'
import { writeTable } from '../../formats/table/write-table'
import {
  count,
  flag,
  inputFile,
  outputFile,
  pageFields,
  shortText,
  tableFields,
  tableOptionsOf,
} from '../inputs'
import { allAnnotators } from '../log/answers'
import { blankProject } from '../open'
import { job, query, stream } from '../operation'
import type { Project } from '../project'
import { declaredQuestions, isAnswered } from '../questions/history'
import { chosenKind, kindFields } from '../review/scope'
import { importAnswers, importFields, listImports, printImport, refuseUnnamed, undoImport } from './import'
import { readAnswers } from './read'
import {
  ANSWER_ORDERS,
  answerColumns,
  answerCounts,
  answerRows,
  briefRows,
  pageOfAnswers,
  unjudgedCounts,
} from './table'

const READING = { en: 'Reading the answers', ja: '回答を読んでいます' }
const WRITING = { en: 'Writing rows', ja: '行を書き出しています' }

/** The first kind or, where no one has answered that, every declared question. */
function usualKinds(project: Project): string[] {
  const first = project.catalog.kinds[0]!.name
  return isAnswered(project, { kind: first }) ? [first] : declaredQuestions(project).map(({ kind }) => kind)
}

export default {
  answers: {
    counts: query({ run: ({ project }) => answerCounts(project) }),
    unjudged: query({ run: ({ project }) => unjudgedCounts(project) }),
    annotators: query({ run: ({ project }) => allAnnotators(project) }),
    page: query({
      input: {
        ...pageFields(ANSWER_ORDERS),
        limit: count.max(500),
        kind: shortText,
        verdict: shortText.optional(),
      },
      run: ({ project }, view) => pageOfAnswers(project, view),
    }),

    add: job({
      title: { en: 'Importing answers', ja: '回答の読み込み' },
      access: 'create',
      input: {
        file: inputFile.describe(
          'rows of n, c, v, form and verdict (yes, no or unsure), or an export; - is stdin',
        ),
        ...importFields,
        ...tableFields,
      },
      async run({ open, projectPath, loadCatalog, report }, input) {
        // A faulty file makes no project.
        const known = existsSync(projectPath!)
          ? await open()
          : blankProject(projectPath!, await loadCatalog())
        const onProgress = (fraction: number) => report({ stage: READING, fraction })
        const answers = await readAnswers(known, input.file, { ...tableOptionsOf(input), onProgress })
        refuseUnnamed(input.file, answers, input)
        return importAnswers(await open(), input.file, answers, input, report)
      },
      command: {
        name: 'judgments add',
        description: 'add answers, all or none; one that equals the current answer, or is older, is skipped',
        arguments: ['file'],
        print: (summary, out) => printImport(summary, out),
      },
    }),

    imports: query({
      run: ({ project }) => listImports(project),
      command: {
        name: 'judgments imports',
        description: 'list the files of answers that were imported, newest first',
      },
    }),

    undoImport: job({
      title: { en: 'Undoing an import', ja: '読み込みの取り消し' },
      input: { import: count.optional().describe('an id from `judgments imports` (default: the latest)') },
      run: ({ project, report }, input) => undoImport(project, input.import, report),
      command: {
        name: 'judgments undo',
        description: 'take back an import of answers',
        arguments: ['import'],
      },
    }),

    list: stream({
      input: {
        ...kindFields,
        kind: shortText
          .optional()
          .describe('the kind of item (default: paraphrase, or else the questions about pairs)'),
        all: flag("add adjudicators' rulings, and every column of the export"),
      },
      run({ project }, { all, ...choice }) {
        const chosen = chosenKind(project, choice)
        const kinds = chosen === undefined ? usualKinds(project) : [chosen]
        return all ? answerRows(project, kinds) : briefRows(project, kinds)
      },
      command: { name: 'judgments list', description: "print each annotator's current answers" },
    }),

    export: job({
      title: { en: 'Exporting answers', ja: '回答の書き出し' },
      access: 'read',
      input: {
        file: outputFile.describe('a .csv, .tsv, .xlsx, .jsonl or .parquet file'),
        kinds: z
          .array(shortText)
          .optional()
          .meta({ flags: '--kind <name...>', description: 'the kinds of item (default: all)' }),
        questions: z
          .array(shortText)
          .optional()
          .meta({ flags: '--question <name...>', description: 'the questions about pairs' }),
      },
      async run({ project, report }, input) {
        const counts = answerCounts(project)
        const choices = [
          ...(input.kinds ?? []).map((kind) => ({ kind })),
          ...(input.questions ?? []).map((question) => ({ question })),
        ]
        const kinds =
          choices.length > 0
            ? [...new Set(choices.map((choice) => chosenKind(project, choice)!))]
            : counts.map(({ kind }) => kind)
        const total = sum(counts.filter(({ kind }) => kinds.includes(kind)).map(({ answers }) => answers))
        const rows = answerRows(project, kinds)
        try {
          const exported = await writeTable(input.file, rows, {
            columns: answerColumns(project, kinds),
            onProgress: (written) => report({ stage: WRITING, fraction: written / Math.max(1, total) }),
          })
          return { path: input.file, exported, unjudged: unjudgedCounts(project) }
        } finally {
          // A failed write may leave the query open, and the project could then not be closed.
          rows.return()
        }
      },
      command: {
        name: 'judgments export',
        description: 'write the current answers to a file',
        arguments: ['file'],
        print({ unjudged, ...result }, out) {
          for (const { count, what } of unjudged)
            out.note(`left out: ${count} ${what.en} that no one has judged`)
          return out.object(result)
        },
      },
    }),
  },
}
