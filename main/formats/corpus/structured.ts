import { getOrCreate } from '../../engine/collections'
import { layoutOf, RunningText, type Sentence } from '../../engine/text/running-text'
import { UserError } from '../../engine/user-error'
import { peekItems } from '../table/batches'
import { columnNamed, noSuchColumn } from '../table/columns'
import { faultIn } from '../table/json-rows'
import { openTable } from '../table/read-table'
import {
  announce,
  type Json,
  type PassedOver,
  type RejectedRow,
  type Row,
  type TableOptions,
} from '../table/table'
import { readText, splitLines } from '../text/read'
import { countLineEnds } from '../text/stream'
import { markupRemover } from './documents/inline-markup'
import type { OpenSource, SourceOptions } from './source'

/** A string in a table's row or a JSON document. */
export interface Field {
  /** Its column, followed by the way into any JSON there: `turns[].text`. */
  column: string
  text: string
}

const HIRAGANA = /[ぁ-ん]/g
const OTHER_JAPANESE = /[ァ-ヶｦ-ﾟ\p{sc=Han}]/gu

export function fieldsIn(value: Json | undefined, column: string, found: Field[] = []): Field[] {
  if (typeof value === 'string') found.push({ column, text: value })
  else if (Array.isArray(value)) for (const item of value) fieldsIn(item, `${column}[]`, found)
  else if (value && typeof value === 'object') {
    for (const [key, inner] of Object.entries(value))
      fieldsIn(inner, column ? `${column}.${key}` : key, found)
  }
  return found
}

/** Hiragana, which names and labels have little of, is the best sign of running text. */
const textScore = (text: string) =>
  (text.match(HIRAGANA)?.length ?? 0) + (text.match(OTHER_JAPANESE)?.length ?? 0) / 4 + text.length / 1000

/** The columns of these fields, the most like running Japanese text first. */
export function rankColumns(fields: readonly Field[]): string[] {
  const scores = new Map<string, number>()
  for (const { column, text } of fields) scores.set(column, (scores.get(column) ?? 0) + textScore(text))
  return [...scores].sort((a, b) => b[1] - a[1]).map(([column]) => column)
}

/** The column that was asked for, in full or by the last part of its path; otherwise the first. */
export function chooseColumn(ranked: readonly string[], wanted: string | undefined): string {
  if (wanted === undefined) {
    if (ranked[0] === undefined) throw new UserError('no column holds text', 'テキストの入った列がありません')
    return ranked[0]
  }
  const bare = (column: string) => column.replaceAll('[]', '')
  for (const names of [ranked.map(bare), ranked.map((column) => bare(column).split('.').at(-1)!)]) {
    const column = ranked[columnNamed(names, bare(wanted))]
    if (column !== undefined) return column
  }
  throw noSuchColumn(ranked, [wanted])
}

