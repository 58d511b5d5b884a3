import { existsSync } from 'node:fs'
import { basename, resolve } from 'node:path'
import { z } from 'zod'
import {
  importAnswers,
  importFields,
  type ImportOptions,
  printImport,
  refuseUnnamed,
} from '../../core/answers/import'
import { inputFile, shortText, tableFields, tableOptionsOf } from '../../core/inputs'
import { blankProject } from '../../core/open'
import { job, type Printer, query, type ReportProgress } from '../../core/operation'
import type { Project } from '../../core/project'
import { addQuestions, type DeclaredQuestion, declaredQuestions } from '../../core/questions/history'
import { groupBy, sum } from '../../engine/collections'
import { UserError } from '../../engine/user-error'
import {
  guessLayout,
  PAIR_FIELDS,
  type PairField,
  type PairOptions,
  readPairs,
  readParallel,
} from '../../formats/pairs/read-pairs'
import { inputName } from '../../formats/text/bytes'
import { removePairFile, savePairs, unknownPairs, withKeys } from './files'
import type { PairContent } from './kinds'
import { keysBySource, pairFiles, pairsRevision, pairsWithKey, pairTotals, systemsOf } from './pairs'
import { itemCount } from './queue'
import { answersInRatings, readRatings } from './ratings'

const READING = { en: 'Reading the pairs', ja: 'ペアを読んでいます' }

const columnField = (field: string) =>
  shortText.nullish().describe(`the column of the ${field}, if it has an unusual name`)
const columnList = (flags: string, description: string) =>
  z.array(shortText).optional().meta({ flags, description, isCommaList: true })

const ratingFields = {
  question: shortText
    .optional()
    .describe('the question that the ratings answer, where the file does not say'),
  raters: columnList(
    '--raters <columns>',
    "the columns that each hold one rater's answers, with commas between",
  ),
  ...importFields,
  ...tableFields,
}

const addFields = {
  files: z
    .array(inputFile)
    .min(1)
    .describe('tables of source and candidate; or, with --source, a text file for each system; - is stdin'),
  source: inputFile.optional().describe('a text file of sources, which the other files match line by line'),
  references: z.array(inputFile).optional().meta({
    flags: '--reference <file>',
    description: 'with --source, a text file of references (repeatable)',
  }),
  context: inputFile.optional().describe('with --source, a text file of contexts'),
  system: shortText
    .trim()
    .normalize()
    .min(1)
    .optional()
    .describe('the system that wrote the candidates, where the file does not say'),
  systems: columnList(
    '--systems <columns>',
    "the columns that each hold one system's candidates, with commas between",
  ),
  sourceColumn: columnField('source'),
  candidateColumn: columnField('candidate'),
  idColumn: columnField('id'),
  systemColumn: columnField('system'),
  referenceColumn: columnField('reference'),
  contextColumn: columnField('context'),
  ...ratingFields,
}

type AddInput = z.output<z.ZodObject<typeof addFields>>

const questionNames = (project: Project) => declaredQuestions(project).map(({ name }) => name)

const pairOptionsOf = (project: Project, input: Omit<AddInput, 'files'>): PairOptions => ({
  ...tableOptionsOf(input),
  mapping: Object.fromEntries(
    (Object.keys(PAIR_FIELDS) as PairField[]).map((field) => [field, input[`${field}Column`]]),
  ),
  system: input.system,
  systems: input.systems,
  raters: input.raters,
  questions: questionNames(project),
})

/** Each table apart, or all the parallel files as one. */
async function readFiles(project: Project, input: AddInput, report: ReportProgress) {
  const { files, source, references = [], context } = input
  report({ stage: READING })
  if (source !== undefined) {
    const read = await readParallel({ source, candidates: files, references, context }, input)
    return [
      {
        ...read,
        repeatsPairs: false,
        paths: [...files, source, ...references, ...(context === undefined ? [] : [context])],
      },
    ]
  }
  if (references.length > 0 || context !== undefined)
    throw new UserError(
      '--reference and --context are files that go with --source',
      '--reference と --context は --source と一緒に指定してください',
    )
  const tables = []
  for (const path of files) {
    const onProgress = (fraction: number) => report({ stage: READING, fraction })
    tables.push({
      ...(await readPairs(path, { ...pairOptionsOf(project, input), onProgress })),
      paths: [path],
    })
  }
  return tables
}

