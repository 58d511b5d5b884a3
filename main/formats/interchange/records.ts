// Reads the rows of a tool's file, having checked that the file is that tool's.
import { closeSync, openSync, readSync, statSync } from 'node:fs'
import type { z } from 'zod'
import { type Localized, UserError } from '../../engine/user-error'
import { parseJson } from '../table/json-rows'
import { readTable } from '../table/read-table'
import type { Json, JsonRecord, RejectedRow } from '../table/table'
import { inputName } from '../text/bytes'
import { readText } from '../text/read'
import { OWN_TASK, type ReadFormat } from './task'

const TOOL_NAMES: Record<ReadFormat, string> = {
  doccano: 'doccano',
  'label-studio': 'Label Studio',
  prodigy: 'Prodigy',
  senseval: 'Senseval',
}

export const isRecord = (value: unknown): value is JsonRecord =>
  typeof value === 'object' && value !== null && !Array.isArray(value)

const hasAny = (record: JsonRecord, keys: string[]) => keys.some((key) => key in record)

/** What only each tool writes. Metadata passes from tool to tool, so a row may bear the signs of two. */
const SIGNS: Partial<Record<ReadFormat, (record: JsonRecord) => boolean>> = {
  'label-studio': (record) => isRecord(record.data) || hasAny(record, ['annotation_id', 'lead_time']),
  doccano: (record) =>
    hasAny(record, ['Comments', 'annotation_approver']) ||
    [record.entities, record.cats].some(Array.isArray) ||
    [record.label, record.labels].some((labels) => Array.isArray(labels) && !labels.some(isRecord)),
  prodigy: (record) =>
    hasAny(record, ['_input_hash', '_task_hash', '_view_id', '_session_id', '_annotator_id']) ||
    [record.accept, record.spans].some(Array.isArray) ||
    ['accept', 'reject', 'ignore'].includes(record.answer as string) ||
    (isRecord(record.meta) && OWN_TASK in record.meta && !('annotations' in record)),
}

function anotherTools(path: string, asked: ReadFormat, found: ReadFormat[]): UserError {
  const [names, tool] = [found.map((format) => TOOL_NAMES[format]), TOOL_NAMES[asked]]
  return new UserError(
    `this looks like a file of ${names.join(' or ')}, not of ${tool}; give --format ${found.join(' or ')}`,
    `${tool} ではなく ${names.join(' か ')} のファイルのようです。形式 (--format) に ${found.join(' か ')} を指定してください`,
  ).at(inputName(path))
}

/** The first bytes of a file, a character for each. A pipe cannot be read twice, and gives none. */
export function startOf(path: string): string {
  if (path === '-' || !statSync(path).isFile()) return ''
  const [file, bytes] = [openSync(path, 'r'), Buffer.alloc(256)]
  try {
    return bytes.toString('latin1', 0, readSync(file, bytes))
  } finally {
    closeSync(file)
  }
}

const STARTS: [RegExp, ReadFormat[]][] = [
  [/^PK[^ -~]/, ['doccano']],
  [/^\W*<[?!a-z]/i, ['senseval']],
  [/^[^!-~]*[[{]/, ['doccano', 'label-studio', 'prodigy']],
]

/** Refuses a zip, XML or JSON where the tool writes no such thing. */
export function refuseOtherSyntax(path: string, format: ReadFormat): void {
  const start = startOf(path)
  const writers = STARTS.findLast(([pattern]) => pattern.test(start))?.[1]
  if (writers && !writers.includes(format)) throw anotherTools(path, format, writers)
}

/** In a CSV export, lists are JSON within a cell, and an empty cell is a missing field. */
function recordOfCells(columns: string[], cells: Json[]): JsonRecord {
  const unpacked = (cell: Json) =>
    (typeof cell === 'string' && /^\[?\{"/.test(cell) && parseJson(cell)) || cell
  return Object.fromEntries(cells.flatMap((cell, at) => (cell ? [[columns[at]!, unpacked(cell)]] : [])))
}

export interface Rows {
  rows: { line: number; record: JsonRecord }[]
  rejected: RejectedRow[]
}

/** Reads JSON Lines, a JSON array, one JSON object, or a file that is named .csv or .tsv. */
export async function readRows(path: string, format: ReadFormat, encoding?: string): Promise<Rows> {
  refuseOtherSyntax(path, format)
  const isTable = format !== 'prodigy' && /\.[ct]sv$/i.test(path)
  const table = await readTable(path, { encoding, ...(isTable ? { header: true } : { format: 'jsonl' }) })
  let read: Rows = {
    rows: table.rows.map(({ line, cells, record }) => ({
      line,
      record: record ?? recordOfCells(table.columns, cells),
    })),
    rejected: table.rejected,
  }
  if (table.rejected[0]?.line === 1 && /^\W*\{\s*\n/.test(startOf(path))) {
    const record = parseJson((await readText(path, { encoding })).text)
    if (isRecord(record)) read = { rows: [{ line: 1, record }], rejected: [] }
  }
  const isSigned = (tool: ReadFormat) => read.rows.some(({ record }) => SIGNS[tool]!(record))
  const other = isSigned(format) ? undefined : (Object.keys(SIGNS) as ReadFormat[]).find(isSigned)
  if (other) throw anotherTools(path, format, [other])
  return read
}

/** The rows that fit a schema. The others join `rejected`. */
export function parseRows<Schema extends z.ZodType>(
  { rows, rejected }: Rows,
  format: ReadFormat,
  schema: Schema,
) {
  return rows.flatMap(({ line, record }) => {
    const { data, error } = schema.safeParse(record)
    if (!error) return { line, row: data }
    const [field, tool] = [error.issues[0]!.path.join('.'), TOOL_NAMES[format]]
    const cause: Localized = {
      en: `its ${field} is missing or not as ${tool} writes it`,
      ja: `${field} がないか、${tool} の形式と違います`,
    }
    rejected.push({ line, cause })
    return []
  })
}
