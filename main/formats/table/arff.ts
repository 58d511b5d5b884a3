import { type Localized, UserError } from '../../engine/user-error'
import { peek } from './batches'
import { distinctNames } from './columns'
import { wrongWidth } from './grid'
import { type RejectedRow, type Row, TABLE_LIMITS, type TableBody, tooManyColumns } from './table'

const QUOTED = String.raw`'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"`
const ATTRIBUTE = new RegExp(String.raw`^\s*@attribute\s+(${QUOTED}|[^\s{]+)\s*(.*)`, 'i')
/** A quoted value, a bare one, a comma or brace, or a comment. */
const TOKEN = new RegExp(String.raw`${QUOTED}|%.*|[,{}]|[^\s,{}%]+`, 'g')
const DATA = /^\s*@data\b/i
const ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t' }

const BAD_SPARSE_ROW = {
  en: 'a sparse row needs pairs of a column number and a value',
  ja: '疎な行には、列番号と値の組が必要です',
}

interface Attribute {
  name: string
  /** What a sparse row means by leaving it out: 0, or the first nominal value. */
  zero: string
}

const tokensOf = (text: string) => (text.match(TOKEN) ?? []).filter((token) => token[0] !== '%')

function valueOf(token: string): string {
  if (token === '?') return ''
  if (!/^(['"]).*\1$/.test(token)) return token
  return token.slice(1, -1).replace(/\\(.)/g, (_, escaped: string) => ESCAPES[escaped] ?? escaped)
}

function attributeOf(line: string): Attribute[] {
  const [, name, type] = ATTRIBUTE.exec(line) ?? []
  if (name === undefined || type === undefined) return []
  return [{ name: valueOf(name), zero: type.startsWith('{') ? valueOf(tokensOf(type)[1] ?? '') : '0' }]
}

/** The tokens between commas. */
function fieldsOf(tokens: string[]): string[][] {
  const fields: string[][] = [[]]
  for (const token of tokens) {
    if (token === ',') fields.push([])
    else fields.at(-1)!.push(token)
  }
  return fields
}

function sparseCells(tokens: string[], attributes: Attribute[]): string[] | Localized {
  if (!tokens.includes('}')) return BAD_SPARSE_ROW
  const cells = attributes.map((attribute) => attribute.zero)
  for (const [index, ...value] of fieldsOf(tokens.slice(1, tokens.indexOf('}')))) {
    if (index === undefined) continue
    if (!/^\d+$/.test(index) || Number(index) >= cells.length || value.length !== 1) return BAD_SPARSE_ROW
    cells[Number(index)] = valueOf(value[0]!)
  }
  return cells
}

function denseCells(tokens: string[], width: number): string[] | Localized {
  // A last field in braces is the row's weight.
  const values = tokens.at(-1) === '}' && tokens.at(-3) === '{' ? tokens.slice(0, -4) : tokens
  const cells = values.includes(',')
    ? fieldsOf(values).map((field) => field.map(valueOf).join(' '))
    : values.map(valueOf)
  return cells.length === width ? cells : wrongWidth(cells.length, width)
}

/** Reads Weka's format, dense or sparse. A bare `?` becomes a blank. */
export async function readArff(file: string, lines: AsyncIterable<string[]>): Promise<TableBody> {
  const { head, all } = await peek(lines, (taken) => taken.at(-1)?.some((line) => DATA.test(line)) ?? false)
  const dataLine = head.flat().findIndex((line) => DATA.test(line)) + 1
  const attributes = head.flat().slice(0, dataLine).flatMap(attributeOf)
  if (attributes.length === 0) {
    throw new UserError(
      'an ARFF file needs @attribute lines and then a @data line',
      'ARFF には @attribute の行と、その後の @data の行が必要です',
    ).at(file)
  }
  if (attributes.length > TABLE_LIMITS.columns) throw tooManyColumns().at(file)

  const rejected: RejectedRow[] = []
  async function* batches(): AsyncIterable<Row[]> {
    let line = 0
    for await (const batch of all) {
      const rows: Row[] = []
      for (const text of batch) {
        const tokens = ++line > dataLine ? tokensOf(text) : []
        if (tokens.length === 0) continue
        const cells =
          tokens[0] === '{' ? sparseCells(tokens, attributes) : denseCells(tokens, attributes.length)
        if (Array.isArray(cells)) rows.push({ line, cells })
        else rejected.push({ line, cause: cells })
      }
      yield rows
    }
  }
  const columns = distinctNames(attributes.map((attribute) => attribute.name))
  return { hasHeader: true, columns, titleLines: [], passedOver: [], rejected, batches: batches() }
}