/** Checks a file's pairs and ratings against the project, and changes nothing. */
function planAdding(project: Project, read: Awaited<ReturnType<typeof readFiles>>[number], input: AddInput) {
  const rows = withKeys(read.pairs)
  if (rows.length === 0) throw new UserError('it holds no pairs', 'ペアがありません').at(read.file)
  const isRepeated = read.repeatsPairs && !rows[0]!.hasOwnId
  const firsts = isRepeated ? groupBy(rows, ({ system, key }) => system + key) : undefined
  const pairs = firsts ? Array.from(firsts.values(), ([first]) => first!) : rows
  const ratings = rows.flatMap(
    (row) =>
      row.ratings?.map((rating) => ({
        ...rating,
        line: row.line,
        pair: firsts?.get(row.system + row.key)![0] ?? row,
      })) ?? [],
  )
  const rated = answersInRatings(project, { file: read.file, rejected: [] }, ratings, {
    usualQuestion: input.question,
    infersAny: true,
  })
  return { pairs, unknown: unknownPairs(project, read.file, pairs), ...rated }
}

/** Saves the answers, after any question that was inferred from them. */
export function saveRatings(
  project: Project,
  path: string,
  { answers, inferred }: ReturnType<typeof answersInRatings>,
  input: ImportOptions,
  report: ReportProgress,
) {
  if (inferred.length > 0) addQuestions(project, inferred)
  return importAnswers(project, path, answers, input, report)
}

/** A dry run cannot declare questions, so it counts the answers to inferred ones as new. */
export async function previewRatings(
  project: Project,
  path: string,
  { answers, inferred }: ReturnType<typeof answersInRatings>,
  input: ImportOptions,
  report: ReportProgress,
) {
  const known = answers.filter(({ item }) => !inferred.some(({ kind }) => kind === item.kind))
  const summary = await importAnswers(project, path, known, input, report)
  const fresh = answers.length - known.length
  return { ...summary, added: summary.added + fresh, new: summary.new + fresh }
}

const describeInferred = ({ declaration: { name, type, min, max } }: DeclaredQuestion) => ({
  name,
  type,
  min,
  max,
})

function noteInferred(inferred: ReturnType<typeof describeInferred>[], out: Printer): void {
  for (const { name, type, min, max } of inferred) {
    const what = type === 'scale' ? `a scale from ${min} to ${max}` : `a ${type} question`
    out.note(
      `${name} was not declared, and is taken for ${what}; "mekiki questions set" can give its wording`,
    )
  }
}

function statusOf(project: Project) {
  const files = pairFiles(project).map(({ id, settings, result, createdAt }) => ({
    id,
    name: settings.name,
    pairs: sum(result.systems.map(([, pairs]) => pairs)),
    systems: result.systems.map(([system]) => system),
    createdAt,
  }))
  return {
    pairs: sum(files.map(({ pairs }) => pairs)),
    ...pairTotals(project),
    items: itemCount(project),
    systems: systemsOf(project),
    files,
  }
}

