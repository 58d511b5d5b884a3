import type { z } from 'zod'
import { range } from '../../engine/collections'
import { parseNumber } from '../../engine/parse-number'
import type { Localized } from '../../engine/user-error'
import { ruleBroken } from '../broken-rule'
import { columnNamed, findColumn, foldName, noSuchColumn, parseYesOrNo } from './columns'
import { faultIn, parseJson } from './json-rows'
import { readTable } from './read-table'
import {
  cellText,
  isBlank,
  type Json,
  type JsonRecord,
  recordOf,
  type RejectedRow,
  type Row,
  type Table,
  type TableInfo,
  type TableOptions,
} from './table'

export interface RecordOptions extends TableOptions {
  /** The column (a name, or a number from 1) of a field that is not under its own name; null for none. */
  mapping?: Record<string, string | null | undefined>
  /** Other names that a field's column may have. */
  aliases?: Record<string, readonly string[]>
  /** Fields whose outer spaces matter, as offsets count them. Others are trimmed. By default, `text`. */
  verbatim?: readonly string[]
}

export interface ReadRecord<Value> {
  line: number
  value: Value
  /** The whole row as it was written, with the columns that the schema does not know. */
  original: JsonRecord
}

export type Records<Value> = TableInfo & {
  records: ReadRecord<Value>[]
  /** The column that each field was read from. */
  fieldColumns: Record<string, string | undefined>
}

/** The schema that first sees a field's value, under any optional, default or transform. */
function innermost(schema: z.ZodType): z.ZodType {
  const { innerType, in: input } = schema.def as { innerType?: z.ZodType; in?: z.ZodType }
  const inner = innerType ?? input
  return inner ? innermost(inner) : schema
}

/** Brings a cell to the type its field wants, since CSV has only text and JSON may have a number for a label. */
function converterFor(schema: z.ZodType, isVerbatim: boolean): (cell: Json) => unknown {
  const wanted = innermost(schema)
  const tidy = (cell: Json) => (typeof cell === 'string' && !isVerbatim ? cell.trim() : cell)
  const fromText = (parse: (text: string) => unknown) => (cell: Json) =>
    typeof cell === 'string' ? (parse(cell) ?? cell) : cell
  switch (wanted.def.type) {
    case 'string':
      return (written) => {
        if (typeof written === 'string') return tidy(written)
        // Tools that allow several labels write one as a list of one.
        const cell = Array.isArray(written) && written.length <= 1 ? written[0] : written
        return typeof cell === 'object' || cell === undefined ? cell : cellText(tidy(cell))
      }
    case 'number':
      return fromText((text) => parseNumber(text) ?? parseNumber(text, ','))
    case 'boolean':
      return (cell) => parseYesOrNo(cellText(cell)) ?? cell
    case 'enum': {
      const { options } = wanted as z.ZodEnum
      const byName = new Map(options.map((option) => [foldName(String(option)), option]))
      return fromText((text) => byName.get(text) ?? byName.get(foldName(text)))
    }
    case 'array':
    case 'tuple':
    case 'object':
    case 'record':
      return fromText((text) => {
        const value = parseJson(text)
        return value === undefined || faultIn(value) ? undefined : value
      })
    default:
      return tidy
  }
}

function causeOf(issue: z.core.$ZodIssue, input: Record<string, unknown>): Localized {
  const field = issue.path[0]?.toString()
  if (field === undefined) return { en: issue.message, ja: `内容が正しくありません（${issue.message}）` }
  if (input[field] === undefined) return { en: `it has no ${field}`, ja: `${field} がありません` }
  const value = JSON.stringify(input[field]).replace(/^(.{60}).+$/su, '$1…')
  const choices = issue.code === 'invalid_value' ? issue.values.join(', ') : undefined
  const rule = ruleBroken({ ...issue, input: input[field] } as z.core.$ZodIssue)
  return {
    en: `${field} cannot be ${value} (${choices ? `use one of ${choices}` : `it ${rule.en}`})`,
    ja: `${field} に ${value} は使えません（${choices ? `使える値: ${choices}` : `値${rule.ja}`}）`,
  }
}

