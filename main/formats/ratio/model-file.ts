import { writeFile } from 'node:fs/promises'
import { basename } from 'node:path'
import { z } from 'zod'
import { levelCount } from '../../engine/ratio/attributes'
import { ESTIMATORS } from '../../engine/ratio/estimator'
import type { RatioModel } from '../../engine/ratio/model'
import type { Threshold } from '../../engine/ratio/threshold'
import { UserError } from '../../engine/user-error'
import { parseJson } from '../table/json-rows'
import { writeAtomically } from '../temporary-files'
import { readText } from '../text/read'

const FORMAT = 'mekiki-ratio-model/1'

/** A model as it is passed on. Files of earlier versions have no name or threshold. */
export interface SavedModel {
  model: RatioModel
  name?: string
  threshold?: Threshold
}

const sizes = z.object({ positive: z.number().positive(), negative: z.number().positive() })
const counts = z.array(z.number().nonnegative())
const attribute = z.discriminatedUnion('kind', [
  z.object({ column: z.string(), kind: z.literal('category'), values: z.array(z.string()) }),
  z.object({ column: z.string(), kind: z.literal('number'), edges: z.array(z.number()) }),
])
const term = z.object({
  attributes: z.array(z.int().nonnegative()).min(1).max(2),
  counts: z.object({ positive: counts, negative: counts }),
  weight: z.number(),
})

function isConsistent({ columns, attributes, scorer: { terms } }: RatioModel): boolean {
  const levelsOf = (k: number) => (attributes[k] ? levelCount(attributes[k]) : NaN)
  const fits = ({ attributes: own, counts }: (typeof terms)[number]) => {
    const size = own.reduce((product, k) => product * levelsOf(k), 1)
    return counts.positive.length === size && counts.negative.length === size
  }
  const names = new Set(columns)
  return (
    terms.every(fits) &&
    attributes.every(({ column }, k) => names.has(column) && String(terms[k]?.attributes) === String(k))
  )
}

const modelFile = z
  .object({
    format: z.literal(FORMAT),
    name: z.string().optional(),
    threshold: z.object({ value: z.number(), chosenOn: z.number().optional() }).optional(),
    label: z.string(),
    positive: z.string(),
    columns: z.array(z.string()),
    hasHeader: z.boolean(),
    attributes: z.array(attribute).min(1),
    skipped: z.array(z.object({ column: z.string(), reason: z.enum(['id', 'constant', 'excluded']) })),
    scorer: z.object({
      estimator: z.enum(ESTIMATORS),
      sizes,
      smoothing: z.object({ lambda: z.number().nonnegative(), prior: sizes }),
      terms: z.array(term),
    }),
  })
  .refine(isConsistent)

export const writeModelFile = (path: string, { model, name, threshold }: SavedModel) =>
  writeAtomically(path, (draft) =>
    writeFile(draft, `${JSON.stringify({ format: FORMAT, name, threshold, ...model })}\n`),
  )

export async function readModelFile(path: string): Promise<SavedModel> {
  const { name, text } = await readText(path)
  const parsed = modelFile.safeParse(parseJson(text))
  if (parsed.success) {
    const { format: _, name: ownName = basename(name), threshold, ...model } = parsed.data
    return { model, name: ownName, threshold }
  }
  throw new UserError(
    'this is not a ranking model saved by this version of Mekiki, or it is damaged',
    'このバージョンの Mekiki で保存したランキングのモデルではないか、壊れています',
  ).at(name)
}
