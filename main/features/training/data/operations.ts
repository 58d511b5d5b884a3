import { z } from 'zod'
import { count, encoding, flag, inputFile, outputFile, seed, shortText } from '../../../core/inputs'
import { erase } from '../../../core/open'
import { job, mutation, query } from '../../../core/operation'
import type { Project } from '../../../core/project'
import { retireEarlierRuns, retireIfHeld } from '../../../core/runs'
import { firstIndex, sum } from '../../../engine/collections'
import { UserError } from '../../../engine/user-error'
import {
  instanceRecordsOf,
  MAX_NAME_LENGTH,
  readInstanceTable,
} from '../../../formats/instances/read-instances'
import { readThesaurus } from '../../../formats/instances/thesaurus'
import { writeTable, writtenFormatOf } from '../../../formats/table/write-table'
import { AUDIT_RUN, MISLEADING_RUN } from '../audit/remarks'
import { ANALYSIS_RUN, CHECK_RUNS, currentAnalysis, requireAnalysis, weightsOf } from '../models/findings'
import { classesOf, describeOverview, overviewOf } from '../overview'
import { addToModel } from '../own-models/add'
import { outputsBeside, seemsToHoldModel } from '../own-models/beside'
import { noteOnModel } from '../own-models/describe'
import { modelName, outputColumnFields, outputMeaningFields, usualModelName } from '../own-models/fields'
import { forgetRemovedInstances } from '../own-models/store'
import { addInstances } from './add'
import { instanceOptionsOf, instanceTableFields } from './columns'
import { columnsOf, exportedRows, predictedRows } from './export'
import { holdOutChoices, lock } from './hold-out'
import { classCounts, digestOfFile, instanceFiles, nameAndPath } from './instances'
import { chooseDomains, chosenDomains, rememberTestTexts } from './roles'
import { removeThesaurus, saveThesaurus } from './thesaurus'

const READING = { en: 'Reading the file', ja: 'ファイルを読んでいます' }
const SAVING = { en: 'Saving the instances', ja: '事例を保存しています' }
const WRITING = { en: 'Writing the file', ja: 'ファイルに書き出しています' }

const domain = z.string().trim().normalize().max(MAX_NAME_LENGTH)

