import { z } from 'zod'
import { inputFile, shortText } from '../../../core/inputs'
import { type ReportProgress, stream } from '../../../core/operation'
import { getOrCreate } from '../../../engine/collections'
import { TextList } from '../../../engine/text-list'
import { readProbabilities } from '../../../formats/instances/read-probabilities'
import { instanceOptionsOf } from '../data/columns'
import { withModelFiles } from '../own-models/beside'
import { IN_SAMPLE_NOTE, isInSample } from '../own-models/check'
import { holds, outputMeaningFields } from '../own-models/fields'
import { rankSuspects } from './classify'
import { InstanceFiles, learningFields, notesOnUnlabelled } from './instance-files'
import { suspectsInTable } from './probability-suspects'
import { printSuspects, type SuspectTable } from './suspect-table'

const fields = {
  file: inputFile.describe('labelled instances; - for stdin'),
  target: inputFile
    .optional()
    .describe('instances of the target domain, to find those unlike it; they need no labels'),
  probabilityPrefix: shortText
    .optional()
    .describe("use your own model's out-of-fold probabilities, in a column of this prefix and each label"),
  model: z.array(inputFile).optional().meta({
    flags: '--model <files...>',
    description: "tables or .npy files of your model's probabilities, embeddings or predictions",
  }),
  holds,
  labels: outputMeaningFields.labels,
  logits: outputMeaningFields.logits,
  ...learningFields,
}
type Input = z.output<z.ZodObject<typeof fields>>

async function fromTexts(input: Input, report: ReportProgress) {
  const files = new InstanceFiles(input)
  const sides = [
    await files.labelled(input.file),
    input.target === undefined ? [] : await files.unlabelled(input.target),
  ]
  const [source = [], target = []] = await withModelFiles(sides, input.model ?? [], input)
  if (isInSample(source)) files.notes.push(IN_SAMPLE_NOTE)
  const { suspects, models } = await files.learnFrom(input.file, (settings) =>
    rankSuspects(source, target, settings, report),
  )
  const found = source.map((instance) => suspects.get(instance))
  const places = new Map<string, number>()
  const placeOf = (label = '') => getOrCreate(places, label, () => places.size)
  const codes = Int32Array.from(source, ({ label }) => placeOf(label))
  const table: SuspectTable = {
    ids: new TextList(source.map(({ id }) => id)),
    scores: Float64Array.from(found, (suspect) => suspect?.score ?? 0),
    suggested: Int32Array.from(found, (suspect) => placeOf(suspect?.suggested)),
    labels: { names: [...places.keys()], codes },
    conflicts: new Map(
      found.flatMap((suspect, row) => (suspect?.conflicts.length ? [[row, suspect.conflicts]] : [])),
    ),
    unlike: target.length > 0 ? found : undefined,
    models,
  }
  return { table, notes: files.notes }
}

async function fromProbabilities(input: Input, prefix: string) {
  const read = await readProbabilities(input.file, prefix, instanceOptionsOf(input))
  const { names, codes } = read.labels
  const blank = names.indexOf('')
  const unlabelled = blank < 0 ? 0 : codes.filter((code) => code === blank).length
  const notes = notesOnUnlabelled(read.file, unlabelled, codes.length)
  const table = suspectsInTable(read)
  return { table, notes: table.isInSample ? [...notes, IN_SAMPLE_NOTE] : notes }
}

export default {
  suspects: stream({
    access: 'none',
    input: fields,
    excludes: { probabilityPrefix: ['target', 'thesaurus', 'model', 'holds', 'labels', 'logits'] },
    run: ({ report }, input) =>
      input.probabilityPrefix === undefined
        ? fromTexts(input, report)
        : fromProbabilities(input, input.probabilityPrefix),
    command: {
      name: 'suspects',
      description: 'score each instance by the chance that its label is wrong',
      arguments: ['file'],
      async print({ table, notes }, out) {
        await printSuspects(table, out)
        notes.forEach(out.note)
      },
    },
  }),
}
