import writeWorkbook, { type Cell } from 'write-excel-file/node'
import { UserError } from '../../engine/user-error'
import { TABLE_LIMITS } from './limits'
import { cellText } from './table'

/** What XML cannot carry, and text that would be taken for the escape that stands in for it. */
const NEEDS_ESCAPE = /(?![\t\n])[\p{Cc}\ufdd0-\ufdef\ufffd-\uffff]|_(?=x[\da-f]{4})/giu
const escapeOf = (character: string) =>
  `_x${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`

const pastExcel = () =>
  new UserError(
    'Excel holds at most 1,048,576 rows and 32,767 characters in a cell; export as CSV or JSONL',
    'Excel に入るのは 1,048,576 行、1 セル 32,767 文字までです。CSV か JSONL で書き出してください',
  )

const tooManyCells = () =>
  new UserError(
    `a workbook is written with at most ${TABLE_LIMITS.xlsxCellsWritten / 1e6} million cells; export as CSV or JSONL`,
    `xlsx に書き出せるのは ${TABLE_LIMITS.xlsxCellsWritten / 1e4} 万セルまでです。CSV か JSONL で書き出してください`,
  )

/** Text is stored as a string cell, which Excel never runs as a formula. */
export async function workbookOf(file: string, grid: AsyncIterable<unknown[][]>): Promise<Uint8Array> {
  const sheet: Cell[][] = []
  const cellOf = (value: unknown): Cell => {
    if (typeof value === 'boolean') return value
    // Excel keeps 15 digits of a number, and shows one of 12 or more as 1.2E+11 unless it has a format.
    if (typeof value === 'number' && Math.abs(value) < 1e15)
      return Number.isInteger(value) && Math.abs(value) >= 1e11 ? { value, format: '0' } : value
    const text = cellText(value)
    if (text.length > TABLE_LIMITS.xlsxCellCharacters) throw pastExcel().at(file, sheet.length + 1)
    return text === '' ? null : text.replace(NEEDS_ESCAPE, escapeOf)
  }
  for await (const batch of grid) {
    for (const values of batch) sheet.push(values.map(cellOf))
    if (sheet.length > TABLE_LIMITS.xlsxRows) throw pastExcel().at(file)
    if (sheet.length * sheet[0]!.length > TABLE_LIMITS.xlsxCellsWritten) throw tooManyCells().at(file)
  }
  return writeWorkbook(sheet, { stickyRowsCount: 1 }).toBuffer()
}
