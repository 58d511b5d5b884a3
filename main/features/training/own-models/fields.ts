// The options that say how a model's outputs are read, for a project and for files alike.
import { basename } from 'node:path'
import { z } from 'zod'
import { flag, shortText } from '../../../core/inputs'
import { OUTPUT_KINDS } from '../../../engine/classify/model-output'
import type { OutputColumns } from '../../../formats/instances/output-columns'
import { inputName } from '../../../formats/text/bytes'

const column = (description: string) => shortText.optional().describe(description)

export const modelName = z.string().trim().normalize().min(1).max(100)

export const holds = z
  .enum(OUTPUT_KINDS)
  .optional()
  .describe('what an array without column names is (default: detected)')

export const outputColumnFields = {
  probabilityPrefix: column('the probabilities are in a column of this prefix and the label, for each class'),
  probabilityColumn: column('the probabilities are in this column, as a list'),
  embeddingPrefix: column('the embedding is in columns of this prefix and a number'),
  embeddingColumn: column('the embedding is in this column, as a list'),
  predictionColumn: column("the column of the model's label"),
  scoreColumn: column('the column of a score by which to order the work, highest first'),
}

export const outputMeaningFields = {
  labels: z.array(z.string().trim().normalize().min(1)).optional().meta({
    flags: '--labels <names...>',
    isCommaList: true,
    description: 'the classes of unnamed or numbered columns, in their order (default: sorted)',
  }),
  logits: flag('the probabilities are logits or logarithms'),
  lowFirst: flag('the lowest score comes first'),
}

export const outputColumnsOf = (input: OutputColumns): OutputColumns =>
  Object.fromEntries(Object.entries(input).filter(([field]) => field in outputColumnFields))

/** The file's name without its endings. */
export const usualModelName = (file: string) =>
  basename(inputName(file))
    .replace(/(?<=.)(\.\w+)?(\.gz)?$/, '')
    .trim()
    .normalize()
    .slice(0, 100)
