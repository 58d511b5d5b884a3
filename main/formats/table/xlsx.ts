import { unzipSync, zipSync } from 'fflate'
import readWorkbook from 'read-excel-file/node'
import { UserError } from '../../engine/user-error'
import { inputName, openBytes } from '../text/bytes'
import { oneBatch } from './batches'
import { columnNamed, listSome } from './columns'
import { type GridRow, tableOfGrid } from './grid'
import { faultIn } from './json-rows'
import { TABLE_LIMITS, workbookTooLarge } from './limits'
import { cellText, isBlank, type RejectedRow, type TableBody, type TableOptions } from './table'

const notAWorkbook = () =>
  new UserError(
    'this is not an xlsx workbook, or it is damaged or has a password',
    'xlsx のブックではないか、壊れているか、パスワードが付いています',
  )

/** The reader fills the rectangle up to a sheet's last cell, however few cells the file holds. */
function cellsSpanned(sheet: Uint8Array): number {
  const xml = Buffer.from(sheet.buffer, sheet.byteOffset, sheet.length).toString('latin1')
  let [rows, columns] = [0, 1]
  for (const [, letters, digits] of xml.matchAll(/\sr\s*=\s*["']([A-Z]*)(\d+)["'][^<>]*(?<!\/)>/g)) {
    let column = 0
    for (const letter of letters!) column = column * 26 + letter.charCodeAt(0) - 64
    columns = Math.max(columns, column)
    rows = Math.max(rows, Number(digits))
  }
  return rows * columns
}

/** Repacks the XML parts, each cut to its declared size, so that the reader sees only what was measured. */
function withinLimits(packed: Uint8Array): Buffer {
  let unpackedBytes = 0
  const parts = unzipSync(packed, {
    filter: ({ name, originalSize }) => {
      if (!/\.(xml|rels)$/.test(name)) return false
      unpackedBytes += originalSize
      if (unpackedBytes > TABLE_LIMITS.xlsxUnpackedBytes) throw workbookTooLarge()
      return true
    },
  })
  const cells = Object.values(parts).reduce((total, part) => total + cellsSpanned(part), 0)
  if (cells > TABLE_LIMITS.xlsxCells) throw workbookTooLarge()
  return Buffer.from(zipSync(parts, { level: 0 }).buffer)
}

async function sheetsOf(path: string) {
  const file = inputName(path)
  const pieces: Buffer[] = []
  let size = 0
  for await (const piece of openBytes(path)) {
    if ((size += piece.length) > TABLE_LIMITS.xlsxUnpackedBytes) throw workbookTooLarge().at(file)
    pieces.push(piece)
  }
  try {
    return await readWorkbook(withinLimits(Buffer.concat(pieces)), { trim: false })
  } catch (error) {
    throw (error instanceof UserError ? error : notAWorkbook()).at(file)
  }
}

function textOf(value: unknown): string {
  if (value instanceof Date) return value.toISOString().replace(/(T00:00:00)?\.000Z$|Z$/, '')
  return cellText(value)
}

/** Reads one sheet: the one named, or else the first that holds anything. Every cell becomes text. */
export async function readXlsx(path: string, options: TableOptions): Promise<TableBody> {
  const file = inputName(path)
  const workbook = await sheetsOf(path)
  const sheets = workbook.map(({ sheet }) => sheet)
  const chosen =
    options.sheet === undefined
      ? (workbook.find(({ data }) => data.length > 0) ?? workbook[0])
      : workbook[columnNamed(sheets, options.sheet)]
  if (!chosen) {
    throw new UserError(
      `there is no sheet "${options.sheet}"; the sheets are ${listSome(sheets)}`,
      `シート「${options.sheet}」がありません。あるシート: ${listSome(sheets)}`,
    ).at(file)
  }
  const grid: GridRow[] = chosen.data
    .map((cells, index) => ({ line: index + 1, cells: cells.map(textOf) }))
    .filter(({ cells }) => !cells.every(isBlank))
  const rejected: RejectedRow[] = []
  const sound = grid.filter(({ line, cells }) => {
    const cause = faultIn(cells.join(' '))
    if (cause) rejected.push({ line, cause })
    return !cause
  })
  return { sheet: chosen.sheet, sheets, ...(await tableOfGrid(file, oneBatch(sound), options, rejected)) }
}
