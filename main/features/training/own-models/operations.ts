import { flag, inputFile, shortText, tableFields, tableOptionsOf } from '../../../core/inputs'
import { erase } from '../../../core/open'
import { job, mutation, query } from '../../../core/operation'
import type { Project } from '../../../core/project'
import { retireEarlierRuns, retireRun } from '../../../core/runs'
import { OUTPUT_KINDS } from '../../../engine/classify/model-output'
import { UserError } from '../../../engine/user-error'
import { guessColumns, prefixesIn } from '../../../formats/instances/output-columns'
import { guessKind, readArray, readOutputs, SAMPLE_ROWS } from '../../../formats/instances/read-outputs'
import { readTable } from '../../../formats/table/read-table'
import { AUDIT_RUN } from '../audit/remarks'
import { nameAndPath } from '../data/instances'
import { allLabels } from '../kinds'
import { MEANINGS } from '../meanings'
import { ANALYSIS_RUN, CHECK_RUNS } from '../models/findings'
import { addToModel, outputsByKey, rowSets } from './add'
import { describeModels, noteOnModel } from './describe'
import {
  holds,
  modelName,
  outputColumnFields,
  outputColumnsOf,
  outputMeaningFields,
  usualModelName,
} from './fields'
import { chooseModel, chosenModel, findModel, modelNamed } from './store'

const READING = { en: 'Reading the file', ja: 'ファイルを読んでいます' }
const SAVING = { en: 'Checking and saving the model', ja: 'モデルを確認して保存しています' }

const ownModels = {
  list: query({
    run: ({ project }) => describeModels(project),
    command: {
      name: 'models list',
      isDefault: true,
      description: 'list your models, and what each has',
      async print(models, out) {
        for (const model of models) noteOnModel({ ...model, isChosen: false }, out)
        const brief = models.map(({ name, isChosen, covers, agreement, ...model }) => ({
          name,
          chosen: isChosen,
          has: OUTPUT_KINDS.filter((kind) => model[kind] > 0).join(', '),
          ...covers,
          agreement,
        }))
        await out.rows(out.json ? models : brief)
        if (models.length > 0)
          out.explain([
            {
              en: 'Source, target and test count the instances that it covers.',
              ja: 'source、target、test は、モデルの出力がある事例の数です。',
            },
            MEANINGS.agreement,
          ])
      },
    },
  }),

  /** What a file seems to hold, and what it could be of. */
  inspect: query({
    input: { file: inputFile, ...tableFields },
    async run({ project }, input) {
      const [classes, options] = [allLabels(project), tableOptionsOf(input)]
      const sets = [...new Set(rowSets(project).map(({ name }) => name))]
      const common = { sets, classes, name: usualModelName(input.file) }
      const array = await readArray(input.file, options)
      if (array) {
        const { rows, width } = array
        return { ...common, array: { rows, width, holds: guessKind(array, classes.length) }, table: null }
      }
      const table = await readTable(input.file, { ...options, maxRows: SAMPLE_ROWS })
      const found = {
        columns: table.columns,
        prefixes: prefixesIn(table, classes),
        guessed: guessColumns(table, classes),
      }
      return { ...common, array: null, table: found }
    },
  }),

  add: job({
    title: { en: 'Add a model', ja: 'モデルの追加' },
    input: {
      file: inputFile.describe('a table or a .npy file; - for stdin'),
      name: modelName
        .optional()
        .describe("the model, which may be one that is here already (default: the file's name)"),
      holds,
      of: shortText
        .optional()
        .describe(
          'whose rows these are: a file or domain, or all, source, target, test or training (default: detected)',
        ),
      idColumn: shortText.optional().describe('the column of the id'),
      byOrder: flag('match by order, though the file has ids'),
      partial: flag('the file is meant to lack some instances'),
      ...outputColumnFields,
      ...outputMeaningFields,
      ...tableFields,
    },
    excludes: {
      byOrder: ['idColumn'],
      probabilityPrefix: ['probabilityColumn'],
      embeddingPrefix: ['embeddingColumn'],
    },
    async run({ project, report }, input) {
      const { file, name = usualModelName(file) } = input
      const table = {
        ...tableOptionsOf(input),
        onProgress: (fraction: number) => report({ stage: READING, fraction }),
      }
      const idColumn = input.byOrder ? null : input.idColumn
      const read = await readOutputs(
        file,
        { columns: outputColumnsOf(input), idColumn, holds: input.holds, table },
        allLabels(project),
      )
      report({ stage: SAVING })
      const { matchedBy, outputs } = outputsByKey(project, read, { ...input, name })
      const model = await addToModel(project, { name, origin: nameAndPath(file), outputs })
      return { ...model, rows: outputs.size, matchedBy }
    },
    command: {
      name: 'models add',
      description: "add your model's probabilities, embeddings, predictions or scores",
      arguments: ['file'],
      print(model, out) {
        noteOnModel(model, out)
        return out.object(model)
      },
    },
  }),

  choose: mutation({
    input: {
      name: modelName.optional().describe('the model'),
      builtIn: flag("go back to Mekiki's built-in model"),
    },
    excludes: { builtIn: ['name'] },
    run({ project }, { name, builtIn }) {
      if (name === undefined && !builtIn)
        throw new UserError('name a model, or use --built-in', 'モデルを選んでください')
      chooseModel(project, name === undefined ? null : modelNamed(project, name).settings.name)
      return { chosen: name ?? null }
    },
    command: {
      name: 'models use',
      description: 'choose the model that suspects, neighbours, weights and the labelling order go by',
      arguments: ['name'],
    },
  }),

  remove: job({
    title: { en: 'Remove a model', ja: 'モデルの削除' },
    input: { name: modelName.describe('the model') },
    async run({ project, report }, { name }) {
      const remove = (each: Project) =>
        each.transaction(() => {
          const model = findModel(each, name)
          if (!model) return false
          if (chosenModel(each) === model) {
            chooseModel(each, null)
            for (const kind of [ANALYSIS_RUN, AUDIT_RUN, ...Object.values(CHECK_RUNS)])
              retireEarlierRuns(each, kind, Infinity)
          }
          retireRun(each, model.id)
          return true
        })
      await erase(project, modelNamed(project, name).result.versions, remove, report)
      return { removed: name }
    },
    command: { name: 'models remove', description: 'remove a model', arguments: ['name'] },
  }),
}

export default { ownModels }
