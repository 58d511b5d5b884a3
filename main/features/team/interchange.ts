// Items to other annotation tools and their answers back. What an item is as a task is its kind's to say.

import { existsSync, writeFileSync } from 'node:fs'
import { basename } from 'node:path'
import { z } from 'zod'
import { importAnswers, importFields, printImport } from '../../core/answers/import'
import type { FileAnswer } from '../../core/answers/read'
import { encoding, inputFile, outputFile, shortText } from '../../core/inputs'
import { answersOn } from '../../core/log/answers'
import { refKey } from '../../core/log/items'
import { job, type ReportProgress } from '../../core/operation'
import { refuseOverwriting, sourcePathsOf } from '../../core/perform'
import type { Project } from '../../core/project'
import { type ItemKind, itemOf, kindNamed, kindsOf, type TaskExchange } from '../../core/review/kinds'
import { itemsOfList } from '../../core/review/lists'
import { asOneWord, fromOneWord } from '../../core/review/question'
import { chosenKind, declaredAs, findSample } from '../../core/review/scope'
import { groupBy } from '../../engine/collections'
import { UserError } from '../../engine/user-error'
import { orRejected } from '../../formats/describe-error'
import {
  EXPORT_FORMATS,
  libsvmFiles,
  loadTaskFormat,
  OWN_TASK,
  READ_FORMATS,
  type TaskAnswer,
} from '../../formats/interchange/task'
import { refuseRejected } from '../../formats/table/table'
import { refuseExisting, writeAtomically } from '../../formats/temporary-files'
import { inputName } from '../../formats/text/bytes'
import { pairFiles } from '../pairs/pairs'

const READING = { en: 'Reading the file', ja: 'ファイルを読んでいます' }
const PREPARING = { en: 'Preparing the items', ja: '項目を準備しています' }

const exchangesIn = (project: Project) =>
  Promise.all(
    kindsOf(project)
      .filter(({ exchange }) => exchange)
      .map(async (kind) => ({ kind, ...(await kind.exchange!()).default })),
  )

const exportFields = {
  file: outputFile,
  format: z.enum(EXPORT_FORMATS).describe('the tool'),
  subject: shortText
    .optional()
    .describe(
      'what to write: pairs, paraphrases or instances (default: what the project has, instances first)',
    ),
  kind: shortText.optional().describe('instead of --subject: a kind of item, such as paraphrase or label'),
  question: shortText.optional().describe('ask only this question about the pairs (default: all)'),
  blind: z.boolean().default(true).meta({ negated: "add each pair's id and system to its task" }),
  sample: shortText.optional().describe('only the items of this sample, judged or not'),
  answers: z
    .enum(['labels', 'votes', 'none'])
    .default('labels')
    .describe("the project's labels, each annotator's votes, or none"),
}

type ExportInput = z.output<z.ZodObject<typeof exportFields>>

/** Pairs have several questions, and so an exchange of their own. */
const loadPairExchange = () => import('../pairs/exchange')

/** The kind that the options name or imply, if any. */
const kindMeant = (project: Project, { sample, ...choice }: ExportInput) =>
  chosenKind(project, choice) ?? (sample === undefined ? undefined : (findSample(project, sample).kind ?? ''))

async function arePairsMeant(project: Project, input: ExportInput): Promise<boolean> {
  const kind = kindMeant(project, input)
  if (kind !== undefined) return declaredAs(project, kind) !== undefined
  if (input.subject !== undefined) return input.subject === 'pairs'
  return (
    pairFiles(project).length > 0 && !(await exchangesIn(project)).some(({ isInUse }) => isInUse(project))
  )
}

async function exchangeFor(project: Project, input: ExportInput) {
  const [{ subject }, meant] = [input, kindMeant(project, input)]
  const all = await exchangesIn(project)
  const named = meant === undefined ? undefined : kindNamed(project, meant)
  const found = named
    ? all.find(({ kind }) => kind.finder === named.finder)
    : subject === undefined
      ? (all.findLast(({ isInUse }) => isInUse(project)) ?? all[0])
      : all.find((each) => each.subject === subject)
  if (found) return found
  const subjects = ['pairs', ...all.map((each) => each.subject)].join(', ')
  throw new UserError(
    `subject must be one of ${subjects}`,
    `subject には ${subjects} のいずれかを指定してください`,
  )
}