const ROWS_SAMPLED = 200
const FIELDS_A_BATCH = 2000
const JSON_STRING = /"[^"\\]*(?:\\.[^"\\]*)*"(?=(\s*:)?)/g
const LIKE_A_SENTENCE = /[ぁ-ん].*[。！？]$|[をがはに].*[たるすだい]$/

/** The sentences of cells or JSON strings, each placed on the line of its row. */
async function sentencesOfFields(fields: readonly Sentence[]): Promise<Sentence[]> {
  const withoutMarkup = await markupRemover(fields.map(({ text }) => text).join('\n'))
  return fields.flatMap(({ text, line }) => {
    const lines = withoutMarkup ? splitLines(text).map(withoutMarkup) : splitLines(text)
    const running = new RunningText(lines.length > 1 ? layoutOf(lines) : { isProse: false })
    return [...running.add(lines, 0), ...running.finish()].map((sentence) => ({ text: sentence.text, line }))
  })
}

function columnIn(file: string, ranked: string[], wanted: string | undefined): string {
  try {
    return chooseColumn(ranked, wanted)
  } catch (error) {
    throw error instanceof UserError ? error.at(file) : error
  }
}

/** Names the columns that hold sentences too, and are not read. */
function otherTexts(file: string, fields: readonly Field[], column: string): PassedOver[] {
  const prose = fields.filter(
    (field) => field.column !== column && LIKE_A_SENTENCE.test(field.text.slice(-200)),
  )
  const passedOver = rankColumns(prose).map((other) => ({
    cause: {
      en: `the text is read from "${column}", and "${other}" is not read`,
      ja: `テキストは「${column}」から読み、「${other}」は読みません`,
    },
    option: '--column',
  }))
  announce(file, passedOver)
  return passedOver
}

/** One column of CSV, TSV, xlsx or JSON Lines. */
export async function openTableSource(
  path: string,
  options: SourceOptions,
  known: Pick<TableOptions, 'format' | 'header'> = {},
): Promise<OpenSource> {
  let fractionRead: number | undefined
  const { encoding, sheet, column: wanted } = options
  const onProgress = (fraction: number) => void (fractionRead = fraction)
  const expectedColumns = wanted === undefined ? [] : [wanted]
  const table = await openTable(path, { ...known, encoding, sheet, expectedColumns, onProgress })
  const fieldsOf = ({ cells }: Row) => cells.flatMap((cell, index) => fieldsIn(cell, table.columns[index]!))
  const { head, all } = await peekItems(table.batches, ROWS_SAMPLED)
  // A column of sentences gives the table reader nothing to tell its first row from a header by.
  if (
    table.hasHeader &&
    !head[0]?.record &&
    table.columns.some((name) => LIKE_A_SENTENCE.test(name.slice(-200)))
  ) {
    if (!table.columns.includes(wanted!)) {
      for await (const _ of all) break
      return openTableSource(path, options, { ...known, header: false })
    }
  }
  const sampled = head.slice(0, ROWS_SAMPLED).flatMap(fieldsOf)
  const ranked = rankColumns(sampled)
  const columns = [...new Set([...ranked, ...(wanted === undefined ? [] : table.columns)])]
  const byNumber = columns.includes(wanted!) ? undefined : table.columns[Number(wanted) - 1]
  const column = columnIn(path, columns, byNumber ?? wanted)
  const chosenIn = (row: Row) =>
    fieldsOf(row).flatMap((field) => (field.column === column ? { text: field.text, line: row.line } : []))
  async function* batches() {
    for await (const rows of all) yield sentencesOfFields(rows.flatMap(chosenIn))
  }
  return {
    format: 'table',
    column,
    columns: ranked,
    rejected: table.rejected,
    passedOver: [...table.passedOver, ...(wanted === undefined ? otherTexts(path, sampled, column) : [])],
    batches: batches(),
    get encoding() {
      return table.encoding
    },
    get fractionRead() {
      return fractionRead
    },
  }
}

function parseDocument(text: string, file: string): Json {
  try {
    return JSON.parse(text) as Json
  } catch (error) {
    const position = /position (\d+)/.exec((error as Error).message)?.[1]
    const line = position === undefined ? undefined : 1 + countLineEnds(text.slice(0, Number(position)))
    throw new UserError('this is not valid JSON', 'JSON として正しくありません').at(file, line)
  }
}

/** The lines on which each string stands, last first. `JSON.parse` keeps no positions. */
function linesOfStrings(json: string): Map<string, number[]> {
  const lines = new Map<string, number[]>()
  let [line, counted] = [1, 0]
  for (const { 0: literal, 1: colon, index } of json.matchAll(JSON_STRING)) {
    line += countLineEnds(json.slice(counted, index))
    counted = index + literal.length
    if (!colon) getOrCreate(lines, JSON.parse(literal) as string, () => []).push(line)
  }
  for (const each of lines.values()) each.reverse()
  return lines
}

/** The strings at one path of a JSON document. */
export async function openJsonSource(path: string, options: SourceOptions): Promise<OpenSource> {
  const { name, text: json, encoding } = await readText(path, options)
  // Half characters are set aside, to be rejected string by string below.
  const fault = faultIn(parseDocument(json.replace(/\\u[dD]/g, '\\u0'), name))
  if (fault) throw new UserError(fault.en, fault.ja).at(name)
  const lines = linesOfStrings(json)
  const fields = fieldsIn(parseDocument(json, name), '').map((field) => ({
    ...field,
    line: lines.get(field.text)!.pop()!,
  }))
  const columns = rankColumns(fields)
  const column = columnIn(name, columns, options.column)
  const rejected: RejectedRow[] = []
  const chosen = fields.filter(({ column: other, text, line }) => {
    const cause = other === column && faultIn(text)
    if (cause) rejected.push({ line, cause })
    return other === column && !cause
  })
  let taken = 0
  async function* batches() {
    while (taken < chosen.length) {
      const some = chosen.slice(taken, (taken += FIELDS_A_BATCH))
      yield sentencesOfFields(some)
    }
  }
  return {
    format: 'json',
    encoding,
    column,
    columns,
    rejected,
    passedOver: options.column === undefined ? otherTexts(name, fields, column) : [],
    batches: batches(),
    get fractionRead() {
      return Math.min(1, taken / chosen.length)
    },
  }
}
