import { gzipSync } from 'node:zlib'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { UserError } from '../../../main/engine/user-error'
import { readTable } from '../../../main/formats/table/read-table'
import { encode } from '../../support/encode'
import { hasSharedData, sharedFile } from '../../support/shared-data'
import { scratch } from '../../support/vitest'

const read = (name, content, options?) => readTable(scratch().write(name, content), options)
const cellsOf = (table) => table.rows.map((row) => row.cells)
const faultsOf = (table) => table.rejected.map(({ line, cause }) => `${line} ${cause.en}`)

const CLEAN = '語,回数,判定\n影響,12,同義\n調査,7,同義\n感動,30,非同義\n'

test.each([
  ['fault: UTF-8 with a BOM, as Excel saves it', `\ufeff${CLEAN.replaceAll('\n', '\r\n')}`],
  ['fault: UTF-16 with tabs, as Excel saves it', encode(`\ufeff${CLEAN.replaceAll(',', '\t')}`, 'UTF-16LE')],
  ['fault: Shift_JIS, as Excel saves it', encode(CLEAN, 'Shift_JIS')],
  ['gzip', gzipSync(CLEAN)],
  ['semicolons', CLEAN.replaceAll(',', ';')],
  ['a space after each comma', CLEAN.replaceAll(',', ', ').replace('12', '"12"')],
  ['a line that names the separator', `sep=|\n${CLEAN.replaceAll(',', '|')}`],
  ['old Mac line ends', CLEAN.replaceAll('\n', '\r')],
  ['a title', `集計表\n\n${CLEAN}`],
  ['export details, padded with separators', `集計表,,\n作成日,2024-04-01,\n,,\n${CLEAN}`],
  ['empty rows', `${CLEAN.replace('調査', ' \n,,\n調査')},,\n\n`],
  ['a separator after each row', CLEAN.replaceAll('\n', ',\n')],
  ['spaces in the header', CLEAN.replace('語,回数', ' 語 ,回数　')],
  ['a code fence', `\`\`\`csv\n${CLEAN}\`\`\`\n`],
])('%s gives the same rows', async (_, content) => {
  const table = await read('a.csv', content)
  expect(table.columns).toEqual(['語', '回数', '判定'])
  expect(cellsOf(table).join(' ')).toBe('影響,12,同義 調査,7,同義 感動,30,非同義')
  expect(table.rejected).toEqual([])
})

test('fault: bytes that do not decode get a message naming the encoding', async () => {
  const damaged = Buffer.concat([Buffer.from(CLEAN.repeat(20)), Buffer.from([0xff, 0x2c, 0x0a])])
  await expect(read('a.csv', damaged)).rejects.toThrow(/a\.csv:81: this is not valid UTF-8/)
})

test('a table with no header keeps its first row, and numbers its columns', async () => {
  const table = await read('a.data', 'low,2,yes\nlow,4,no\nhigh,2,yes\n')
  expect(table).toMatchObject({ hasHeader: false, columns: ['1', '2', '3'], rows: { length: 3 } })
})

test('a header of years is found by the one name that is expected in it', async () => {
  const content = `2021,2022,2023,class\n${'1,2,3,a\n4,5,6,b\n'.repeat(3)}`
  expect((await read('a.csv', content, { expectedColumns: ['class'] })).hasHeader).toBe(true)
})

test('a decimal comma is not taken for the separator', async () => {
  expect(cellsOf(await read('a.csv', '1,5;2,5\n3,5;4,5\n'))[0]).toEqual(['1,5', '2,5'])
})

test('a file with a space after only some commas loses no row', async () => {
  expect((await read('a.csv', 'id, text\n1, a\n2,"b, ""c"" d"\n3, e\n')).rows).toHaveLength(3)
})

test('repeated and blank names are told apart', async () => {
  expect((await read('a.csv', 'x,,x\n1,2,3\n')).columns).toEqual(['x', '2', 'x (3)'])
})

test('a bad row costs only itself, and lines are counted through quoted line ends', async () => {
  const table = await read('a.csv', 'text,n\n"a\r\nb",1\n"open,2\nc,3\nd,4,5\n"e",6\n')
  expect(table.rows.map(({ line, cells }) => [line, cells[0]])).toEqual([
    [2, 'a\r\nb'],
    [5, 'c'],
    [7, 'e'],
  ])
  expect(faultsOf(table)).toEqual([
    '4 a cell opens with a quotation mark but does not close with one',
    '6 it has 3 cells, but the table has 2 columns',
  ])
})

test('quotation marks in an unquoted TSV are text', async () => {
  const table = await read('a.tsv', 'text\tn\n"No," he said\t1\n"Come in.\t2\nSit down."\t3\n')
  expect(cellsOf(table).map(([text]) => text)).toEqual(['"No," he said', '"Come in.', 'Sit down."'])
})

test('spaces after a closing quotation mark, mixed line ends and a long separator are read', async () => {
  const table = await read('a.csv', 'a::b\r\n"x::y" ::1\n"z"::""\r::2\r\n', { separator: '::', header: true })
  expect(table.rows).toEqual([
    { line: 2, cells: ['x::y', '1'] },
    { line: 3, cells: ['z', ''] },
    { line: 4, cells: ['', '2'] },
  ])
  expect(cellsOf(await read('a.csv', 'text\n"a"\nb\n"c"'))).toEqual([['a'], ['b'], ['c']])
})