export default {
  add: job({
    title: { en: 'Adding pairs', ja: 'ペアの追加' },
    access: 'create',
    input: addFields,
    async run({ open, projectPath, loadCatalog, report }, input) {
      // A faulty file makes no project, and adds nothing of the files before it.
      const known = existsSync(projectPath!) ? await open() : blankProject(projectPath!, await loadCatalog())
      const files = await readFiles(known, input, report)
      if (files.length > 1)
        unknownPairs(
          known,
          files.map(({ file }) => file).join(', '),
          files.flatMap((file) => planAdding(known, file, input).unknown),
        )
      const total = { added: 0, known: 0, answers: 0, inferred: [] as ReturnType<typeof describeInferred>[] }
      let project = known
      for (const file of files) {
        const revision = pairsRevision(project)
        const plan = planAdding(project, file, input)
        const paths = file.paths.filter((path) => path !== '-').map((path) => resolve(path))
        const name = file.paths
          .slice(0, input.files.length)
          .map((path) => basename(inputName(path)))
          .join(', ')
        if (!input.dryRun)
          await savePairs((project = await open()), { name, paths }, plan.unknown, revision, report)
        if (plan.answers.length > 0)
          total.answers += (
            await (input.dryRun ? previewRatings : saveRatings)(project, file.paths[0]!, plan, input, report)
          ).added
        total.added += plan.unknown.length
        total.known += plan.pairs.length - plan.unknown.length
        total.inferred.push(...plan.inferred.map(describeInferred))
      }
      // Counted now, so that the first screen need not.
      if (total.added > 0 && !input.dryRun) pairTotals(project)
      return { ...total, byColumn: files.flatMap(({ byColumn }) => byColumn ?? []) }
    },
    command: {
      name: 'pairs add',
      description: 'add pairs of a source and a candidate, with any ratings that come with them; all or none',
      arguments: ['files'],
      print({ inferred, byColumn, ...counts }, out) {
        for (const { systems, blank } of byColumn)
          out.note(
            `each of these columns is a system: ${systems.join(', ')}${blank > 0 ? `; blank cells left out: ${blank}` : ''}`,
          )
        noteInferred(inferred, out)
        return out.object(counts)
      },
    },
  }),

  answer: job({
    title: { en: 'Importing ratings', ja: '評価の読み込み' },
    input: {
      file: inputFile.describe(
        'rows of id, question, answer and annotator, or a column for each rater; - is stdin',
      ),
      ...ratingFields,
    },
    async run({ project, report }, input) {
      const { ratings, ...file } = await readRatings(project, input.file, {
        ...tableOptionsOf(input),
        raters: input.raters,
        questions: questionNames(project),
      })
      const rated = answersInRatings(project, file, ratings, { usualQuestion: input.question })
      refuseUnnamed(input.file, rated.answers, input)
      const summary = await (input.dryRun ? previewRatings : saveRatings)(
        project,
        input.file,
        rated,
        input,
        report,
      )
      return { ...summary, inferred: rated.inferred.map(describeInferred) }
    },
    command: {
      name: 'pairs answer',
      description:
        'add ratings of the pairs, all or none; one that equals the current answer, or is older, is skipped',
      arguments: ['file'],
      print({ inferred, ...summary }, out) {
        noteInferred(inferred, out)
        return printImport(summary, out)
      },
    },
  }),

  layout: query({
    input: { path: inputFile },
    run: ({ project }, { path }) => guessLayout(path, { questions: questionNames(project) }),
  }),

  /** A source with its candidates, to preview a question on. */
  example: query({
    run({ project }): PairContent | null {
      const [keys] = keysBySource(project)
      const pairs = keys?.map((key) => pairsWithKey(project, key)[0]!)
      if (!pairs) return null
      const { source, context, references } = pairs[0]!
      return { source, context, references, candidates: pairs.map(({ candidate }) => candidate) }
    },
  }),

  status: query({
    run: ({ project }) => statusOf(project),
    command: {
      name: 'pairs status',
      description: 'count the pairs, and list their systems and files',
      async print({ systems, files, ...counts }, out) {
        if (out.json) return out.object({ ...counts, systems, files })
        await out.object(counts)
        for (const rows of [systems, files].filter(({ length }) => length > 0)) {
          await out.lines([''])
          await out.rows(rows)
        }
      },
    },
  }),

  remove: job({
    title: { en: 'Removing pairs', ja: 'ペアの削除' },
    input: { file: z.int().describe("the file's id in `pairs status`") },
    run: ({ project, report }, { file }) => removePairFile(project, file, report),
    command: {
      name: 'pairs remove',
      description: "remove a file's pairs; their answers are kept, and count again if the pairs come back",
      arguments: ['file'],
    },
  }),
}
