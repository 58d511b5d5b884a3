import { readdirSync, readFileSync } from 'node:fs'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { readTable } from '../../../main/formats/table/read-table'
import { writeTable, WRITTEN_FORMATS } from '../../../main/formats/table/write-table'
import { scratch } from '../../support/vitest'

const awkward = fc.constantFrom(...`,;|"'=+-@ \t\r\n1同𠮷<&\0`.match(/./gsu), '\r\n', '_x0041_', '```', ', ')
const text = fc.string({ unit: awkward, maxLength: 6 })

test.each(WRITTEN_FORMATS)('fault: 同義, 𠮷 and =1+1 come back unchanged from %s', async (format) => {
  const file = scratch().path(`out.${format}`)
  const values = ['同義', '𠮷', '=1+1', "'=1+1", "'-ing' is", "-ing' is", "''-ing'", '-5', '001']
  await writeTable(
    file,
    values.map((value) => ({ value, note: 'x' })),
  )
  const table = await readTable(file)
  expect(table.columns).toEqual(['value', 'note'])
  expect(table.rows.map((row) => row.cells[0])).toEqual(values)
})

test('fault: a CSV has the mark that Excel needs, and no cell that it would run', async () => {
  const file = scratch().path('out.csv')
  await writeTable(file, [{ '=a': '=1+1', b: '@SUM(1)', c: -1.5, d: 'x;=1', e: null, f: [1] }])
  expect(readFileSync(file, 'utf8')).toBe(`\ufeff'=a,b,c,d,e,f\r\n'=1+1,'@SUM(1),-1.5,"x;=1",,[1]\r\n`)
})

test.each(WRITTEN_FORMATS)('any text survives %s', async (format) => {
  const file = scratch().path(`out.${format}`)
  const survives = fc.asyncProperty(fc.array(fc.tuple(text, text), { minLength: 1 }), async (pairs) => {
    await writeTable(
      file,
      pairs.map(([a, b]) => ({ id: 'k', a, b })),
    )
    const { rows, rejected } = await readTable(file, { expectedColumns: ['id'] })
    expect(rejected).toEqual([])
    expect(rows.map((row) => row.cells.slice(1))).toEqual(pairs)
  })
  await fc.assert(survives, { seed: 1, numRuns: format === 'xlsx' ? 30 : 150 })
})

test('a failed export leaves the old file and no other', async () => {
  const folder = scratch()
  const file = folder.write('out.csv', 'old')
  function* failing() {
    for (let id = 0; id < 5000; id++) yield { id }
    throw new Error('stop')
  }
  await expect(writeTable(file, failing())).rejects.toThrow('stop')
  expect(readdirSync(folder.root)).toEqual(['out.csv'])
  expect(readFileSync(file, 'utf8')).toBe('old')
})

test('a table with no rows keeps its header', async () => {
  const file = scratch().path('out.tsv')
  expect(await writeTable(file, [], { columns: ['a', 'b'] })).toBe(0)
  expect(await readTable(file)).toMatchObject({ columns: ['a', 'b'], rows: [] })
})

test('a cell too long for Excel is refused, not cut', async () => {
  const long = [{ text: 'あ'.repeat(40_000) }]
  await expect(writeTable(scratch().path('out.xlsx'), long)).rejects.toThrow(
    /out.xlsx:2: Excel holds at most/,
  )
})
