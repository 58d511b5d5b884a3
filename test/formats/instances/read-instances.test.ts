import fc from 'fast-check'
import { expect, test } from 'vitest'
import { readInstances } from '../../../main/formats/instances/read-instances'
import { writeTable } from '../../../main/formats/table/write-table'
import { toJsonLines } from '../../support/scratch'
import { scratch } from '../../support/vitest'

const read = (name, content, options = {}) => readInstances(scratch().write(name, content), options)

test('maps columns by name or number, and numbers the rows that have no id', async () => {
  const mapping = { text: '本文', label: '2' }
  const { instances } = await read('a.csv', '本文,分類\n 雨だ ,天気\n晴れ,\n', { mapping })
  expect(instances).toEqual([
    { id: '1', text: ' 雨だ ', label: '天気' },
    { id: '2', text: '晴れ' },
  ])
})

test('fault: 1, 001, NA and blank are three labels and a missing one', async () => {
  const { instances } = await read('a.csv', 'text,label\na,1\nb,001\nc,NA\nd,\n')
  expect(instances.map(({ label }) => label)).toEqual(['1', '001', 'NA', undefined])
})

test('a label is one class however its kana are composed', async () => {
  const { instances } = await read('a.jsonl', toJsonLines([{ text: 'a', label: 'ガ'.normalize('NFD') }]))
  expect(instances[0].label).toBe('ガ')
})

test('rejects a span that is half given, empty or past the last code point', async () => {
  const spans = [
    { start: 1, end: 2 },
    { start: 1 },
    { start: 1, end: 1 },
    { start: 2, end: 3 },
    { start: -1, end: 1 },
  ]
  const { instances, rejected } = await read(
    'a.jsonl',
    toJsonLines(spans.map((span) => ({ text: '𠮷田', ...span }))),
  )
  expect(instances).toHaveLength(1)
  expect(rejected.map(({ line }) => line)).toEqual([2, 3, 4, 5])
  expect(rejected[2].cause.en).toContain('a text of 2 characters')
})

test('rejects a row without a field that is required', async () => {
  const { rejected } = await read('a.csv', 'text,label\na,x\nb,\n', { require: ['label'] })
  expect(rejected).toMatchObject([{ line: 3, cause: { en: 'it has no label' } }])
})

test('any text and span comes back unchanged from every format', async () => {
  const folder = scratch()
  const character = fc.constantFrom(...Array.from('a 1,;"\t\n=影𠮷😀ｶ'))
  const instance = fc.array(character, { maxLength: 12 }).map((middle) => ({
    id: 'x',
    text: `語${middle.join('')}。`,
    start: 1,
    end: middle.length + 2,
  }))
  const files = fc.constantFrom('a.csv', 'a.tsv', 'a.jsonl', 'a.xlsx')
  await fc.assert(
    fc.asyncProperty(fc.array(instance, { minLength: 1, maxLength: 4 }), files, async (rows, name) => {
      await writeTable(folder.path(name), rows)
      expect((await readInstances(folder.path(name))).instances).toEqual(rows)
    }),
    { seed: 1, numRuns: 60 },
  )
})
