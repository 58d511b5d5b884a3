import { z } from 'zod'
import { type Instance, MAX_LABELS, tooManyLabels } from '../../engine/classify/instance'
import { getOrCreate, groupBy } from '../../engine/collections'
import { foldWidth, labelKey } from '../../engine/text/folding'
import type { Localized } from '../../engine/user-error'
import { columnNamed, columnsByContent, listSome } from '../table/columns'
import { readTable } from '../table/read-table'
import { type RecordOptions, type Records, recordsOf } from '../table/records'
import { announce, type PassedOver, type Table, type TableInfo, type TableOptions } from '../table/table'

/** In the order that a table without a header is read. */
export const INSTANCE_FIELDS = ['text', 'label', 'id', 'word', 'start', 'end', 'domain', 'text2'] as const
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

const ALIASES = { label: ['labels', 'ラベル'] }

/** The usual names of the columns of two texts. */
const TEXT_PAIRS = [
  ['text', 'text2'],
  ['text', 'text_pair'],
  ['premise', 'hypothesis'],
  ['sentence1', 'sentence2'],
  ['text1', 'text2'],
  ['text_a', 'text_b'],
  ['question1', 'question2'],
  ['前提', '仮説'],
] as const

/** A column called `text` is the first text, whatever else there is. */
function aliasesIn({ columns }: Table) {
  const has = (column: string) => columnNamed(columns, column) >= 0
  const pair = TEXT_PAIRS.find(
    ([first, second]) => has(first) && has(second) && (first === 'text' || !has('text')),
  )
  return pair ? { ...ALIASES, text: [pair[0]], text2: [pair[1]] } : ALIASES
}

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
    text2: z.string().optional(),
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

/**
 * Gives the spellings of a label, such as 1 and 1.0 or east and ｅａｓｔ, one spelling: that of a `known` label, or
 * else the plain one. A Japanese label keeps the first that it has, since 可（条件付き） is as it should be.
 */
export function unifyLabels(rows: readonly { label?: string }[], known: Iterable<string> = []): void {
  const spellings = new Map([...known].map((label) => [labelKey(label), label]))
  const labels = new Set(rows.flatMap(({ label }) => label ?? []))
  // Beside 1.5, a label 1.0 is no integer that a program wrote as a float.
  const hasFractions = [...labels].some((label) => /^\d+\.\d*[1-9]/.test(label))
  const spellingOf = (label: string) => {
    const plain = hasFractions ? foldWidth(label) : labelKey(label)
    return getOrCreate(spellings, labelKey(label), () => (/^[ -~]+$/.test(plain) ? plain : label))
  }
  const unified = new Map([...labels].map((label) => [label, spellingOf(label)]))
  for (const row of rows) row.label &&= unified.get(row.label)
}

/** The rows of one word are one problem. */
function checkLabelCount({ file, records }: Records<InstanceRow>): void {
  for (const own of groupBy(records, ({ value }) => value.word).values()) {
    const labelled = own.filter(({ value }) => value.label !== undefined)
    const byLabel = [...groupBy(labelled, ({ value }) => value.label).values()]
    if (byLabel.length > MAX_LABELS)
      throw tooManyLabels(byLabel.length).at(file, byLabel[MAX_LABELS]![0]!.line)
  }
}

/** Columns that are not read, though they look like texts or, where no label is read, like labels. */
function columnsPassedOver(
  table: Table,
  read: Records<InstanceRow>,
  { mapping = {} }: InstanceOptions,
): PassedOver[] {
  const { texts, categories } = columnsByContent(table)
  const unused = (columns: string[]) =>
    columns.filter((column) => !Object.values(read.fieldColumns).includes(column))
  const otherTexts = listSome(unused(texts))
  const labels =
    read.fieldColumns.label !== undefined || mapping.label === null ? '' : listSome(unused(categories))
  const { text } = read.fieldColumns
  const ofTexts = {
    en: `the text is read from the column "${text}", and not from ${otherTexts}`,
    ja: `テキストは列「${text}」から読み、${otherTexts} からは読みません`,
  }
  const ofLabels = {
    en: `no column is read as the label, though ${labels} may hold labels`,
    ja: `ラベルとして読む列がありません。${labels} がラベルの列かもしれません`,
  }
  return [
    ...(otherTexts ? [{ cause: ofTexts, option: '--text-column' }] : []),
    ...(labels ? [{ cause: ofLabels, option: '--label-column' }] : []),
  ]
}

/** The rows of a table that are instances; the others join `rejected`. */
export function instanceRecordsOf(table: Table, options: InstanceOptions = {}): Records<InstanceRow> {
  const schema = schemaFor(options.require ?? [])
  // Whoever names the text's column names the second too, and without a header nothing follows the domain.
  const mayHaveTwoTexts = options.mapping?.text2 ?? (table.hasHeader && options.mapping?.text === undefined)
  const read: Records<InstanceRow> = recordsOf(
    table,
    mayHaveTwoTexts ? schema : schema.omit({ text2: true }),
    {
      ...options,
      aliases: aliasesIn(table),
    } as RecordOptions,
  )
  const records = read.records.filter(({ line, value }) => {
    // ガ typed on a Mac and ガ typed on Windows are one class.
    for (const field of ['label', 'word', 'domain'] as const) value[field] &&= value[field].normalize()
    const cause = spanFault(value)
    if (cause) read.rejected.push({ line, cause })
    return !cause
  })
  unifyLabels(records.map(({ value }) => value))
  checkLabelCount({ ...read, records })
  const passedOver = columnsPassedOver(table, read, options)
  announce(read.file, passedOver)
  return {
    ...read,
    records,
    passedOver: [...read.passedOver, ...passedOver],
    rejected: read.rejected.sort((a, b) => a.line - b.line),
  }
}

export const expectedColumnsOf = ({ mapping }: InstanceOptions) => [
  ...INSTANCE_FIELDS.map((field) => mapping?.[field] ?? field),
  ...TEXT_PAIRS.flat(),
]

export const readInstanceTable = (path: string, options: InstanceOptions & { maxRows?: number } = {}) =>
  readTable(path, { expectedColumns: expectedColumnsOf(options), ...options })

/** The number of each field's column, or −1, in a table that need not have a text. */
export function fieldColumnsOf(info: TableInfo, options: InstanceOptions) {
  const table = { ...info, rows: [] }
  const aliases = aliasesIn(table)
  const { fieldColumns } = recordsOf(table, schemaFor([]).partial(), { ...options, aliases })
  return Object.fromEntries(
    INSTANCE_FIELDS.map((field) => [field, info.columns.indexOf(fieldColumns[field]!)]),
  ) as Record<InstanceField, number>
}

/** Reads instances from a table of any format. One without an id gets its place among them, from 1. */
export async function readInstances(
  path: string,
  options: InstanceOptions = {},
): Promise<Records<InstanceRow> & { instances: Instance[] }> {
  const read = instanceRecordsOf(await readInstanceTable(path, options), options)
  const instances = read.records.map(({ value }, at) => ({ ...value, id: value.id ?? String(at + 1) }))
  return { ...read, instances }
}
