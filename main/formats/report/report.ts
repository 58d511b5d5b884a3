import type { Interval } from '../../engine/metrics/resampling'

/** A figure with its 95% interval. A null value is undefined. */
export interface Estimate {
  value: number | null
  interval: Interval | null
}

export type Cell = string | number | null | Estimate

export interface ReportTable {
  /** Names its files. */
  name: string
  title: string
  note: string
  columns: string[]
  rows: Cell[][]
  /** The column to draw, with each row labelled by its first cell: estimates as dots, and plain numbers as bars. */
  charted?: number
  /** The range that the axis of estimates covers at least. By default it is 0 to 1; for differences give [0, 0]. */
  axis?: [low: number, high: number]
  /** Instead of `charted`: columns to draw as lines against the numbers in the first column. */
  curves?: { columns: number[]; axis: string }
}

export interface ReportSection {
  /** Names the files of its paragraphs. */
  name: string
  title: string
  /** What its tables' LaTeX captions name as their source, such as a run. */
  source?: string
  /** Plain text that comes before the tables, such as a statement of method. */
  paragraphs?: string[]
  /** One without rows is left out. */
  tables: ReportTable[]
  /** Plain text that comes after the tables, with its line breaks kept. */
  appendices?: { title: string; text: string }[]
}

export interface Report {
  language: string
  title: string
  sections: ReportSection[]
}

export const isEstimate = (cell: Cell | undefined): cell is Estimate =>
  typeof cell === 'object' && cell !== null

const figure = (value: number) => value.toFixed(3).replace('-', '−')

/** A cell as a person reads it: a count whole, a figure to three places, then any interval. */
export function readable(cell: Cell): { text: string; interval?: string } {
  if (typeof cell === 'string') return { text: cell }
  if (typeof cell === 'number') return { text: Number.isInteger(cell) ? String(cell) : figure(cell) }
  if (cell === null || cell.value === null) return { text: '–' }
  const { value, interval } = cell
  return {
    text: figure(value),
    interval: interval ? `[${figure(interval.low)}, ${figure(interval.high)}]` : undefined,
  }
}

export const valueOf = (cell: Cell | undefined) => (isEstimate(cell) ? cell.value : (cell ?? null))

export const isTextColumn = ({ rows }: ReportTable, column: number) =>
  rows.some((cells) => typeof cells[column] === 'string')

/** The rows as a person reads them. Among fractions, 1 is a figure like the rest and not a count. */
export function readableRows({ columns, rows }: ReportTable) {
  const isFraction = (value: unknown) => typeof value === 'number' && !Number.isInteger(value)
  const hasFractions = columns.map((_, column) => rows.some((cells) => isFraction(valueOf(cells[column]))))
  return rows.map((cells) =>
    cells.map((cell, column) => {
      if (typeof cell !== 'number' || !hasFractions[column]) return readable(cell)
      return { text: cell > 0 && cell < 0.0005 ? '<0.001' : figure(cell) }
    }),
  )
}

/** For a spreadsheet: a column of estimates is three columns of numbers, and no two columns share a name. */
export function flatTable({ columns, rows }: ReportTable) {
  const flat = new Map<string, (cells: Cell[]) => unknown>()
  const add = (name: string, read: (cells: Cell[]) => unknown) => {
    let unique = name
    for (let copy = 2; flat.has(unique); copy++) unique = `${name} (${copy})`
    flat.set(unique, read)
  }
  for (const [column, name] of columns.entries()) {
    const intervalOf = ({ [column]: cell }: Cell[]) => (isEstimate(cell) ? cell.interval : null)
    add(name, (cells) => valueOf(cells[column]))
    if (!rows.some((cells) => isEstimate(cells[column]))) continue
    add(`${name} 2.5%`, (cells) => intervalOf(cells)?.low)
    add(`${name} 97.5%`, (cells) => intervalOf(cells)?.high)
  }
  return {
    columns: [...flat.keys()],
    rows: rows.map((cells) => Object.fromEntries(Array.from(flat, ([name, read]) => [name, read(cells)]))),
  }
}