function fieldsOf(
  table: TableInfo,
  schema: z.ZodObject,
  { mapping = {}, aliases = {}, verbatim = ['text'], header }: RecordOptions,
) {
  const columnOf = (name: string, position: number) => {
    const mapped = mapping[name]
    if (mapped !== undefined) return mapped === null ? -1 : findColumn(table, mapped)
    const isInOrder = header === false && !table.hasHeader && Object.keys(mapping).length === 0
    if (isInOrder) return position < table.columns.length ? position : -1
    const found = [name, ...(aliases[name] ?? [])].map((each) => columnNamed(table.columns, each))
    return found.find((column) => column >= 0) ?? -1
  }
  // Each JSON record spells its own keys, so one field may be in several columns.
  const spellingsOf = (column: number) => {
    if (column < 0) return []
    const isSame = (other: number) => foldName(table.columns[other]!) === foldName(table.columns[column]!)
    return table.format === 'jsonl' ? [column, ...range(table.columns.length).filter(isSame)] : [column]
  }
  return Object.entries(schema.shape as Record<string, z.ZodType>).map(([name, field], position) => ({
    name,
    columns: spellingsOf(columnOf(name, position)),
    isRequired: !field.safeParse(undefined).success,
    convert: converterFor(field, verbatim.includes(name)),
  }))
}

/** Checks rows against a schema, with the columns that the table has now. A blank cell is a missing field. */
export function recordReader<Schema extends z.ZodObject>(
  table: TableInfo,
  schema: Schema,
  options: RecordOptions = {},
) {
  const fields = fieldsOf(table, schema, options)
  const absent = fields
    .filter((field) => field.isRequired && field.columns.length === 0)
    .map((field) => field.name)
  if (absent.length > 0) throw noSuchColumn(table.columns, absent).at(table.file)
  return {
    fieldColumns: Object.fromEntries(
      fields.map(({ name, columns }) => [name, table.columns[columns[0] ?? -1]]),
    ),
    /** Undefined if the row is at fault, and `rejected` then gains it. */
    read({ line, cells }: Row, rejected: RejectedRow[]): z.output<Schema> | undefined {
      const input: Record<string, unknown> = {}
      for (const { name, columns, convert } of fields) {
        for (const column of columns) {
          if (isBlank(cells[column])) continue
          input[name] = convert(cells[column]!)
          break
        }
      }
      const parsed = schema.safeParse(input)
      if (!parsed.success) rejected.push({ line, cause: causeOf(parsed.error.issues[0]!, input) })
      return parsed.data
    },
  }
}

/** Checks the rows of a whole table against a schema. */
export function recordsOf<Schema extends z.ZodObject>(
  table: Table,
  schema: Schema,
  options: RecordOptions = {},
): Records<z.output<Schema>> {
  const { rows, ...info } = table
  if (table.columns.length === 0) return { ...info, records: [], fieldColumns: {} }
  const reader = recordReader(table, schema, options)
  const records: ReadRecord<z.output<Schema>>[] = []
  const rejected = [...table.rejected]
  for (const row of rows) {
    const value = reader.read(row, rejected)
    if (value) records.push({ line: row.line, value, original: recordOf(table.columns, row) })
  }
  return {
    ...info,
    records,
    fieldColumns: reader.fieldColumns,
    rejected: rejected.sort((a, b) => a.line - b.line),
  }
}

/**
 * Reads a table of any format as typed records. Fields are found by name, whatever the case and spaces;
 * with `header: false` and no mapping, they are the columns in order.
 */
export async function readRecords<Schema extends z.ZodObject>(
  file: string,
  schema: Schema,
  options: RecordOptions = {},
): Promise<Records<z.output<Schema>>> {
  const expectedColumns = Object.keys(schema.shape).map((field) => options.mapping?.[field] ?? field)
  return recordsOf(await readTable(file, { expectedColumns, ...options }), schema, options)
}
