// Reads pairs of sentences: as rows, as a column for each system, or as parallel text files.

import { basename } from 'node:path'
import { mean, range, sum } from '../../engine/collections'
import { parseNumber } from '../../engine/parse-number'
import { UserError } from '../../engine/user-error'
import { columnAmong, findColumn, foldName, noSuchColumn } from '../table/columns'
import { openTable, readTable } from '../table/read-table'
import {
  cellText,
  isBlank,
  type Json,
  type JsonRecord,
  refuseRejected,
  type RejectedRow,
  rejecting,
  type Row,
  type TableInfo,
  type TableOptions,
} from '../table/table'
import { inputName } from '../text/bytes'
import { readLineBatches } from '../text/read'
import { filledText, type Rating, type RatingOptions, ratingsLayout } from './ratings'

export const MAX_PAIR_TEXT = 100_000

export interface Pair {
  /** The user's own, or else the row's number. */
  id: string
  system: string
  source: string
  /** It may be empty, as a system may write nothing. */
  candidate: string
  context: string | null
  references: string[]
  /** The row's other filled columns. */
  extra: JsonRecord | null
}

export interface ReadPair extends Pair {
  line: number
  hasOwnId: boolean
  ratings?: Rating[]
}

export interface PairsRead {
  file: string
  pairs: ReadPair[]
  /** Where a column was taken for each system: their names, and how many of their cells were blank. */
  byColumn?: { systems: string[]; blank: number }
}

export const PAIR_FIELDS = {
  source: [
    'source',
    'src',
    'original',
    'input',
    'sentence1',
    'text1',
    'premise',
    'complex',
    '原文',
    '元文',
    '入力',
  ],
  candidate: [
    'candidate',
    'hypothesis',
    'hyp',
    'output',
    'prediction',
    'paraphrase',
    'sentence2',
    'text2',
    'target',
    'simple',
    '候補',
    '言い換え',
    '出力',
  ],
  id: ['id', 'pair_id', 'sentence_pair_id', '番号'],
  system: ['system', 'model', 'システム', 'モデル'],
  reference: ['reference', 'references', 'ref', 'refs', '参照文', '参照', '正解'],
  context: ['context', '文脈'],
}

export type PairField = keyof typeof PAIR_FIELDS

export interface PairOptions extends TableOptions, RatingOptions {
  /** The column of a field that is not under a usual name; null for none. */
  mapping?: Partial<Record<PairField, string | null>>
  /** The columns that each hold one system's candidates. */
  systems?: readonly string[]
  /** For rows that name none. */
  system?: string
}

/** Of pairs that came with no system's name. */
export const UNNAMED_SYSTEM = 'candidate'

const A_FURTHER_REFERENCE = /^(reference|ref|参照文)[ _.-]?\d+$/

function textIn(cell: Json | undefined, field: string): string {
  if (typeof cell === 'object' && cell !== null)
    throw new UserError(`its ${field} is not text`, `${field} が文字列ではありません`)
  const text = cellText(cell).trim()
  if (text.length <= MAX_PAIR_TEXT) return text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text
  throw new UserError(`a ${field} can have up to 100,000 characters`, `${field} は 100,000 文字までです`)
}

/** The column of each field, or -1. Without a header, the source and the candidate come first. */
export function pairColumns(
  table: Pick<TableInfo, 'file' | 'columns' | 'hasHeader'>,
  mapping: PairOptions['mapping'] = {},
) {
  const columnOf = (field: PairField, place: number) => {
    const mapped = mapping[field]
    if (mapped !== undefined) return mapped === null ? -1 : findColumn(table, mapped)
    if (table.hasHeader) return columnAmong(table.columns, PAIR_FIELDS[field])
    return table.columns.length === 2 && place < 2 ? place : -1
  }
  const fields = Object.keys(PAIR_FIELDS) as PairField[]
  return Object.fromEntries(fields.map((field, place) => [field, columnOf(field, place)])) as Record<
    PairField,
    number
  >
}

/** What each column of the table holds. `rows` are its first, which tell the columns of text. */
function pairsLayout(table: TableInfo, rows: Row[], options: PairOptions) {
  const { columns } = table
  const at = pairColumns(table, options.mapping)
  const references = range(columns.length).filter(
    (column) => column === at.reference || A_FURTHER_REFERENCE.test(foldName(columns[column]!)),
  )
  const named = [...Object.values(at), ...references]
  const given = options.systems?.map((system) => findColumn(table, system))
  const ratings = ratingsLayout(table, [...named, ...(given ?? [])], options)
  const isText = (column: number) => {
    const filled = rows.flatMap(({ cells }) => filledText(cells[column]) ?? [])
    const sources = sum(rows.map(({ cells }) => cellText(cells[at.source]).length)) / rows.length
    return (
      filled.some((text) => parseNumber(text) === undefined) &&
      mean(filled.map(({ length }) => length)) >= sources / 4 &&
      new Set(filled).size > filled.length / 2
    )
  }
  const free = range(columns.length).filter(
    (column) => !named.includes(column) && !ratings.used.includes(column),
  )
  const systems = given ?? (at.candidate < 0 && at.source >= 0 && table.hasHeader ? free.filter(isText) : [])
  return { at, references, systems, ratings, others: free.filter((column) => !systems.includes(column)) }
}

