import { once } from 'node:events'
import { basename, extname } from 'node:path'
import { pipeline } from 'node:stream/promises'
import type { Printer, ReportProgress } from '../../core/operation'
import { preferredLanguage } from '../../core/preferences'
import { getOrCreate, sum } from '../../engine/collections'
import { flatTable, readableRows, type ReportTable } from '../../formats/report/report'

const FLUSH_LENGTH = 1 << 16

/** A table's columns are as wide as this many first rows need, as measuring every row is slow. */
const ROWS_MEASURED = 1000

function cellText(value: unknown): string {
  if (value === null || value === undefined) return '-'
  if (typeof value === 'number') return String(Number.isInteger(value) ? value : Number(value.toFixed(4)))
  // Control characters in a user's text could drive the terminal.
  return (typeof value === 'string' ? value : JSON.stringify(value)).replace(/\p{Cc}/gu, ' ')
}

const REDRAW_MS = 200
const CLEAR_LINE = '\r\x1b[K'

/** Writes a line for each row to stdout, in large pieces and no faster than it is read. */
async function printLines<Row>(rows: Iterable<Row>, lineOf: (row: Row) => string): Promise<void> {
  let pending = ''
  async function flush() {
    const isDrained = process.stdout.write(pending)
    pending = ''
    if (!isDrained) await once(process.stdout, 'drain')
  }
  for (const row of rows) if ((pending += `${lineOf(row)}\n`).length >= FLUSH_LENGTH) await flush()
  await flush()
}

async function printTable(rows: Record<string, unknown>[]): Promise<void> {
  if (rows.length === 0) return
  // Its patterns take long to compile, and only a table needs them.
  const { default: stringWidth } = await import('string-width')
  const known = new Map<string, number>()
  // By character, as the library is slow to split a text. Emoji and combining marks need that.
  const measure = (text: string) => getOrCreate(known, text, () => stringWidth(text))
  const widthOf = (text: string) =>
    /[\p{M}\p{Extended_Pictographic}]/u.test(text) ? measure(text) : sum(Array.from(text, measure))
  const measured = rows.slice(0, ROWS_MEASURED)
  const columns = [...new Set(measured.flatMap((row) => Object.keys(row)))]
  const widths = columns.map((column) =>
    Math.max(widthOf(column), ...measured.map((row) => widthOf(cellText(row[column])))),
  )
  const padded = (text: string, index: number) =>
    index === columns.length - 1 ? text : text + ' '.repeat(Math.max(0, widths[index]! - widthOf(text)))
  const header = Object.fromEntries(columns.map((column) => [column, column]))
  await printLines([header, ...rows], (row) =>
    columns
      .map((column, index) => padded(cellText(row[column]), index))
      .join('  ')
      .trimEnd(),
  )
}

export const printNote = (text: string) => void process.stderr.write(`${cellText(text)}\n`)

const userLanguage = () => preferredLanguage(Intl.DateTimeFormat().resolvedOptions().locale)

export const printer = (json: boolean): Printer => ({
  json,
  get language() {
    return userLanguage()
  },
  rows: (rows) =>
    json
      ? printLines(rows, (row) => JSON.stringify(row))
      : printTable([...rows] as Record<string, unknown>[]),
  table(table) {
    if (json) return printLines(flatTable(table).rows, (row) => JSON.stringify(row))
    const texts = readableRows(table).map((cells) =>
      cells.map(({ text, interval }) => (interval ? `${text} ${interval}` : text)),
    )
    return printTable(flatTable({ ...table, rows: texts }).rows)
  },
  object: (result) =>
    json
      ? printLines([result], (row) => JSON.stringify(row))
      : printLines(
          Object.entries(result).filter(([, value]) => value !== undefined),
          ([name, value]) => `${name}: ${cellText(value)}`,
        ),
  lines: (lines) => printLines(lines, (line) => line.replace(/(?!\t)\p{Cc}/gu, ' ')),
  bytes: (pieces) => pipeline(pieces, process.stdout, { end: false }),
  note: printNote,
  explain(sentences) {
    if (json || sentences.length === 0) return
    const language = userLanguage()
    for (const line of ['', ...sentences.map((sentence) => sentence[language])]) printNote(line)
  },
  rejected({ file, rejected }) {
    for (const { line, cause } of rejected) printNote(`${file}:${line}: row left out: ${cause.en}`)
  },
})

/** Saves the first table that a command would have printed. An object is a table of one row. */
export function tableSaver(file: string, title: string): Printer {
  const name = basename(file, extname(file))
  const plain = printer(false)
  let isSaved = false
  async function table(whole: Omit<ReportTable, 'name'>) {
    if (isSaved) return plain.table({ ...whole, name })
    isSaved = true
    const { saveTable } = await import('../../formats/report/save-table')
    await saveTable(file, { ...whole, name })
  }
  function rows(given: Iterable<object>) {
    const records = [...given] as Record<string, unknown>[]
    const columns = [...new Set(records.flatMap((record) => Object.keys(record)))]
    const cellOf = (value: unknown = null) =>
      value === null || typeof value === 'number' ? value : cellText(value)
    return table({
      title,
      note: '',
      columns,
      rows: records.map((record) => columns.map((column) => cellOf(record[column]))),
    })
  }
  return { ...plain, explain: () => {}, table, rows, object: (result) => rows([result]) }
}

/** In a terminal, progress shows on one line of stderr. */
export function progressLine(): { report: ReportProgress; clear: () => void } {
  if (!process.stderr.isTTY) return { report: () => {}, clear: () => {} }
  let drawnAt = performance.now()
  return {
    report({ stage, fraction }) {
      if (performance.now() - drawnAt < REDRAW_MS) return
      drawnAt = performance.now()
      process.stderr.write(
        `${CLEAR_LINE}${stage.en}${fraction === undefined ? '' : ` ${Math.floor(fraction * 100)}%`}`,
      )
    },
    clear: () => void process.stderr.write(CLEAR_LINE),
  }
}
