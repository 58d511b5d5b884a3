import type { Command } from 'commander'
import {
  INSTANCE_FIELDS,
  type InstanceField,
  type InstanceOptions,
} from '../../formats/instances/read-instances'
import { addTableOptions, type TableFlags, tableOptionsOf } from './table-input'

/** What `addInstanceOptions` parses. */
export type InstanceFlags = TableFlags & Partial<Record<`${InstanceField}Column`, string>>

/** Adds the options that say how a table of instances is read. */
export function addInstanceOptions(command: Command): Command {
  for (const field of INSTANCE_FIELDS) {
    command.option(`--${field}-column <column>`, `the column of the ${field}, by name or number`)
  }
  return addTableOptions(command)
}

/** Picks the reader's options out of a command's. */
export const instanceOptionsOf = (flags: InstanceFlags): InstanceOptions => ({
  ...tableOptionsOf(flags),
  mapping: Object.fromEntries(
    INSTANCE_FIELDS.map((field) => [field, flags[`${field}Column`]]).filter(([, column]) => column),
  ) as InstanceOptions['mapping'],
})
