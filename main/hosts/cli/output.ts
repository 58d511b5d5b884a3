import { once } from 'node:events'

const FLUSH_LENGTH = 1 << 16
/** A table's columns are as wide as this many first rows need, so that printing can stream. */
const ROWS_MEASURED = 1000
const WIDE = /[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\uff01-\uff60\uffe0-\uffe6]/g

type Rows<Row> = Iterable<Row> | AsyncIterable<Row>

export interface OutputOptions {
  json?: boolean
}

/** Writes a line for each row to stdout, in large pieces and no faster than it is read. */
export async function printLines<Row>(rows: Rows<Row>, lineOf: (row: Row) => string): Promise<void> {
  let pending = ''
  const flush = async () => {
    const isDrained = process.stdout.write(pending)
    pending = ''
    if (!isDrained) await once(process.stdout, 'drain')
  }
  const add = (row: Row) => (pending += `${lineOf(row)}\n`).length >= FLUSH_LENGTH
  // `for await` costs a promise a row, which shows at a million rows.
  if (Symbol.iterator in rows) {
    for (const row of rows) if (add(row)) await flush()
  } else {
    for await (const row of rows) if (add(row)) await flush()
  }
  await flush()
}

function cellText(value: unknown): string {
  if (value === null || value === undefined) return '-'
  if (typeof value === 'number') return String(Number.isInteger(value) ? value : Number(value.toFixed(4)))
  // Control characters in a user's text could drive the terminal.
  return (typeof value === 'string' ? value : JSON.stringify(value)).replace(/\p{Cc}/gu, ' ')
}

const widthOf = (text: string) => text.length + (text.match(WIDE)?.length ?? 0)

/** Prints rows as JSON Lines with `--json`, otherwise as a table whose columns are the rows' keys. */
export async function printRows(rows: Iterable<object>, { json }: OutputOptions): Promise<void> {
  if (json) return printLines(rows, (row) => JSON.stringify(row))
  const all = [...rows] as Record<string, unknown>[]
  if (all.length === 0) return
  const measured = all.slice(0, ROWS_MEASURED)
  const columns = [...new Set(measured.flatMap((row) => Object.keys(row)))]
  const widths = columns.map((column) =>
    Math.max(widthOf(column), ...measured.map((row) => widthOf(cellText(row[column])))),
  )
  const header = Object.fromEntries(columns.map((column) => [column, column]))
  await printLines([header, ...all], (row) =>
    columns
      .map((column) => cellText(row[column]))
      .map((text, index) => text + ' '.repeat(Math.max(0, widths[index]! - widthOf(text))))
      .join('  ')
      .trimEnd(),
  )
}

/** Prints one object as JSON with `--json`, otherwise a line for each field. */
export function printObject(result: object, { json }: OutputOptions): Promise<void> {
  if (json) return printLines([result], (row) => JSON.stringify(row))
  return printLines(Object.entries(result), ([name, value]) => `${name}: ${cellText(value)}`)
}

/** A remark that is not part of the result. */
export const printNote = (text: string) => void process.stderr.write(`${cellText(text)}\n`)
