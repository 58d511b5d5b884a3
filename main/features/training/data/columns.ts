import { z } from 'zod'
import { tableFields, tableOptionsOf } from '../../../core/inputs'
import {
  INSTANCE_FIELDS,
  type InstanceField,
  type InstanceOptions,
} from '../../../formats/instances/read-instances'

type ColumnField = `${InstanceField}Column`

const columnFields = Object.fromEntries(
  INSTANCE_FIELDS.map((field) => [
    `${field}Column`,
    z
      .string()
      .nullish()
      .describe(`the column of the ${field === 'text2' ? 'second text' : field}, by name or number`),
  ]),
) as Record<ColumnField, z.ZodOptional<z.ZodNullable<z.ZodString>>>

/** How a table of instances is read. A null column means that the table has none for the field. */
export const instanceTableFields = { ...columnFields, ...tableFields }

export type InstanceTableInput = z.output<z.ZodObject<typeof instanceTableFields>>

export const instanceOptionsOf = (input: InstanceTableInput): InstanceOptions => ({
  ...tableOptionsOf(input),
  mapping: Object.fromEntries(
    INSTANCE_FIELDS.map((field) => [field, input[`${field}Column`]] as const).filter(
      ([, column]) => column !== undefined,
    ),
  ),
})
