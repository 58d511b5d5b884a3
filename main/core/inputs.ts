// The fields that operations share, and what a field's schema says about it.

import { z } from 'zod'
import { TABLE_FORMATS } from '../formats/table/table'

/** What a field may carry in `.meta()`. `.describe()` sets the description, which makes it an option. */
export interface FieldNotes {
  description?: string
  /** A file to read, a file to write, or a file or folder that must not exist yet. */
  path?: 'read' | 'write' | 'create'
  /** Commander's flags, where they do not follow from the field's name and type. */
  flags?: string
  /** The help for `--no-NAME`. */
  negated?: string
  /** A list is typed with commas between its values. */
  isCommaList?: boolean
}

/** A field's type under any optional, default, transform or list, with the notes found on the way. */
export function describeField(schema: z.ZodType): FieldNotes & { inner: z.ZodType; isList: boolean } {
  const {
    innerType,
    in: piped,
    element,
  } = schema.def as Partial<Record<'innerType' | 'in' | 'element', z.ZodType>>
  const next = innerType ?? piped ?? element
  const below = next ? describeField(next) : { inner: schema, isList: false }
  return { ...below, ...schema.meta(), isList: below.isList || element !== undefined }
}

/** As the command line spells a field: `minCount` is `min-count`. */
export const optionName = (field: string) => field.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)

const path = z.string().min(1)
export const inputFile = path.meta({ path: 'read' })
export const outputFile = path.meta({ path: 'write' })
export const newFile = path.meta({ path: 'create' })

export const shortText = z.string().max(200)
export const count = z.int().min(1)
export const share = z.number().min(0).max(1)
export const flag = (description: string) => z.boolean().optional().describe(description)
export const seed = z.int().min(0).default(0).describe('seed for whatever is random')
export const limit = z.int().min(0).optional().describe('print no more than this many')
export const encoding = shortText
  .optional()
  .describe('the encoding of the input, such as shift_jis (default: detected)')
export const personName = z.string().trim().normalize().min(1).max(100)

/** What overrides the detection in a table. */
export const tableFields = {
  encoding,
  format: z
    .enum(TABLE_FORMATS)
    .optional()
    .meta({ flags: '--input-format <name>', description: 'the format of the table (default: detected)' }),
  separator: z
    .string()
    .min(1)
    .max(2)
    .transform((text) => text.replace('\\t', '\t'))
    .optional()
    .describe('what separates the cells (default: detected)'),
  sheet: shortText.optional().describe('the sheet of a workbook (default: detected)'),
  header: flag('the table has a header (default: detected)').meta({ negated: 'the table has no header' }),
  expectedColumns: z.array(z.string()).optional(),
}

export type TableChoices = z.output<z.ZodObject<typeof tableFields>>

/** Picks the reader's options out of an operation's input. */
export const tableOptionsOf = (input: TableChoices): TableChoices =>
  Object.fromEntries(
    Object.entries(input).filter(([field, value]) => field in tableFields && value !== undefined),
  )

/** Of a table that is sorted, searched and paged here. Without a limit it is given whole. */
export const pageFields = <const Column extends string>(
  columns: readonly [Column, ...Column[]],
  descending = false,
) => ({
  search: shortText.default(''),
  sort: z.enum(columns).default(columns[0] as never),
  descending: z.boolean().default(descending),
  offset: z.int().min(0).default(0),
  limit,
})

export const pageOf = <Row>(
  rows: readonly Row[],
  { offset, limit = Infinity }: { offset: number; limit?: number },
) => ({
  total: rows.length,
  rows: rows.slice(offset, offset + limit),
})