test.each([
  ['', ["'-ing' is a suffix", "'=1+1", "'+81 90"]],
  ['\ufeff', ["'-ing' is a suffix", "'@' is a sign"]],
])("fault: an apostrophe in someone else's CSV stays (%j)", async (mark, texts) => {
  const table = await read('a.csv', `${mark}text,n\r\n${texts.map((text) => `${text},1\r\n`).join('')}`)
  expect(cellsOf(table).map(([text]) => text)).toEqual(texts)
})

test('a quoted cell may run on through many chunks of the file', async () => {
  const long = 'a line\n'.repeat(100_000)
  const table = await read('a.csv', `text,n\n"${long}",1\nb,2\n`)
  expect(table.rows.map(({ line, cells }) => [line, cells[0].length])).toEqual([
    [2, long.length],
    [100_003, 1],
  ])
})

test('quotation marks that never close are each rejected', async () => {
  const table = await read('a.csv', `text,n\nb,2\n${'a","b\n'.repeat(20_000)}`, { separator: ',' })
  expect([table.rows.length, table.rejected.length]).toEqual([1, 20_000])
})

describe('JSON', () => {
  test('values keep their types, later keys add columns, and bad lines are named', async () => {
    const deep = `{"a":${'['.repeat(100)}${']'.repeat(100)}}`
    const table = await read('a.txt', `{"a":1}\n\n{"b":[true],"a":"1"}\n[1]\n{"a":\n${deep}\n`)
    expect(table.columns).toEqual(['a', 'b'])
    expect(cellsOf(table)).toEqual([[1], ['1', [true]]])
    expect(faultsOf(table)).toEqual([
      '4 it is not a JSON object',
      '5 it is not valid JSON',
      '6 it is nested more than 64 levels deep',
    ])
  })

  test('an array gives the same rows as lines', async () => {
    expect(cellsOf(await read('a.json', '[\n {"a": 1},\n {"a": 2}\n]'))).toEqual([[1], [2]])
  })

  test('a long id keeps its digits, and NaN is missing', async () => {
    const table = await read('a.jsonl', '{"id":1234567890123456789,"x":NaN,"text":"NaN 1234567890123456789"}')
    expect(cellsOf(table)).toEqual([['1234567890123456789', null, 'NaN 1234567890123456789']])
  })
})

test('ARFF: quotes, escapes, comments, missing values, weights and sparse rows', async () => {
  const table = await read(
    'a.arff',
    `% note\n@RELATION r\n@attribute 'a b' string\n@ATTRIBUTE\tn REAL\n@attribute c{no, yes}\n@DATA
'it\\'s, 50%', ?, yes % note\n"?",1.5,no,{2}\n{0 x, 2 yes}\n{}\nx,1\n{7 x}\n`,
  )
  expect(table.columns).toEqual(['a b', 'n', 'c'])
  expect(cellsOf(table)).toEqual([
    ["it's, 50%", '', 'yes'],
    ['?', '1.5', 'no'],
    ['x', '0', 'yes'],
    ['0', '0', 'no'],
  ])
  expect(table.rejected.map(({ line }) => line)).toEqual([11, 12])
})

test('limits are refused with their size', async () => {
  await expect(read('a.csv', `${'a,'.repeat(20_000)}\n`)).rejects.toThrow('at most 16,384 columns')
  await expect(read('a.csv', `a\n${'b'.repeat(17e6)}\n`)).rejects.toThrow('a.csv:2: a row can have at most')
  await expect(read('a.xls', 'x')).rejects.toThrow('save the sheet as .xlsx or .csv')
})

test.each([
  ['csv', 'a,b\n'],
  ['tsv', ''],
  ['jsonl', '{"a":1}\n'],
  ['arff', '@relation r\n@attribute a string\n@attribute b real\n@data\n'],
])('any %s gives rows in order of their lines, or a message for the user', async (extension, start) => {
  const folder = scratch()
  const unit = fc.constantFrom(
    ',',
    '\t',
    '"',
    "'",
    '\\',
    '\n',
    '\r',
    '{',
    '}',
    ':',
    '%',
    ' ',
    '1',
    'a',
    '{"a":2}',
  )
  const isReadable = fc.asyncProperty(fc.string({ unit, maxLength: 40 }), async (text) => {
    const outcome = await readTable(folder.write(`a.${extension}`, start + text)).catch((error) => error)
    if (outcome instanceof Error) return outcome instanceof UserError
    const { rows, columns, format } = outcome
    const fits = ({ cells }) => cells.length === columns.length || format === 'jsonl'
    return rows.every((row, index) => fits(row) && row.line > (rows[index - 1]?.line ?? 0))
  })
  await expect(fc.assert(isReadable, { seed: 2, numRuns: 200 })).resolves.toBeUndefined()
})

test.skipIf(!hasSharedData).each([
  ['tables/car.data', 1728, 7],
  ['tables/adult.data.gz', 32_561, 15],
  ['tables/mushroom.arff', 8124, 23],
  ['tables/soybean.arff', 683, 36],
  ['raw/chabsa-test.tsv', 843, 3],
])('%s is read whole with no options', async (name, rows, columns) => {
  const table = await readTable(sharedFile(name))
  expect([table.rows.length, table.columns.length, table.rejected.length]).toEqual([rows, columns, 0])
})