/** In a table with a column for each system, `BART_score` is that system's `score`. Any other column is everyone's. */
function extraColumns(
  columns: readonly string[],
  others: number[],
  systems: number[],
  own: number,
): [number, string][] {
  return others.flatMap((column): [number, string][] => {
    const name = columns[column]!
    const owner = systems
      .toSorted((a, b) => columns[b]!.length - columns[a]!.length)
      .find(
        (system) => name.startsWith(columns[system]!) && /^[ _.-]./.test(name.slice(columns[system]!.length)),
      )
    return owner === undefined
      ? [[column, name]]
      : owner === own
        ? [[column, name.slice(columns[own]!.length + 1)]]
        : []
  })
}

export function rowReader(table: TableInfo, firstRows: Row[], options: PairOptions) {
  const { at, references, systems, ratings, others } = pairsLayout(table, firstRows, options)
  const absent = [
    ...(at.source < 0 ? ['source'] : []),
    ...(at.candidate < 0 && systems.length === 0 ? ['candidate'] : []),
  ]
  if (absent.length > 0) throw noSuchColumn(table.columns, absent).at(table.file)
  const isByColumn = systems.length > 0
  if (isByColumn && ratings.used.length > 0) {
    throw new UserError(
      'with a column for each system, a rating could be of any of them; add the ratings apart, with an id and a system on each row',
      'システムごとに列がある表では、どのシステムへの評価か分かりません。評価は id と system のある別の表で追加してください',
    ).at(table.file)
  }
  const outputs = (isByColumn ? systems : [at.candidate]).map((column) => ({
    column,
    system: isByColumn ? table.columns[column]!.normalize() : undefined,
    extras: extraColumns(table.columns, others, systems, column),
  }))

  function read({ line, cells }: Row, number: number): ReadPair[] {
    const source = textIn(cells[at.source], 'source')
    if (source === '') throw lacksColumn('source')
    if (!isByColumn && (cells[at.candidate] ?? null) === null && table.format === 'jsonl')
      throw lacksColumn('candidate')
    const id = filledText(cells[at.id])
    const context = textIn(cells[at.context], 'context') || null
    const referenceTexts = references
      .flatMap((column) => cells[column] ?? [])
      .flatMap((cell) => textIn(cell, 'reference') || [])
    const rated = ratings.used.length > 0 ? ratings.read(cells) : undefined
    return outputs
      .filter(({ column }) => !isByColumn || !isBlank(cells[column]))
      .map(({ column, system, extras }) => {
        const filled = extras.filter(([each]) => !isBlank(cells[each]))
        return {
          line,
          id: id ?? String(number),
          hasOwnId: id !== undefined,
          system: system ?? filledText(cells[at.system])?.normalize() ?? options.system ?? UNNAMED_SYSTEM,
          source,
          candidate: textIn(cells[column], 'candidate'),
          context,
          references: referenceTexts,
          extra:
            filled.length > 0 ? Object.fromEntries(filled.map(([each, name]) => [name, cells[each]!])) : null,
          ratings: rated,
        }
      })
  }
  return {
    read,
    width: table.columns.length,
    repeatsPairs: ratings.repeatsPairs,
    systems: outputs.flatMap(({ system }) => system ?? []),
  }
}

const lacksColumn = (field: string) => new UserError(`it has no ${field}`, `${field} がありません`)

const EXPECTED_PAIR_COLUMNS = Object.values(PAIR_FIELDS).flat()

/** Reads every row or none. */
export async function readPairs(
  path: string,
  options: PairOptions = {},
): Promise<PairsRead & { repeatsPairs: boolean }> {
  const table = await openTable(path, { expectedColumns: EXPECTED_PAIR_COLUMNS, ...options })
  const pairs: ReadPair[] = []
  let reader: ReturnType<typeof rowReader> | undefined
  let count = 0
  for await (const rows of table.batches) {
    if (rows.length === 0) continue
    // A JSON file gains a column with each new key.
    if (reader?.width !== table.columns.length)
      reader = rowReader(
        table,
        rows,
        reader?.systems.length ? { ...options, systems: reader.systems } : options,
      )
    for (const row of rows)
      rejecting(table.rejected, row.line, () => pairs.push(...reader!.read(row, ++count)))
  }
  refuseRejected({ file: table.file, rejected: table.rejected.sort((a, b) => a.line - b.line) })
  const { systems = [], repeatsPairs = false } = reader ?? {}
  const byColumn = systems.length > 0 ? { systems, blank: count * systems.length - pairs.length } : undefined
  return { file: table.file, pairs, byColumn, repeatsPairs }
}

