import { z } from 'zod'
import { questionColumn } from '../../../core/answers/table'
import { allGuidelines, guidelineHistory, writeGuidelines } from '../../../core/guidelines'
import { encoding, flag, inputFile, personName, shortText } from '../../../core/inputs'
import { job, mutation, query, stream } from '../../../core/operation'
import { annotatorOf } from '../../../core/preferences'
import { fieldsOf } from '../../../core/review/kinds'
import { declaredAs } from '../../../core/review/scope'
import { readText } from '../../../formats/text/read'
import { assign, assignFields, previewAssignment, reassign, withdraw } from './assign'
import { assignmentProgress, availableSources, owedItems } from './assignments'

const guidelines = {
  inForce: query({
    run: ({ project }) => allGuidelines(project)[0] ?? null,
    command: {
      name: 'guidelines show',
      description: 'print the version in force',
      print: (latest, out) => out.lines(latest?.text.split('\n') ?? []),
    },
  }),
  history: query({
    run: ({ project }) => guidelineHistory(project),
    command: {
      name: 'guidelines list',
      description: 'list every version, with how many answers were given under it',
      print: (versions, out) =>
        out.rows(out.json ? versions : versions.map(({ text: _text, ...version }) => version)),
    },
  }),
  write: mutation({
    input: { text: z.string() },
    run: ({ project }, { text }) => writeGuidelines(project, text, annotatorOf(project)),
  }),
  writeFromFile: mutation({
    access: 'create',
    input: { file: inputFile, encoding },
    async run({ open }, { file, encoding }) {
      const { text } = await readText(file, { encoding })
      const project = await open()
      const { number, id } = writeGuidelines(project, text, annotatorOf(project))
      return { version: number, id }
    },
    command: {
      name: 'guidelines set',
      description: 'put a text file in force as a new version',
      arguments: ['file'],
    },
  }),
}

const folder = z
  .string()
  .min(1)
  .default('.')
  .meta({ flags: '--out <folder>', description: 'where to write the files' })

const assignments = {
  sources: query({ run: ({ project }) => availableSources(project) }),
  preview: query({ input: assignFields, run: ({ project }, plan) => previewAssignment(project, plan) }),
  write: job({
    title: { en: 'Assignment', ja: '割り当て' },
    input: {
      ...assignFields,
      folder,
      dryRun: flag('show who would get how many, and write nothing'),
    },
    run: async ({ project, report }, { folder, dryRun, ...plan }) =>
      dryRun ? previewAssignment(project, plan) : assign(project, plan, folder, report),
    command: {
      name: 'assign',
      description: 'write a small project file for each annotator, with their share of a sample or a queue',
      arguments: ['annotators'],
    },
  }),
  withdraw: mutation({
    input: { round: shortText, annotator: personName.optional() },
    run: ({ project }, { round, annotator }) => withdraw(project, round, annotator),
    command: {
      name: 'assignments withdraw',
      description: "stop waiting for a round, or for one person's part of it; their answers still merge",
      arguments: ['round', 'annotator'],
    },
  }),
  reassign: job({
    title: { en: 'Assignment', ja: '割り当て' },
    input: { round: shortText, annotator: personName, to: personName, folder },
    run: ({ project }, input) => reassign(project, input),
    command: {
      name: 'assignments reassign',
      description: 'withdraw an assignment, and write what it still owes into a file for someone else',
      arguments: ['round', 'annotator', 'to'],
    },
  }),
  progress: query({ run: ({ project }) => assignmentProgress(project) }),
  owed: stream({
    input: { items: flag('list each item that is owed') },
    run: ({ project }, { items }) =>
      assignmentProgress(project).flatMap(({ id, ...row }): object[] => {
        const { round, annotator } = row
        return items
          ? owedItems(project, id, annotator).map((item) => ({
              round,
              annotator,
              ...fieldsOf(project, item),
              ...(declaredAs(project, item.kind) && { ...questionColumn(project, item.kind), key: item.key }),
            }))
          : [row]
      }),
    command: { name: 'assignments list', description: 'show who still owes what', isDefault: true },
  }),
}

export default { guidelines, assignments }
