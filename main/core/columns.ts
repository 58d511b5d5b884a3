// Many rows at once. Most columns of one import hold one value throughout, which is then stored and bound only once.

import { getOrCreate, range } from '../engine/collections'
import type { Project } from './project'

export type Cell = string | number | null

/** A value for each row, or the one that they all have. */
export type Column = Cell | Cell[]

export const cellAt = (column: Column, row: number) => (Array.isArray(column) ? column[row]! : column)

/** There must be at least one row. */
export const columnsOf = (rows: readonly Cell[][]): Column[] =>
  rows[0]!.map((first, column) => {
    for (let row = 1; row < rows.length; row++)
      if (rows[row]![column] !== first) return rows.map((each) => each[column] as Cell)
    return first
  })

const ROWS_AT_ONCE = [64, 16, 4, 1]

/** By the table, the number of rows, and the columns that vary. */
const insertions = new Map<string, string>()

/** Inserts into `target`, which is a table with its columns. Call inside a transaction, and roll that back on a failure. */
export function insertRows(project: Project, target: string, rows: readonly Cell[][]): void {
  if (rows.length === 0) return
  // The first column counts as varying, because VALUES needs one.
  const columns = columnsOf(rows).with(
    0,
    rows.map((row) => row[0] as Cell),
  )
  const varying = columns.filter((column) => Array.isArray(column))
  const shared = columns.filter((column): column is Cell => !Array.isArray(column))
  let place = 0
  const selected = columns.map((column) => (Array.isArray(column) ? `column${++place}` : '?')).join()
  const sqlFor = (size: number) =>
    getOrCreate(insertions, `${target.split(' ', 1)[0]} ${size} ${selected}`, () => {
      const listed = range(size).map(() => `(${varying.map(() => '?').join()})`)
      // With the default, ABORT, SQLite would copy aside each page that the statement changes.
      return `INSERT OR FAIL INTO ${target} SELECT ${selected} FROM (VALUES ${listed.join()})`
    })
  let done = 0
  for (const size of ROWS_AT_ONCE) {
    for (; done + size <= rows.length; done += size) {
      const values = [...shared]
      for (let row = done; row < done + size; row++) for (const column of varying) values.push(column[row]!)
      project.run(sqlFor(size), ...values)
    }
  }
}
