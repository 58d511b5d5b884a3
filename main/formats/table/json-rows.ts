import { getOrCreate } from '../../engine/collections'
import { type Localized, UserError } from '../../engine/user-error'
import { joinChunks } from '../text/read'
import type { TextChunk } from '../text/stream'
import { isCodeFence, oneBatch, peekItems } from './batches'
import { type Json, type RejectedRow, type Row, TABLE_LIMITS, type TableBody, tooManyColumns } from './table'

const NOT_JSON = { en: 'it is not valid JSON', ja: 'JSON として正しくありません' }
const NOT_AN_OBJECT = { en: 'it is not a JSON object', ja: 'JSON のオブジェクトではありません' }
const HALF_A_CHARACTER = {
  en: 'it holds half of a character (a lone surrogate such as \\ud83d)',
  ja: '文字の片割れ（\\ud83d などの孤立サロゲート）を含んでいます',
}
const TOO_DEEP = {
  en: `it is nested more than ${TABLE_LIMITS.jsonDepth} levels deep`,
  ja: `入れ子が ${TABLE_LIMITS.jsonDepth} 段を超えています`,
}

/** `value` is undefined where the text is not JSON. */
interface Entry {
  line: number
  value: Json | undefined
  /** Its text has no escape and no nesting, so `faultIn` would find nothing. */
  isPlain?: boolean
}

const STRING_OR_ODD_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"?|-?\d[\d.eE+-]*|NaN|-?Infinity/g

/** An id too long for a double keeps its digits as text, and the NaN and Infinity that Python writes are null. */
function mended(token: string): string {
  if (/^(NaN|-?Infinity)$/.test(token)) return 'null'
  return /^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token)) ? `"${token}"` : token
}

export function parseJson(text: string): Json | undefined {
  try {
    return JSON.parse(
      /[^.\d]\d{16}|NaN|Infinity/.test(text) ? text.replace(STRING_OR_ODD_NUMBER, mended) : text,
    ) as Json
  } catch {
    return undefined
  }
}

/** Why a value could not be stored and written out again, if it could not. */
export function faultIn(value: Json, depth = 0): Localized | undefined {
  if (typeof value === 'string') return /\p{Surrogate}/u.test(value) ? HALF_A_CHARACTER : undefined
  if (typeof value !== 'object' || value === null) return undefined
  if (depth >= TABLE_LIMITS.jsonDepth) return TOO_DEEP
  for (const [key, inner] of Object.entries(value)) {
    const fault = faultIn(key) ?? faultIn(inner, depth + 1)
    if (fault) return fault
  }
  return undefined
}

async function tableOfEntries(file: string, entries: AsyncIterable<Entry[]>): Promise<TableBody> {
  const columns: string[] = []
  const indexOf = new Map<string, number>()
  const rejected: RejectedRow[] = []
  const reject = (line: number, cause: Localized) => void rejected.push({ line, cause })
  const rowOf = ({ line, value, isPlain }: Entry): Row | undefined => {
    if (value === undefined) return reject(line, NOT_JSON)
    if (typeof value !== 'object' || value === null || Array.isArray(value))
      return reject(line, NOT_AN_OBJECT)
    const fault = !isPlain && faultIn(value)
    if (fault) return reject(line, fault)
    const cells: Json[] = columns.map(() => null)
    for (const key in value) cells[getOrCreate(indexOf, key, () => columns.push(key) - 1)] = value[key]!
    if (columns.length > TABLE_LIMITS.columns) throw tooManyColumns().at(file, line)
    return { line, cells, record: value }
  }
  async function* rows() {
    for await (const batch of entries) yield batch.map(rowOf).filter((row) => row !== undefined)
  }
  const { all } = await peekItems(rows(), 1)
  return { hasHeader: true, columns, titleLines: [], passedOver: [], rejected, batches: all }
}

const LINES_A_BATCH = 500

const isPlain = (line: string) => !line.includes('\\u') && !line.includes('[') && !line.includes('{', 1)

export function readJsonLines(file: string, lines: AsyncIterable<string[]>): Promise<TableBody> {
  const isRecord = (text: string) => !/^\s*(\/\/|$)/.test(text) && !isCodeFence(text)
  async function* entries() {
    let line = 0
    for await (const batch of lines) {
      // In small batches, rows that are used and dropped never reach the garbage collector's old generation.
      for (let from = 0; from < batch.length; from += LINES_A_BATCH) {
        const found: Entry[] = []
        for (const text of batch.slice(from, from + LINES_A_BATCH)) {
          line++
          if (isRecord(text)) found.push({ line, value: parseJson(text), isPlain: isPlain(text) })
        }
        yield found
      }
    }
  }
  return tableOfEntries(file, entries())
}

export async function readJsonArray(file: string, chunks: AsyncIterable<TextChunk>): Promise<TableBody> {
  const values = parseJson(await joinChunks(chunks, file))
  if (!Array.isArray(values)) {
    throw new UserError(
      'this is neither one valid JSON array nor JSON Lines with an object on each line',
      '正しい JSON の配列でも、1 行に 1 つのオブジェクトを書いた JSON Lines でもありません',
    ).at(file)
  }
  return tableOfEntries(file, oneBatch(values.map((value, index) => ({ line: index + 1, value }))))
}
