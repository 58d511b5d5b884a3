// What a user's own model says of each instance, as a table or a .npy file has it. Nothing is matched or checked here.
import { MAX_LABELS } from '../../engine/classify/instance'
import type { OutputKind } from '../../engine/classify/model-output'
import { range, sum } from '../../engine/collections'
import { isMissingMark, parseNumber } from '../../engine/parse-number'
import { labelKey } from '../../engine/text/folding'
import { atPlace, UserError } from '../../engine/user-error'
import { isNpyPath, MAX_NUMBERS, type NpyArray, readNpy, tooManyNumbers } from '../npy'
import { peekItems } from '../table/batches'
import { listSome } from '../table/columns'
import { parseJson } from '../table/json-rows'
import { openTable } from '../table/read-table'
import {
  cellText,
  isBlank,
  type Json,
  refuseRejected,
  type Row,
  type Table,
  type TableOptions,
} from '../table/table'
import {
  columnOfField,
  columnsWithPrefix,
  FEWEST_DIMENSIONS,
  holdsNumbers,
  namesAny,
  type OutputColumns,
  settleColumns,
} from './output-columns'

export interface OutputRow {
  line: number
  /** These four tell which instance it is of. */
  id?: string
  text?: string
  word?: string
  domain?: string
  /** NaN stands for a blank. */
  probabilities?: Float32Array
  embedding?: Float32Array
  prediction?: string
  score?: number
}

export interface OutputFile {
  file: string
  /** What the file calls the classes of the probabilities, if it names them. */
  classNames?: string[]
  rows: OutputRow[]
}

export interface OutputOptions {
  columns?: OutputColumns
  /** Null matches by order, though there are ids. */
  idColumn?: string | null
  /** What an array without column names is. */
  holds?: OutputKind
  table?: TableOptions
}

/** Enough rows to tell what a column holds. */
export const SAMPLE_ROWS = 200

function numberIn(cell: Json | undefined): number {
  if (typeof cell === 'number') return cell
  const text = cellText(cell)
  const number = parseNumber(text.trim()) ?? parseNumber(text, ',')
  if (number !== undefined || isMissingMark(text)) return number ?? NaN
  throw new UserError(`${listSome([text])} is not a number`, `${listSome([text])} は数値ではありません`)
}

/** A list as JSON or Parquet has it, or as Python and NumPy print one into a cell. */
function vectorIn(cell: Json | undefined): Float32Array {
  if (Array.isArray(cell)) return new Float32Array(cell.map(numberIn))
  const text = cellText(cell).replace(/np\.float\d+\(|\)/g, '')
  if (text.includes('...'))
    throw new UserError(
      'NumPy cut this list short with "..." when it was written; save it as .npy or Parquet',
      'リストが「...」で省略されています。.npy か Parquet で保存してください',
    )
  return new Float32Array((text.match(/[^\s,;[\]]+/g) ?? []).map(numberIn))
}

/** An object of each class's probability. */
function objectIn(cell: Json | undefined) {
  const value = typeof cell === 'string' && cell.trim().startsWith('{') ? parseJson(cell) : cell
  return typeof value === 'object' && value !== null && !Array.isArray(value) ? value : undefined
}

type Sample = Pick<Table, 'file' | 'columns' | 'rows'>
type Vectors = { names?: string[]; read: (row: Row) => Float32Array }

function vectorsUnder(
  table: Sample,
  prefix: string,
  isWanted: (rest: string, column: number) => boolean,
): Vectors {
  const found = columnsWithPrefix(table.columns, prefix).filter(({ rest, column }) => isWanted(rest, column))
  if (found.length === 0)
    throw new UserError(
      `no column of numbers begins with "${prefix}"; the columns are ${listSome(table.columns)}`,
      `「${prefix}」で始まる数値の列がありません。ある列: ${listSome(table.columns)}`,
    ).at(table.file)
  return {
    names: found.map(({ rest }) => rest),
    read: ({ cells }) => new Float32Array(found.map(({ column }) => numberIn(cells[column]))),
  }
}

function vectorsInColumn(table: Sample, name: string): Vectors {
  const column = columnOfField(table, name)
  const first = objectIn(table.rows.find(({ cells }) => !isBlank(cells[column]))?.cells[column])
  if (!first) return { read: ({ cells }) => vectorIn(cells[column]) }
  const names = Object.keys(first)
  return {
    names,
    read: ({ cells }) => vectorIn(names.map((each) => objectIn(cells[column])?.[each] ?? null)),
  }
}

