import { UserError } from '../../engine/user-error'
import { columnNamed, noSuchColumn } from '../table/columns'
import type { Json } from '../table/table'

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
