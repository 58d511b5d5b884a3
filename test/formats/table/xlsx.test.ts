import { readFileSync } from 'node:fs'
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate'
import { expect, test } from 'vitest'
import writeWorkbook from 'write-excel-file/node'
import { readTable } from '../../../main/formats/table/read-table'
import { writeTable } from '../../../main/formats/table/write-table'
import { scratch } from '../../support/vitest'

const SHEET = 'xl/worksheets/sheet1.xml'
const read = (bytes, options?) => readTable(scratch().write('a.xlsx', bytes), options)
const plain = () =>
  writeWorkbook([
    ['a', 'b'],
    [1, 2],
  ]).toBuffer()

test('the first sheet with data is read, past its title, and another by name', async () => {
  const day = { value: new Date('2024-04-01'), type: Date, format: 'yyyy/mm/dd' }
  const workbook = await writeWorkbook([
    { sheet: 'Cover', data: [] },
    { sheet: 'Data', data: [['Title'], [], ['code', 'share', 'day'], ['001', 0.1, day], ['002', 2, null]] },
    { sheet: 'More', data: [['x'], [1]] },
  ]).toBuffer()
  expect(await read(workbook)).toMatchObject({
    sheet: 'Data',
    titleLines: [1],
    passedOver: [
      { option: '--no-header' },
      { option: '--sheet', cause: { en: expect.stringContaining('not "More"') } },
    ],
    rows: [
      { line: 4, cells: ['001', '0.1', '2024-04-01'] },
      { line: 5, cells: ['002', '2', ''] },
    ],
  })
  expect((await read(workbook, { sheet: 'more' })).columns).toEqual(['x'])
  expect((await read(workbook, { expectedColumns: ['x'] })).sheet).toBe('More')
  await expect(read(workbook, { sheet: 'x' })).rejects.toThrow('the sheets are "Cover", "Data", "More"')
})

test.each([
  ['holds a value', '<c r="XFD1048576"><v>1</v></c>'],
  ['is empty', '<c r="XFD1048576"/>'],
])('a small file whose far cell %s cannot fill the memory', async (_, cell) => {
  const parts = unzipSync(await plain())
  parts[SHEET] = strToU8(
    strFromU8(parts[SHEET]).replace('</sheetData>', `<row r="1048576">${cell}</row></sheetData>`),
  )
  const outcome = await read(zipSync(parts)).then(
    ({ rows }) => `${rows.length} row`,
    (error) => error.message,
  )
  expect(outcome).toMatch(/^1 row$|a workbook can unpack to at most/)
})

test('a workbook that would unpack to a gigabyte is refused unopened', async () => {
  const bytes = Buffer.from(zipSync({ [SHEET]: new Uint8Array(1e6) }, { level: 0 }))
  const UNPACKED_SIZE = 24
  bytes.writeUInt32LE(1e9, bytes.indexOf('PK\x01\x02') + UNPACKED_SIZE)
  await expect(read(bytes)).rejects.toThrow('a workbook can unpack to at most')
})

test('a file that is no workbook, or is cut short, is named as such', async () => {
  await expect(read('a,b\n')).rejects.toThrow('a.xlsx: this is not an xlsx workbook')
  await expect(read((await plain()).subarray(0, 500))).rejects.toThrow('this is not an xlsx workbook')
})

test.each([
  [1, '000', '001'],
  [1000001, '000\\-0000', '100-0001'],
  [45_383, '[$-411]ggge"年"m"月"d"日"', '令和6年4月1日'],
  [43_466, '[$-411]ge\\.m\\.d', 'H31.1.1'],
  [43_586, '[$-ja-JP-x-gannen]ggge"年"m"月"d"日"', '令和元年5月1日'],
  [45_383.5, 'yyyy/m/d h:mm', '2024-04-01T12:00:00'],
  [9.5 / 24, 'h:mm', '9:30'],
  [1.5, '[h]:mm', '36:00'],
  [0.087, '0.0%', '8.7%'],
  [0.08712, '0.0%', '8.712%'],
  [-1200, '#,##0;"▲"#,##0', '▲1,200'],
  [-1200, '#,##0;[Red]#,##0', '-1200'],
  [1.5, '0.00', '1.50'],
  [1.2345, '0.00', '1.2345'],
  [0, '0;-0;"-"', '0'],
])('fault: %d in the format %s is read as %s', async (value, format, expected) => {
  const workbook = await writeWorkbook([['a'], [{ value, format }]]).toBuffer()
  expect((await read(workbook, { header: true })).rows[0].cells).toEqual([expected])
})

test('fault: a merged label is in each of its rows, and a merged title stays a title', async () => {
  const workbook = await writeWorkbook([
    [{ value: 'Title', columnSpan: 3 }, null, null],
    ['label', 'text', 'n'],
    [{ value: 'x', rowSpan: 3 }, 'a', 1],
    [null, 'b', 2],
    [null, 'c', 3],
    ['y', { value: '4', columnSpan: 2 }, null],
  ]).toBuffer()
  const { rows, titleLines } = await read(workbook)
  expect(rows.map(({ cells }) => cells.map(String).join())).toEqual(['x,a,1', 'x,b,2', 'x,c,3', 'y,4,4'])
  expect(titleLines).toEqual([1])
})

test('furigana is no part of a cell', async () => {
  const parts = unzipSync(await plain())
  const path = 'xl/sharedStrings.xml'
  parts[path] = strToU8(strFromU8(parts[path]).replace('</si>', '<rPh sb="0" eb="1"><t>エー</t></rPh></si>'))
  expect((await read(zipSync(parts))).columns).toEqual(['a', 'b'])
})

test('fault: a 16-digit id is written as text, which Excel does not round', async () => {
  const file = scratch().path('out.xlsx')
  await writeTable(file, [{ id: 1_234_567_890_123_456 }])
  expect(strFromU8(unzipSync(readFileSync(file))['xl/sharedStrings.xml'])).toContain('1234567890123456')
})