const votesOf = (project: Project, { name: kind, question }: ItemKind, key: string): TaskAnswer[] =>
  answersOn(project, { kind, key }).flatMap((answer) => {
    const choice = answer.adjudicates || answer.conflict ? null : asOneWord(question, answer)
    return choice === null ? [] : [{ annotator: answer.annotator, choice }]
  })

async function filesOf(project: Project, input: ExportInput, report: ReportProgress) {
  const { format, file, sample, answers } = input
  const keys =
    sample === undefined
      ? undefined
      : itemsOfList(project, findSample(project, sample).id).map(({ key }) => key)
  const onProgress = (fraction: number) => report({ stage: PREPARING, fraction })
  if (await arePairsMeant(project, input))
    return (await loadPairExchange()).exportPairs(
      project,
      { ...input, question: input.question ?? input.kind, keys },
      onProgress,
    )
  const { kind, offer, featuresOf } = await exchangeFor(project, input)
  const feedsClassifier = format === 'senseval' || format === 'libsvm'
  if (feedsClassifier && (!featuresOf || answers === 'votes')) {
    throw new UserError(
      `${format} holds only instances, each with one label or none`,
      `${format} 形式に書き出せるのは事例だけで、判定者ごとの回答は入りません`,
    )
  }
  const withLabels = answers === 'labels'
  const choice = { keys, withLabels, forTraining: feedsClassifier && withLabels && !keys }
  const all = offer(project, choice, onProgress)
  // LIBSVM's test rows need the same numbers for their features, so they are written too, in a file of their own.
  const tasks = all.tasks.filter(({ isTest }) => !isTest || format === 'libsvm')
  if (tasks.length === 0)
    throw new UserError('there is nothing to export', '書き出せる項目がありません').at(project.path)
  const counts = { items: tasks.length, leftOut: all.leftOut + all.tasks.length - tasks.length }
  if (format === 'libsvm') {
    const rows = await featuresOf!(
      project,
      tasks.map(({ key }) => key),
    )
    return {
      ...counts,
      files: libsvmFiles(
        rows.map((row, at) => ({
          ...row,
          isTest: tasks[at]!.isTest,
          label: answers === 'none' ? null : tasks[at]!.label,
        })),
      ),
    }
  }
  const offered = tasks.map(({ key, label, isTest: _isTest, ...task }) => ({
    ...task,
    meta: { [OWN_TASK]: kind.name, ...task.meta },
    answers:
      answers === 'votes'
        ? votesOf(project, kind, key)
        : answers === 'labels' && label
          ? [{ choice: label }]
          : [],
  }))
  return { ...counts, files: (await loadTaskFormat[format]()).write(offered, file) }
}

/** Adds the subjects that the project lacks, and gives each person's last answer on each task. */
async function receive(project: Project, file: Parameters<TaskExchange['receive']>[1]) {
  const exchanges = await exchangesIn(project)
  const counts = { instances: 0, differing: 0 }
  const answers = new Map<string, FileAnswer>()
  for (const [exchange, tasks] of groupBy(file.tasks, (task) =>
    exchanges.find(({ takes }) => takes(task))!,
  )) {
    const { added, differing, found } = await exchange.receive(project, { ...file, tasks })
    counts.instances += added
    counts.differing += differing
    for (const { key, task } of found) {
      const item = itemOf(project, { kind: exchange.kind.name, key })
      const given = orRejected(file.rejected, task.line, () =>
        task.answers.flatMap(({ choice, ...by }) =>
          by.annotator === undefined
            ? []
            : { ...by, line: task.line, item, ...fromOneWord(exchange.kind.question, choice) },
        ),
      )
      for (const answer of given) answers.set(`${refKey(item)}\0${answer.annotator}`, answer)
    }
  }
  return { ...counts, answers: [...answers.values()].sort((a, b) => a.line - b.line) }
}

