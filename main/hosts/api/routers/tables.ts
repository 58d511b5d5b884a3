import { z } from 'zod'
import { previewTable } from '../../../formats/table/preview'
import { TABLE_FORMATS } from '../../../formats/table/table'
import { procedure, router } from '../trpc'

export type { RejectedRow } from '../../../formats/table/table'

/** A file to read. `-` would be the backend's own stdin. */
export const tablePath = z
  .string()
  .min(1)
  .refine((path) => path !== '-')

/** What the user overrode in the preview. Pass it on to any table reader. */
export const tableOptions = z.object({
  format: z.enum(TABLE_FORMATS).optional(),
  encoding: z.string().optional(),
  separator: z.string().min(1).max(2).optional(),
  header: z.boolean().optional(),
  sheet: z.string().optional(),
  expectedColumns: z.array(z.string()).optional(),
})

/** The column chosen for each field, or null for none: the `mapping` of `readRecords`. */
export const columnMapping = z.record(z.string(), z.string().nullable())

export type TableChoices = z.infer<typeof tableOptions>

export const tables = router({
  preview: procedure
    .input(z.object({ path: tablePath, options: tableOptions }))
    .query(({ input }) => previewTable(input.path, input.options)),
})
