import { posix } from 'node:path'
import { unzipSync } from 'fflate'
import { UserError } from '../../engine/user-error'
import { type Attributes, walk } from '../walk-xml'
import { oneBatch } from './batches'
import { columnNamed, listSome } from './columns'
import { type GridRow, ROWS_SEARCHED, tableOfGrid } from './grid'
import { faultIn } from './json-rows'
import {
  isBlank,
  type RejectedRow,
  TABLE_LIMITS,
  type TableBody,
  type TableOptions,
  workbookTooLarge,
} from './table'
import { builtInFormat, numberFormatter } from './xlsx-formats'

/** Rows and columns count from 0, and the range includes its ends. */
interface Merge {
  top: number
  left: number
  bottom: number
  right: number
}

const notAWorkbook = () =>
  new UserError(
    'this is not an xlsx workbook, or it is damaged or has a password',
    'xlsx のブックではないか、壊れているか、パスワードが付いています',
  )

function elementsIn(xml: string, wanted: string): Attributes[] {
  const found: Attributes[] = []
  walk(xml, { open: (name, attributes) => name === wanted && found.push(attributes()) })
  return found
}

/** What XML cannot carry is written as `_x000D_`. */
const unescaped = (text: string) =>
  text.replace(/_x([\da-f]{4})_/gi, (_, code: string) => String.fromCharCode(parseInt(code, 16)))

function sharedStrings(xml: string): string[] {
  const strings: string[] = []
  walk(xml, {
    open: (name) => name === 'si' && strings.push(''),
    close: (name, text) => name === 't' && (strings[strings.length - 1] += unescaped(text)),
  })
  return strings
}

/** For each cell style, what gives the text of a number. */
function formattersOf(styles: string, isFrom1904: boolean) {
  const own = new Map<string | undefined, string | undefined>()
  const ids: (string | undefined)[] = []
  let section = ''
  walk(styles, {
    open(name, attributes) {
      if (['numFmts', 'cellStyleXfs', 'cellXfs', 'dxfs'].includes(name)) section = name
      if (section === 'numFmts' && name === 'numFmt') own.set(attributes().numFmtId, attributes().formatCode)
      if (section === 'cellXfs' && name === 'xf') ids.push(attributes().numFmtId)
    },
  })
  const formatters: ((stored: string) => string)[] = []
  return (style: number) =>
    (formatters[style] ??= numberFormatter(
      own.get(ids[style]) ?? builtInFormat(Number(ids[style])),
      isFrom1904,
    ))
}

function openWorkbook(packed: Uint8Array) {
  let unpackedBytes = 0
  const parts = unzipSync(packed, {
    filter: ({ name, originalSize }) => {
      if (!/\.(xml|rels)$/.test(name)) return false
      if ((unpackedBytes += originalSize) > TABLE_LIMITS.xlsxUnpackedBytes) throw workbookTooLarge()
      return true
    },
  })
  const part = (path = '') => new TextDecoder().decode(parts[posix.resolve('/xl', path).slice(1)])
  const links = elementsIn(part('_rels/workbook.xml.rels'), 'Relationship')
  const linked = (type: string) => part(links.find(({ Type }) => Type?.endsWith(type))?.Target)
  const workbook = part('workbook.xml')
  const isFrom1904 = /^(1|true)$/.test(elementsIn(workbook, 'workbookPr')[0]?.date1904 ?? '')
  const sheets = elementsIn(workbook, 'sheet').map(({ name = '', id, state = 'visible' }) => {
    const xml = part(links.find(({ Id }) => Id === id)?.Target)
    return { name, xml, isVisible: state === 'visible', hasData: /<(\w+:)?(v|is)[\s>]/.test(xml) }
  })
  if (sheets.length === 0) throw notAWorkbook()
  return {
    sheets,
    strings: sharedStrings(linked('/sharedStrings')),
    formatterOf: formattersOf(linked('/styles'), isFrom1904),
  }
}

function placeOf(reference: string): [row: number, column: number] {
  const [, letters, digits] = /^([A-Z]+)(\d+)$/.exec(reference)!
  let column = 0
  for (const letter of letters!) column = column * 26 + letter.charCodeAt(0) - 64
  return [Number(digits) - 1, column - 1]
}