const interchange = {
  read: job({
    title: { en: 'Importing from another tool', ja: '他のツールからの読み込み' },
    access: 'create',
    input: {
      file: inputFile,
      format: z.enum(READ_FORMATS).describe('the tool'),
      ...importFields,
      encoding,
      subject: z
        .enum(['pairs', 'instances'])
        .optional()
        .describe('what its tasks are (default: pairs if they have a source and a candidate)'),
      question: shortText
        .optional()
        .describe('the question about pairs that its labels answer, where the file does not say'),
      textField: shortText
        .optional()
        .describe('the field that holds the text (default: text, or else the longest)'),
      labelField: shortText
        .optional()
        .describe('the field of answers to read (default: the one with most choices)'),
      domainField: shortText.optional().describe('the field that holds the domain (default: domain)'),
    },
    async run({ open, report }, input) {
      const { format, dryRun } = input
      const file = inputName(input.file)
      report({ stage: READING })
      const { tasks, pairs, rejected, notes } = await (await loadTaskFormat[format]()).read(input.file, input)
      if ((pairs ?? tasks).length === 0) {
        refuseRejected({ file, rejected })
        throw new UserError(`it holds no ${format} task`, `${format} 形式のタスクがありません`).at(file)
      }
      for (const answer of tasks.flatMap(({ answers }) => answers)) answer.annotator ??= input.annotator
      report({ stage: PREPARING })
      const project = await open()
      async function receiveTasks() {
        const { answers, ...counts } = await receive(project, {
          name: basename(file),
          tasks,
          rejected,
          dryRun,
        })
        return { ...counts, summary: await importAnswers(project, input.file, answers, input, report) }
      }
      const { summary, ...counts } = pairs
        ? await (await loadPairExchange()).importPairs(project, { records: pairs, rejected }, input, report)
        : await receiveTasks()
      return {
        instances: 0,
        differing: 0,
        pairs: undefined as number | undefined,
        ...counts,
        judgments: summary.added,
        summary,
        file,
        notes,
        rejected: rejected.sort((a, b) => a.line - b.line),
      }
    },
    command: {
      name: 'import',
      description: "add another tool's file, as instances or pairs, and judgments",
      arguments: ['file'],
      print({ instances, pairs, judgments, differing, summary, file, notes, rejected }, out) {
        for (const { en } of notes) out.note(`${file}: ${en}`)
        out.rejected({ file, rejected })
        if (differing > 0)
          out.note(
            `instances that keep a label other than the file's: ${differing}; give --annotator to add the file's as answers`,
          )
        return printImport(summary, out, {
          ...(pairs === undefined ? { instances } : { pairs }),
          judgments,
          rejected: rejected.length,
        })
      },
    },
  }),

  write: job({
    title: { en: 'Exporting for another tool', ja: '他のツールへの書き出し' },
    access: 'read',
    input: exportFields,
    async run({ project, report }, input) {
      const { files, ...counts } = await filesOf(project, input, report)
      const contents = new Map<string, string | Uint8Array>()
      for (const [ending, content] of Object.entries(files)) {
        const beside = ending === '' ? input.file : input.file.replace(/(\.\w+)?$/, ending)
        contents.set(contents.has(beside) ? input.file + ending : beside, content)
      }
      // Replacing an export replaces its side files. Beside a new one, files of those names are someone else's.
      if (!existsSync(input.file)) for (const path of contents.keys()) refuseExisting(path)
      refuseOverwriting([...contents.keys()], sourcePathsOf(project))
      for (const [path, content] of contents)
        await writeAtomically(path, (draft) => writeFileSync(draft, content))
      return { ...counts, files: [...contents.keys()] }
    },
    command: {
      name: 'export',
      description: "write pairs, paraphrases or instances in another tool's format",
      arguments: ['file'],
    },
  }),
}

export default { interchange }
