import { UserError } from '../../engine/user-error'
import { cellText, isBlank, type Table, type TableInfo } from './table'

const NAMES_LISTED = 12

/** Names that differ only in case, width or spaces are the same name. */
export const foldName = (name: string) => name.normalize('NFKC').trim().toLowerCase().replace(/\s+/g, ' ')

const YES = /^(true|t|yes|y|1(\.0+)?|[○◯〇◎⭕✓✔o]\ufe0f?|はい)$/

const NO = /^(false|f|no|n|0(\.0+)?|[×✕✖✗✘❌☓x]\ufe0f?|いいえ)$/

/** Yes or no as people and programs write them in a cell: ○ and ×, TRUE and FALSE, 1 and 0. */
export function parseYesOrNo(written: string): boolean | undefined {
  const text = foldName(written)
  return YES.test(text) ? true : NO.test(text) ? false : undefined
}

/** The index of a column by its name, or -1. An exact match comes first. */
export function columnNamed(columns: readonly string[], name: string): number {
  if (columns.includes(name)) return columns.indexOf(name)
  const folded = foldName(name)
  return columns.findIndex((column) => foldName(column) === folded)
}

/** The first column that has one of the names, or -1. */
export const columnAmong = (columns: readonly string[], names: readonly string[]) =>
  names.map((name) => columnNamed(columns, name)).find((column) => column >= 0) ?? -1

/** The index of a column given by its name, or by its number from 1. */
export function findColumn({ file, columns }: Pick<TableInfo, 'file' | 'columns'>, column: string): number {
  const named = columnNamed(columns, column)
  if (named >= 0) return named
  if (/^[1-9]\d*$/.test(column) && Number(column) <= columns.length) return Number(column) - 1
  throw noSuchColumn(columns, [column]).at(file)
}

export function noSuchColumn(columns: readonly string[], wanted: readonly string[]): UserError {
  const names = wanted.map((name) => JSON.stringify(name)).join(', ')
  const present = listSome(columns)
  return new UserError(
    `there is no column ${names}; the columns are ${present}`,
    `列 ${names} がありません。ある列: ${present}`,
  )
}

/** The first few names, cut short, for a one-line message. */
export const listSome = (names: readonly string[]) =>
  names
    .slice(0, NAMES_LISTED)
    .map((name) => JSON.stringify(name.replace(/^(.{40}).+$/su, '$1…')))
    .join(', ') + (names.length > NAMES_LISTED ? ', …' : '')

/** Trims the names, calls a blank one by its number, and numbers repeats. */
export function distinctNames(header: readonly string[]): string[] {
  const taken = new Set<string>()
  return header.map((written, index) => {
    let name = written.trim() || String(index + 1)
    while (taken.has(name)) name = `${name} (${index + 1})`
    taken.add(name)
    return name
  })
}

const ROWS_EXAMINED = 500
/** Japanese, or words with spaces between, of some length. */
const PROSE = /^(?=.{8})(?=.*([\p{sc=Hiragana}\p{sc=Han}\p{sc=Katakana}]{4}|\p{L} \p{L}))/su

/** Judged by the first rows: the columns that hold varied text, and those that hold a few categories. */
export function columnsByContent({ columns, rows }: Pick<Table, 'columns' | 'rows'>) {
  const sample = rows.slice(0, ROWS_EXAMINED)
  const described = columns.map((name, column) => {
    const values = sample
      .map(({ cells }) => cellText(cells[column]).slice(0, 200))
      .filter((value) => !isBlank(value))
    const distinct = new Set(values).size
    const isVaried = distinct > values.length / 2
    const isProse = values.filter((value) => PROSE.test(value)).length > values.length / 2
    return { name, isText: isVaried && isProse, isCategory: !isVaried && distinct > 1 }
  })
  return {
    texts: described.filter(({ isText }) => isText).map(({ name }) => name),
    categories: described.filter(({ isCategory }) => isCategory).map(({ name }) => name),
  }
}
