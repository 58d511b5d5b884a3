import { z } from 'zod'
import type { Instance } from '../../engine/classify/instance'
import type { Localized } from '../../engine/user-error'
import { readTable } from '../table/read-table'
import { type RecordOptions, type Records, recordsOf } from '../table/records'
import type { Table, TableOptions } from '../table/table'

/** In the order that a table without a header is read. */
export const INSTANCE_FIELDS = ['text', 'label', 'id', 'word', 'start', 'end', 'domain'] as const
export type InstanceField = (typeof INSTANCE_FIELDS)[number]

/** Of an id, label, word or domain. A longer one is surely a text in the wrong column. */
export const MAX_NAME_LENGTH = 1000

export interface InstanceOptions extends TableOptions {
  /** The column of each field that is not under its own name; null for none. */
  mapping?: Partial<Record<InstanceField, string | null>>
  /** Rows without these are rejected. */
  require?: readonly ('label' | 'domain')[]
}

/** An instance as a file gives it, which may be without an id. */
export type InstanceRow = Omit<Instance, 'id'> & { id?: string }

const name = z.string().max(MAX_NAME_LENGTH)
const offset = z.int().min(0).optional()

function schemaFor(required: readonly string[]) {
  const category = (field: string) => (required.includes(field) ? name : name.optional())
  return z.object({
    text: z.string(),
    label: category('label'),
    id: name.optional(),
    word: name.optional(),
    start: offset,
    end: offset,
    domain: category('domain'),
  })
}

const codePointsIn = (text: string) => text.length - (text.match(/[\ud800-\udbff]/g)?.length ?? 0)

export function spanFault({ text, start, end }: InstanceRow): Localized | undefined {
  if (start === undefined && end === undefined) return undefined
  if (start === undefined || end === undefined) {
    return { en: 'a span needs both start and end', ja: '範囲には start と end の両方が必要です' }
  }
  const length = codePointsIn(text)
  if (start < end && end <= length) return undefined
  return {
    en: `${start} to ${end} is not a span of a text of ${length} characters (count code points from 0, end exclusive)`,
    ja: `${start}〜${end} は ${length} 文字のテキストの範囲になりません（コードポイントを 0 から数え、end は含みません）`,
  }
}

/** The rows of a table that are instances; the others join `rejected`. */
export function instanceRecordsOf(table: Table, options: InstanceOptions = {}): Records<InstanceRow> {
  const read = recordsOf(table, schemaFor(options.require ?? []), options as RecordOptions)
  const records = read.records.filter(({ line, value }) => {
    // ガ typed on a Mac and ガ typed on Windows are one class.
    for (const field of ['label', 'word', 'domain'] as const) value[field] &&= value[field].normalize()
    const cause = spanFault(value)
    if (cause) read.rejected.push({ line, cause })
    return !cause
  })
  return { ...read, records, rejected: read.rejected.sort((a, b) => a.line - b.line) }
}

export const readInstanceTable = (path: string, options: InstanceOptions & { maxRows?: number } = {}) =>
  readTable(path, {
    expectedColumns: INSTANCE_FIELDS.map((field) => options.mapping?.[field] ?? field),
    ...options,
  })

/** Reads instances from a table of any format. One without an id gets its place among them, from 1. */
export async function readInstances(
  path: string,
  options: InstanceOptions = {},
): Promise<Records<InstanceRow> & { instances: Instance[] }> {
  const read = instanceRecordsOf(await readInstanceTable(path, options), options)
  const instances = read.records.map(({ value }, at) => ({ ...value, id: value.id ?? String(at + 1) }))
  return { ...read, instances }
}
