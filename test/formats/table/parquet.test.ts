import { gzipSync } from 'node:zlib'
import { parquetWriteBuffer } from 'hyparquet-writer'
import { expect, test } from 'vitest'
import { readTable } from '../../../main/formats/table/read-table'
import { writeTable } from '../../../main/formats/table/write-table'
import { scratch } from '../../support/vitest'

const cellsIn = async (name, options) => {
  const { rows } = await readTable(scratch().write(name, Buffer.from(parquetWriteBuffer(options))))
  return rows.map(({ cells }) => cells)
}

test("fault: a Hugging Face ClassLabel is read by its names, whatever the file's name and compression", async () => {
  const features = { label: { _type: 'ClassLabel', names: ['neg', 'pos'] } }
  const cells = await cellsIn('train.parquet.gzip', {
    columnData: [{ name: 'label', type: 'INT64', data: [1n, 0n, -1n] }],
    kvMetadata: [{ key: 'huggingface', value: JSON.stringify({ info: { features } }) }],
    codec: 'GZIP',
    compressors: { GZIP: gzipSync },
    rowGroupSize: 2,
  })
  expect(cells).toEqual([['pos'], ['neg'], [null]])
})

test('long integers keep their digits, floats their short form, and NaN is missing', async () => {
  const columnData = [
    { name: 'id', type: 'INT64', data: [1_234_567_890_123_456_789n, 2n] },
    { name: 'x', type: 'FLOAT', data: [0.1, NaN] },
    { name: 'day', type: 'TIMESTAMP', data: [new Date('2024-04-01'), null] },
  ]
  expect(await cellsIn('a.parquet', { columnData })).toEqual([
    ['1234567890123456789', 0.1, '2024-04-01'],
    [2, null, null],
  ])
})

test('a column of one type is written as that type, and any other as text', async () => {
  const file = scratch().path('out.parquet')
  await writeTable(file, [
    { whole: 1, real: 1, flag: true, mixed: 1 },
    { whole: null, real: 0.5, flag: false, mixed: ['a'] },
  ])
  expect((await readTable(file)).rows.map(({ cells }) => cells)).toEqual([
    [1, 1, true, '1'],
    [null, 0.5, false, '["a"]'],
  ])
})

test('a file that is no Parquet is named as such', async () => {
  await expect(readTable(scratch().write('a.parquet', 'a,b\n1,2\n'))).rejects.toThrow(
    'a.parquet: this Parquet file is damaged',
  )
})