async function linesOf(path: string, encoding?: string): Promise<string[]> {
  const batches = []
  for await (const batch of readLineBatches(path, { encoding })) batches.push(batch.map(({ text }) => text))
  return batches.flat()
}

const lastFilled = (lines: string[]) => lines.findLastIndex((line) => line.trim() !== '') + 1

/** The lines of a file that goes with the sources line by line. A system may write nothing, but not for nothing. */
async function alignedLines(
  path: string,
  sourcePath: string,
  sources: string[],
  encoding?: string,
): Promise<string[]> {
  const [lines, wanted] = [await linesOf(path, encoding), lastFilled(sources)]
  const [name, other] = [inputName(path), inputName(sourcePath)]
  const found = Math.max(lastFilled(lines), Math.min(lines.length, wanted))
  const gap = sources.findIndex((source, at) => at < wanted && source.trim() === '' && lines[at]?.trim())
  if (found !== wanted) {
    throw new UserError(
      `it has ${found} lines and ${other} has ${wanted}, so they do not align`,
      `${found} 行ありますが ${other} は ${wanted} 行で、行が対応しません`,
    ).at(name, gap >= 0 ? gap + 1 : Math.min(found, wanted) + 1)
  }
  if (gap < 0) return lines
  throw new UserError(
    `this line has text where ${other} is blank, so they do not align`,
    `${other} では空行なのに文があり、行が対応しません`,
  ).at(name, gap + 1)
}

/** A file's name without its extension, or with as much of its path as tells it from the others. */
function systemNames(paths: readonly string[]): string[] {
  const ways = [
    (path: string) => basename(inputName(path)).replace(/(\.[^.]+)?(\.gz)?$/, '') || path,
    (path: string) => basename(path),
    (path: string) => path.split(/[\\/]/).slice(-2).join('/'),
  ]
  const names = ways.map((way) => paths.map(way)).find((each) => new Set(each).size === paths.length)
  return (names ?? paths).map((name) => name.normalize())
}

export interface ParallelFiles {
  source: string
  /** One for each system. */
  candidates: readonly string[]
  references?: readonly string[]
  context?: string
}

/** A sentence a line in each file. A pair's id is its line. */
export async function readParallel(
  files: ParallelFiles,
  { encoding, system }: Pick<PairOptions, 'encoding' | 'system'> = {},
): Promise<PairsRead> {
  const sources = await linesOf(files.source, encoding)
  async function textsOf(path: string, field: string, lines?: string[]) {
    const rejected: RejectedRow[] = []
    const texts = (lines ?? (await alignedLines(path, files.source, sources, encoding))).map((line, at) =>
      rejecting(rejected, at + 1, () => textIn(line, field))!,
    )
    refuseRejected({ file: inputName(path), rejected })
    return texts
  }
  const sourceTexts = await textsOf(files.source, 'source', sources)
  const references: string[][] = []
  for (const path of files.references ?? []) references.push(await textsOf(path, 'reference'))
  const contexts = files.context === undefined ? [] : await textsOf(files.context, 'context')
  const names =
    system !== undefined && files.candidates.length === 1 ? [system] : systemNames(files.candidates)
  const pairs: ReadPair[] = []
  for (const [index, path] of files.candidates.entries()) {
    const candidates = await textsOf(path, 'candidate')
    for (const [at, source] of sourceTexts.entries()) {
      if (source === '') continue
      pairs.push({
        line: at + 1,
        id: String(at + 1),
        hasOwnId: false,
        system: names[index]!,
        source,
        candidate: candidates[at]!,
        context: contexts[at] || null,
        references: references.flatMap((texts) => texts[at] || []),
        extra: null,
      })
    }
  }
  return { file: files.candidates.map(inputName).join(', '), pairs }
}

const ROWS_EXAMINED = 200

/** How a table would be read if nothing were chosen, judged by its first rows. */
export async function guessLayout(path: string, options: PairOptions) {
  const table = await readTable(path, {
    expectedColumns: EXPECTED_PAIR_COLUMNS,
    ...options,
    maxRows: ROWS_EXAMINED,
  })
  const { at, systems, ratings } = pairsLayout(table, table.rows, options)
  return {
    mapping: Object.fromEntries(
      Object.entries(at).map(([field, column]) => [field, table.columns[column] ?? null]),
    ) as Record<PairField, string | null>,
    systems: systems.map((column) => table.columns[column]!),
    raters: ratings.raters,
    ratings: sum(
      table.rows.map(({ line, cells }) => rejecting([], line, () => ratings.read(cells).length) ?? 0),
    ),
  }
}