/** The rows that hold anything, all of one width. A merged cell's value is in each of its rows. */
function readSheet(xml: string, { strings, formatterOf }: ReturnType<typeof openWorkbook>) {
  const rows: string[][] = []
  const merges: Merge[] = []
  let [row, column, width] = [-1, -1, 0]
  let cell: Attributes = {}
  const textOf = (stored: string) => {
    if (cell.t === 's') return strings[Number(stored)] ?? ''
    if (cell.t === 'b') return String(stored === '1')
    const isNumber = (cell.t ?? 'n') === 'n' && Number.isFinite(Number(stored))
    return isNumber ? formatterOf(Number(cell.s ?? 0))(stored) : unescaped(stored)
  }
  walk(xml, {
    open(name, attributes) {
      if (name === 'row') [row, column] = [Number(attributes().r ?? row + 2) - 1, -1]
      if (name === 'c') column = (cell = attributes()).r ? placeOf(cell.r)[1] : column + 1
      if (name !== 'mergeCell') return
      const [first, last = first] = attributes().ref!.split(':').map(placeOf)
      merges.push({ top: first![0], left: first![1], bottom: last![0], right: last![1] })
    },
    close(name, text) {
      if ((name !== 'v' && name !== 't') || text === '') return
      width = Math.max(width, column + 1)
      if ((row + 1) * width > TABLE_LIMITS.xlsxCells) throw workbookTooLarge()
      const cells = (rows[row] ??= [])
      cells[column] = name === 'v' ? textOf(text) : (cells[column] ?? '') + unescaped(text)
    },
  })
  const full = rows.map((cells) => Array.from({ length: width }, (_, at) => cells[at] ?? ''))
  for (const merge of merges) fill(full, { ...merge, right: merge.left })
  return { rows: full, merges }
}

/** A row that holds nothing outside the range is a title or a note, and is left as it is. */
function fill(rows: string[][], { top, left, bottom, right }: Merge): void {
  const value = rows[top]?.[left]
  if (!value) return
  rows.slice(top, bottom + 1).forEach((cells) => {
    if (cells.some((cell, at) => cell !== '' && (at < left || at > right))) cells.fill(value, left, right + 1)
  })
}

/** The sheet named; or else, past any cover sheet, the first with an expected name near its top; or the first. */
function readChosenSheet(packed: Uint8Array, { sheet: wanted, expectedColumns = [] }: TableOptions) {
  const workbook = openWorkbook(packed)
  const sheets = workbook.sheets.map(({ name }) => name)
  const filled = workbook.sheets.filter(({ hasData }) => hasData)
  const visible = filled.filter(({ isVisible }) => isVisible)
  const first =
    wanted === undefined
      ? (visible[0] ?? filled[0] ?? workbook.sheets[0])
      : workbook.sheets[columnNamed(sheets, wanted)]
  if (!first) {
    throw new UserError(
      `there is no sheet "${wanted}"; the sheets are ${listSome(sheets)}`,
      `シート「${wanted}」がありません。あるシート: ${listSome(sheets)}`,
    )
  }
  const read = (sheet: typeof first) => {
    const others = filled.filter((other) => other !== sheet).map(({ name }) => name)
    return { sheet: sheet.name, sheets, others, ...readSheet(sheet.xml, workbook) }
  }
  const names = expectedColumns.filter((name) => !/^\d+$/.test(name))
  const hasName = (rows: string[][]) =>
    rows.slice(0, ROWS_SEARCHED).some((cells) => names.some((name) => columnNamed(cells, name) >= 0))
  const usual = read(first)
  if (wanted !== undefined || names.length === 0 || hasName(usual.rows)) return usual
  for (const sheet of visible.slice(1)) {
    const later = read(sheet)
    if (hasName(later.rows)) return later
  }
  return usual
}

/** Reads one sheet. Every cell becomes text. */
export async function readXlsx(file: string, packed: Uint8Array, options: TableOptions): Promise<TableBody> {
  let read: ReturnType<typeof readChosenSheet>
  try {
    read = readChosenSheet(packed, options)
  } catch (error) {
    throw (error instanceof UserError ? error : notAWorkbook()).at(file)
  }
  const { sheet, sheets, others, rows, merges } = read
  const grid: GridRow[] = []
  const rejected: RejectedRow[] = []
  rows.forEach((cells, index) => {
    const cause = faultIn(cells.join(' '))
    if (cause) rejected.push({ line: index + 1, cause })
    else if (!cells.every(isBlank)) grid.push({ line: index + 1, cells })
  })
  const table = await tableOfGrid(file, oneBatch(grid), options, rejected)
  // Only now, as a heading spread over its columns would have passed for the header.
  for (const merge of merges) fill(rows, merge)
  if (options.sheet === undefined && others.length > 0) {
    const cause = {
      en: `only the sheet "${sheet}" is read, and not ${listSome(others)}; choose a sheet to read another`,
      ja: `シート「${sheet}」だけを読み、${listSome(others)} は読みません。読むにはシートを選んでください`,
    }
    table.passedOver.push({ cause, option: '--sheet' })
  }
  return { sheet, sheets, ...table }
}