function rowReader(table: Sample, { columns = {}, idColumn }: OutputOptions, classes: readonly string[]) {
  const chosen = settleColumns(table, columns, classes)
  const known = new Set(classes.map(labelKey))
  // A prefix as short as "p" begins other columns too. Where every class has a column, those are left alone.
  const namedUnder = (prefix: string) =>
    columnsWithPrefix(table.columns, prefix).filter(({ rest }) => known.has(labelKey(rest))).length
  const isClass = (prefix: string) => (rest: string, column: number) =>
    known.has(labelKey(rest)) ||
    (holdsNumbers(table, column) && (prefix.length > 1 || namedUnder(prefix) < known.size))
  const vectors = (prefix?: string, column?: string, isWanted = isClass(prefix ?? '')) => {
    if (prefix !== undefined) return vectorsUnder(table, prefix, isWanted)
    return column === undefined ? undefined : vectorsInColumn(table, column)
  }
  const probabilities = vectors(chosen.probabilityPrefix, chosen.probabilityColumn)
  const embeddings = vectors(chosen.embeddingPrefix, chosen.embeddingColumn, (rest) => /^\d+$/.test(rest))
  const [prediction, score] = [chosen.predictionColumn, chosen.scoreColumn].map((name) =>
    columnOfField(table, name),
  )
  const id = columnOfField(table, idColumn, 'id')
  const [text, word, domain] = ['text', 'word', 'domain'].map((name) => columnOfField(table, undefined, name))

  function read(row: Row): OutputRow {
    const textAt = (column = -1) => (column < 0 ? undefined : cellText(row.cells[column]).trim())
    return {
      line: row.line,
      id: textAt(id) || undefined,
      text: textAt(text),
      word: textAt(word) || undefined,
      domain: textAt(domain) || undefined,
      probabilities: probabilities?.read(row),
      embedding: embeddings?.read(row),
      prediction: textAt(prediction) || undefined,
      score: score! < 0 ? undefined : numberIn(row.cells[score!]),
    }
  }
  return { classNames: probabilities?.names, read }
}

/** Rounding leaves a sum of probabilities this far from 1, and further by half a percent for each of many classes. */
export const isNearOne = (total: number, classCount: number) =>
  Math.abs(total - 1) <= Math.min(0.1, Math.max(0.02, 0.005 * classCount))

export const sumsToOne = (chances: Float32Array) =>
  isNearOne(sum(chances), chances.length) && chances.every((chance) => chance >= 0)

/** What an array is, by its shape and values. One fraction a row may be a score or a probability, so it is neither. */
export function guessKind({ rows, width, values }: NpyArray, classCount: number): OutputKind | undefined {
  if (Array.isArray(values)) return 'prediction'
  if (width === 1) return values.every(Number.isInteger) ? 'prediction' : undefined
  const first = range(Math.min(rows, SAMPLE_ROWS)).map((row) =>
    values.subarray(row * width, (row + 1) * width),
  )
  // A narrow one is more likely to be probabilities gone wrong, which are then refused for what is wrong with them.
  return width <= Math.max(Math.min(classCount, MAX_LABELS) + 1, FEWEST_DIMENSIONS - 1) ||
    first.some((row) => sumsToOne(Float32Array.from(row)))
    ? 'probabilities'
    : 'embedding'
}

export function rowsOfArray(file: string, array: NpyArray, kind: OutputKind | undefined): OutputFile {
  const { rows, width, values } = array
  if (kind === undefined)
    throw new UserError(
      'one number a row may be a score, or the probability of the second of two classes; say which with --holds score or --holds probabilities',
      '1 行に 1 つの数値は、スコアとも 2 クラスの確率とも読めます。どちらかを指定してください',
    ).at(file)
  const isVector = kind === 'probabilities' || kind === 'embedding'
  if ((!isVector && width !== 1) || (Array.isArray(values) && kind !== 'prediction'))
    throw new UserError(
      `an array of ${Array.isArray(values) ? 'strings' : 'numbers'} with ${width} a row cannot be read as "${kind}"`,
      `1 行に ${width} 個の${Array.isArray(values) ? '文字列' : '数値'}がある配列は「${kind}」として読めません`,
    ).at(file)
  const numbers =
    isVector && !(values instanceof Float32Array) ? Float32Array.from(values as Float64Array) : values
  const valueAt = (row: number) => {
    if (isVector) return (numbers as Float32Array).subarray(row * width, (row + 1) * width)
    return kind === 'score' ? values[row] : String(values[row]).trim() || undefined
  }
  return { file, rows: range(rows).map((row) => ({ line: row + 1, [kind]: valueAt(row) })) }
}