const data = {
  overview: query({
    run: ({ project }) => overviewOf(project),
    command: {
      name: 'instances status',
      description: 'show the files, domains, test set and decisions',
      print: (overview, out) => (out.json ? out.object(overview) : out.lines(describeOverview(overview))),
    },
  }),

  nextStep: query({ run: async ({ project }) => (await import('../workflow')).nextStep(project) }),

  add: job({
    title: { en: 'Add instances', ja: '事例の追加' },
    access: 'create',
    input: {
      file: inputFile.describe('- for stdin'),
      domain: domain.optional().describe('the domain of rows that name none'),
      ...instanceTableFields,
      model: modelName
        .optional()
        .describe("the name of the model whose columns are named below (default: the file's)"),
      ...outputColumnFields,
      ...outputMeaningFields,
    },
    async run({ open, report }, input) {
      const options = instanceOptionsOf(input)
      const table = await readInstanceTable(input.file, {
        ...options,
        onProgress: (fraction) => report({ stage: READING, fraction }),
      })
      const { file, columns, fieldColumns, records, rejected } = instanceRecordsOf(table, options)
      if (records.length === 0 && rejected[0]) {
        const { line, cause } = rejected[0]
        throw new UserError(`no row can be added: ${cause.en}`, `追加できる行がありません: ${cause.ja}`).at(
          file,
          line,
        )
      }
      const outputs = outputsBeside(table, records, input)
      const project = await open()
      const { keys, ...counts } = await addInstances(project, {
        ...nameAndPath(input.file),
        columns,
        fieldColumns,
        skipped: rejected.map(
          ({ line }, before) => before + firstIndex(records.length, (at) => records[at]!.line > line),
        ),
        records,
        domain: input.domain,
        onProgress: (fraction) => report({ stage: SAVING, fraction }),
      })
      const model =
        outputs &&
        (await addToModel(project, {
          name: input.model ?? usualModelName(input.file),
          origin: nameAndPath(input.file),
          outputs: new Map(keys.map((key, at) => [key, outputs[at]!])),
        }))
      const hasUnreadModel = !model && seemsToHoldModel(table, records)
      return { ...counts, file, rejected, model, hasUnreadModel }
    },
    command: {
      name: 'instances add',
      description: 'add instances from CSV, TSV, xlsx, JSONL or Parquet',
      arguments: ['file'],
      print({ file, rejected, model, hasUnreadModel, ...counts }, out) {
        if (model) noteOnModel(model, out)
        if (hasUnreadModel)
          out.note(`${file}: some columns look like a model's; \`mekiki models add\` reads them`)
        out.rejected({ file, rejected })
        if (counts.added + counts.known === 0) out.note(`${file}: the file has no rows`)
        if (counts.differing > 0)
          out.note(`${file}: instances already here with another label, which they keep: ${counts.differing}`)
        return out.object({ ...counts, rejected: rejected.length, ...(model && { model: model.name }) })
      },
    },
  }),

  /** Decisions on the file's instances stay in the log, and apply again if it is added again. */
  remove: job({
    title: { en: 'Remove instances', ja: '事例の削除' },
    input: { file: z.int().describe("the file's id in `status`") },
    async run({ project, report }, { file }) {
      const found = instanceFiles(project).find(({ id }) => id === file)
      if (!found)
        throw new UserError(`there is no file number ${file}`, `番号 ${file} のファイルはありません`)
      const size = () => sum(classCounts(project).map(({ count }) => count))
      const before = size()
      const remove = (each: Project) =>
        each.transaction(() => {
          if (each === project) rememberTestTexts(project, file)
          if (!retireIfHeld(each, found)) return false
          forgetRemovedInstances(each)
          // These are out of date now, and hold words and cells of the file.
          for (const kind of [ANALYSIS_RUN, AUDIT_RUN, MISLEADING_RUN, ...Object.values(CHECK_RUNS)])
            retireEarlierRuns(each, kind, Infinity)
          return true
        })
      await erase(project, [digestOfFile(project, file)], remove, report)
      return { removed: before - size() }
    },
    command: {
      name: 'instances remove',
      description: 'remove a file, and the instances that no other file has; decisions are kept',
      arguments: ['file'],
    },
  }),

  chooseDomains: mutation({
    input: {
      source: domain.nullish().describe('learn from this domain alone (default: all but the target)'),
      target: domain.optional().describe('the domain that the model is for'),
      unlabelled: flag('the target is whatever came without a label'),
    },
    excludes: { unlabelled: ['target'] },
    run({ project }, { source, target, unlabelled }) {
      if (source !== undefined || target !== undefined || unlabelled)
        chooseDomains(project, {
          source: source ?? null,
          target: unlabelled ? null : (target ?? chosenDomains(project).target),
        })
      return chosenDomains(project)
    },
    command: { name: 'instances domains', description: 'show or choose the source and the target' },
  }),

  addThesaurus: job({
    title: { en: 'Import a thesaurus', ja: 'シソーラスの読み込み' },
    access: 'create',
    input: { file: inputFile, encoding },
    async run({ open }, { file, encoding }) {
      const thesaurus = await readThesaurus(file, { encoding })
      await saveThesaurus(await open(), nameAndPath(file), thesaurus)
      return { words: thesaurus.size }
    },
    command: {
      name: 'instances thesaurus',
      description: 'import 分類語彙表, or lines of a word, a tab and its codes',
      arguments: ['file'],
    },
  }),

  removeThesaurus: job({
    title: { en: 'Remove the thesaurus', ja: 'シソーラスの削除' },
    run: ({ project, report }) => erase(project, [], (each) => removeThesaurus(each) > 0, report),
    command: { name: 'instances remove-thesaurus', description: 'go on without a thesaurus' },
  }),

  lock: job({
    title: { en: 'Lock a test set', ja: 'テストセットの固定' },
    input: {
      size: count
        .optional()
        .describe('how many instances (default: 30% of the target or 20% of the labelled rows, up to 2,000)'),
      holdOut: flag('draw it from the labelled rows of every domain, as is done when there is no target'),
      splitColumn: shortText.optional().describe('take the rows that this column of your file marks as test'),
      testValue: z.array(shortText).optional().meta({
        isCommaList: true,
        description: "the test rows' values in that column, with commas between (default: test)",
      }),
      seed,
      isFirst: z.boolean().optional(),
    },
    excludes: { splitColumn: ['size'] },
    run: ({ project }, plan) => ({ locked: lock(project, plan) }),
    command: {
      name: 'instances lock',
      description:
        'lock a test set for good: part of the target, part of the labelled rows, or your own split',
    },
  }),

  holdOutChoices: query({ run: ({ project }) => holdOutChoices(project) }),

  export: job({
    title: { en: 'Export instances', ja: '事例の書き出し' },
    access: 'read',
    input: {
      file: outputFile.optional().meta({
        flags: '-o, --output <file>',
        description: 'write a .csv, .tsv, .xlsx, .jsonl or .parquet file instead',
      }),
      training: flag(
        'only what may be learned from: no test text or copy of one, and nothing unlabelled or misleading',
      ),
      weighted: flag('multiply the weights by the three-level density weights'),
      predictions: flag("the target's rows with the model's answers"),
    },
    excludes: { predictions: ['training', 'weighted'] },
    async run({ project, report }, { file, ...choices }) {
      const format = file && writtenFormatOf(file)
      if (choices.weighted) requireAnalysis(project)
      const rows = choices.predictions ? await predictedRows(project, report) : exportedRows(project, choices)
      if (!file || !format) return rows
      const onProgress = (done: number) =>
        report({ stage: WRITING, fraction: done / Math.max(1, rows.length) })
      return {
        rows: await writeTable(file, rows, {
          format,
          columns: columnsOf(project, rows, choices),
          onProgress,
        }),
      }
    },
    command: {
      name: 'instances export',
      description: 'print every instance as it was added, with its label, weight and decision',
    },
  }),

  classes: query({ input: { word: z.string() }, run: ({ project }, { word }) => classesOf(project, word) }),
  weights: query({
    input: { word: z.string().optional() },
    run: ({ project }, { word }) => weightsOf(project, word),
  }),
  telling: query({ run: ({ project }) => currentAnalysis(project)?.result.telling ?? null }),
}

export default { data }
