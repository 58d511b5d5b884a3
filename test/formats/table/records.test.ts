import { expect, test } from 'vitest'
import { z } from 'zod'
import { readRecords } from '../../../main/formats/table/records'
import { scratch } from '../../support/vitest'

const schema = z.object({
  text: z.string(),
  label: z.string().optional(),
  start: z.number().int().optional(),
  verdict: z.enum(['yes', 'no']).default('no'),
})
const read = (name, content, options?) => readRecords(scratch().write(name, content), schema, options)
const valuesOf = ({ records }) => records.map((record) => record.value)

test('fault: labels 1, 001, NA and blank are three labels and a missing one', async () => {
  const values = valuesOf(await read('a.csv', 'text,label\na,1\nb,001\nc,NA\nd,\n'))
  expect(values.map((value) => value.label)).toEqual(['1', '001', 'NA', undefined])
})

test('fault: a lone surrogate is named, and the good rows are kept', async () => {
  const result = await read('a.jsonl', '{"text":"a"}\n{"text":"\\ud83d"}\n{"text":"😀"}\n')
  expect(valuesOf(result).map((value) => value.text)).toEqual(['a', '😀'])
  expect(result.rejected).toMatchObject([
    { line: 2, cause: { en: expect.stringContaining('lone surrogate') } },
  ])
})

test('CSV and JSON give the same values, and keep their originals', async () => {
  const csv = await read('a.csv', 'Notes\n\n Text ;LABEL;start;verdict;more\n a ; 1 ;２;YES;x\n')
  const json = await read('a.jsonl', '{"Text":" a ","label":1,"start":"2","verdict":"yes","more":[1]}\n')
  expect(valuesOf(csv)).toEqual([{ text: ' a ', label: '1', start: 2, verdict: 'yes' }])
  expect(valuesOf(json)).toEqual(valuesOf(csv))
  expect(csv.records[0]).toMatchObject({ line: 4, original: { Text: ' a ', more: 'x' } })
  expect(json.records[0].original).toMatchObject({ label: 1, more: [1] })
})

test('a key is found whatever its case on each JSON line', async () => {
  const values = valuesOf(await read('a.jsonl', '{"text":"a"}\n{"Text":"b"}\n'))
  expect(values.map((value) => value.text)).toEqual(['a', 'b'])
})

test('bad values are rejected with their line and cause', async () => {
  const { rejected } = await read('a.csv', 'text,verdict\na,maybe\n,yes\nb\n')
  expect(rejected.map(({ line, cause }) => `${line} ${cause.en}`)).toEqual([
    '2 verdict cannot be "maybe" (use one of yes, no)',
    '3 it has no text',
    '4 it has 1 cell, but the table has 2 columns',
  ])
})

test('columns are mapped by name or number, or taken in order', async () => {
  const mapped = await read('a.csv', 'kind,body\nx,a\n', { mapping: { text: 'Body', label: '1' } })
  expect(valuesOf(mapped)).toMatchObject([{ text: 'a', label: 'x' }])
  expect(valuesOf(await read('a.tsv', 'a\tx\n', { header: false }))).toMatchObject([
    { text: 'a', label: 'x' },
  ])
})

test('a missing column is named beside those that are there', async () => {
  await expect(read('a.csv', 'body,label\na,b\n')).rejects.toThrow(
    'a.csv: there is no column "text"; the columns are "body", "label"',
  )
})

test('fault: ○ and ×, and their kin, are yes and no', async () => {
  const file = scratch().write(
    'a.csv',
    `ok\n${['○', '×', '◯', '✕', 'TRUE', '0.0', 'はい', 'Ｎｏ', '△'].join('\n')}`,
  )
  const read = await readRecords(file, z.object({ ok: z.boolean() }))
  expect(valuesOf(read).map(({ ok }) => Number(ok))).toEqual([1, 0, 1, 0, 1, 0, 1, 0])
  expect(read.rejected).toMatchObject([{ line: 10 }])
})
