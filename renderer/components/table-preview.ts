import { useQuery } from '@tanstack/react-query'
import { useState } from 'react'
import type { TableChoices } from '../../main/hosts/api/types'
import { trpc } from '../app/api'

/** For a file dialog. */
export const TABLE_EXTENSIONS = [
  'csv',
  'tsv',
  'xlsx',
  'jsonl',
  'json',
  'parquet',
  'arff',
  'data',
  'txt',
  'gz',
]

/** Something that the user picks a column for. */
interface TableField {
  name: string
  label: string
  required?: boolean
  /** Other headers that it is guessed from. */
  aliases?: readonly string[]
  /** Guess the last column if no header fits. */
  orLast?: boolean
}

export type TablePreviewState = ReturnType<typeof useTablePreview>

/**
 * How a file is to be read: what is detected, what the user overrides, and the column of each field.
 * Send `options` and `mapping` with the import once `isReady`. Key the component that calls it by the path.
 */
export function useTablePreview(
  path: string,
  fields: readonly TableField[] = [],
  knownColumns: readonly string[] = [],
) {
  const [overrides, setOverrides] = useState<TableChoices>({})
  const [picked, setPicked] = useState<Record<string, string | null>>({})
  const namesOf = ({ name, aliases = [] }: TableField) => [name, ...aliases]
  const expectedColumns = [...fields.flatMap(namesOf), ...knownColumns]
  const options: TableChoices = { ...overrides, expectedColumns }
  const query = useQuery(trpc.files.previewTable.queryOptions({ path, options }))
  const { columns = [], named = [] } = query.data ?? {}

  function columnOf(field: TableField): string | null {
    const chosen = picked[field.name]
    if (chosen === null || (chosen !== undefined && columns.includes(chosen))) return chosen
    const guessed = namesOf(field)
      .map((name) => named[expectedColumns.indexOf(name)])
      .find(Boolean)
    return guessed ?? (field.orLast ? columns.at(-1) : undefined) ?? null
  }
  const mapping = Object.fromEntries(fields.map((field) => [field.name, columnOf(field)]))
  const hasRows = query.isSuccess && !query.isPlaceholderData && query.data.rowsRead > 0
  return {
    query,
    fields,
    options,
    /** `options` with the detected header and sheet made explicit, for a reader that would detect them its own way. */
    optionsAsShown: { ...options, header: query.data?.hasHeader, sheet: query.data?.sheet },
    mapping,
    isReady: hasRows && fields.every(({ name, required }) => !required || mapping[name] !== null),
    override: (change: TableChoices) => setOverrides((old) => ({ ...old, ...change })),
    pick: (field: string, column: string | null) => setPicked((old) => ({ ...old, [field]: column })),
  }
}
