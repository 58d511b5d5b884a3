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
  /** The column of estimates to draw, with each row labelled by its first cell. */
  charted?: number
}

export interface Report {
  language: string
  title: string
  subtitle: string
  tables: ReportTable[]
  appendices?: { title: string; text: string }[]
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

export const isTextColumn = ({ rows }: ReportTable, column: number) => typeof rows[0]?.[column] === 'string'

/** For a spreadsheet: each estimate is three columns of numbers. */
export const flatRows = ({ columns, rows }: ReportTable) =>
  rows.map((cells) =>
    Object.fromEntries(
      cells.flatMap((cell, index): [string, unknown][] => {
        const name = columns[index]!
        if (!isEstimate(cell)) return [[name, cell]]
        return [
          [name, cell.value],
          [`${name} 2.5%`, cell.interval?.low],
          [`${name} 97.5%`, cell.interval?.high],
        ]
      }),
    ),
  )
