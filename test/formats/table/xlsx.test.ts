import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate'
import { expect, test } from 'vitest'
import writeWorkbook from 'write-excel-file/node'
import { readTable } from '../../../main/formats/table/read-table'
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
    rows: [
      { line: 4, cells: ['001', '0.1', '2024-04-01'] },
      { line: 5, cells: ['002', '2', ''] },
    ],
  })
  expect((await read(workbook, { sheet: 'more' })).columns).toEqual(['x'])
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