export const unevenRow = ({ length }: Float32Array, width: number) =>
  new UserError(
    `this row has ${length} numbers, where the first has ${width}`,
    `最初の行の数値は ${width} 個ですが、この行は ${length} 個です`,
  )

/** Whether a row is the header 0, 1, 2… that pandas gives a bare array, which may follow a blank over its index. */
const isNumbering = (cells: readonly Json[]) =>
  cells.length > 1 &&
  cells.slice(Number(isBlank(cells[0]))).every((cell, at) => cellText(cell) === String(at))

/** The file as a bare array, if it is one: .npy, or a table of numbers without names, as numpy.savetxt writes. */
export async function readArray(path: string, options: TableOptions = {}): Promise<NpyArray | undefined> {
  if (isNpyPath(path)) return readNpy(path)
  if (path === '-' || options.header) return undefined
  const table = await openTable(path, { ...options, header: false })
  if (table.format === 'parquet') return undefined
  const vectors: Float32Array[] = []
  let indexColumns: number | undefined
  for await (const batch of table.batches) {
    for (const row of batch) {
      // numpy.savetxt puts spaces between the numbers, which are not taken for separators.
      const cells = row.cells.length > 1 ? row.cells : cellText(row.cells[0]).trim().split(/\s+/)
      if (indexColumns === undefined) {
        const isHeader = isNumbering(cells)
        const isNumbers = cells.every((cell) => parseNumber(cellText(cell)) !== undefined)
        if (table.hasHeader || !(isHeader || isNumbers)) return undefined
        indexColumns = Number(isBlank(cells[0]))
        if (isHeader) continue
      }
      const vector = atPlace(table.file, row.line, () => vectorIn(cells.slice(indexColumns)))
      if (vectors.push(vector) * cells.length > MAX_NUMBERS) throw tooManyNumbers().at(table.file)
      if (vector.length !== vectors[0]!.length)
        throw unevenRow(vector, vectors[0]!.length).at(table.file, row.line)
    }
  }
  refuseRejected(table)
  const width = vectors[0]?.length ?? 1
  const values = new Float32Array(vectors.length * width)
  for (const [row, vector] of vectors.entries()) values.set(vector, row * width)
  return { rows: vectors.length, width, values }
}

/** The outputs in a table that has been read already, such as the instances' own. */
export function outputsInTable(
  table: Sample,
  options: OutputOptions,
  classes: readonly string[],
): OutputFile {
  const { classNames, read } = rowReader(table, options, classes)
  return {
    file: table.file,
    classNames,
    rows: table.rows.map((row) => atPlace(table.file, row.line, () => read(row))),
  }
}

/** `classes` are the labels in use, by which the columns of probabilities are found. */
export async function readOutputs(
  path: string,
  options: OutputOptions,
  classes: readonly string[],
): Promise<OutputFile> {
  const isNamed = !isNpyPath(path) && namesAny(options.columns ?? {})
  const array = isNamed ? undefined : await readArray(path, options.table)
  if (array) return rowsOfArray(path, array, options.holds ?? guessKind(array, classes.length))

  const table = await openTable(path, { expectedColumns: ['id'], ...options.table })
  const { file } = table
  const { head, all } = await peekItems(table.batches, SAMPLE_ROWS)
  const { classNames, read } = rowReader({ ...table, rows: head }, options, classes)
  const rows: OutputRow[] = []
  for await (const batch of all) {
    for (const row of batch) rows.push(atPlace(file, row.line, () => read(row)))
    if (rows.length * (rows[0]?.embedding?.length ?? 0) > MAX_NUMBERS) throw tooManyNumbers().at(file)
  }
  refuseRejected(table)
  return { file, classNames, rows }
}
