import fc from 'fast-check'
import { expect, test } from 'vitest'
import { range } from '../../../main/engine/collections'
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
  const files = fc.constantFrom('a.csv', 'a.tsv', 'a.jsonl', 'a.xlsx', 'a.parquet')
  await fc.assert(
    fc.asyncProperty(fc.array(instance, { minLength: 1, maxLength: 4 }), files, async (rows, name) => {
      await writeTable(folder.path(name), rows)
      expect((await readInstances(folder.path(name))).instances).toEqual(rows)
    }),
    { seed: 1, numRuns: 60 },
  )
})

const labelsIn = async (content, options = {}) =>
  (await read('a.csv', content, options)).instances.map(({ label }) => label)

test.each([
  ['0 1 0.0 1.0', '0 1 0 1'],
  ['ｅａｓｔ east West', 'east east West'],
  ['可（仮） 可(仮) ①', '可（仮） 可（仮） ①'],
  ['1.0 1.5 1', '1.0 1.5 1.0'],
])('fault: the labels %s are read as %s', async (written, expected) => {
  const rows = written.split(' ').map((label) => `a,${label}\n`)
  expect(await labelsIn(`text,label\n${rows.join('')}`)).toEqual(expected.split(' '))
})

test('fault: a column called labels holds the labels, also as lists of one', async () => {
  expect(await labelsIn('text,labels\na,x\nb,y\n')).toEqual(['x', 'y'])
  const rows = [['x'], [], ['x', 'y']].map((labels) => ({ text: 'a', labels }))
  const { instances, rejected } = await read('a.jsonl', toJsonLines(rows))
  expect(instances.map(({ label }) => label)).toEqual(['x', undefined])
  expect(rejected).toMatchObject([{ line: 3 }])
})

const sentences = (count) => range(count).map((index) => `${index} 番目の文をここに書いています。`)

test('fault: with columns by number, a first row whose label is unique is a row, and a header is not', async () => {
  const rows = sentences(30)
    .map((text, index) => `${text},${index === 0 ? 'rare' : index % 2 ? 'a' : 'b'}\n`)
    .join('')
  const mapping = { text: '1', label: '2' }
  expect(await labelsIn(rows, { mapping })).toHaveLength(30)
  expect(await labelsIn(`発言,区分\n${rows}`, { mapping })).toHaveLength(30)
})

test('another column of text, and one that may be the label, are named with their options', async () => {
  const rows = sentences(6).map((text, index) => `${text},${text},${'ab'[index % 2]}\n`)
  const { passedOver } = await read('a.csv', `text,回答,区分\n${rows.join('')}`)
  expect(passedOver).toMatchObject([
    { option: '--text-column', cause: { en: expect.stringContaining('"回答"') } },
    { option: '--label-column', cause: { en: expect.stringContaining('"区分"') } },
  ])
})

test("fault: a word's 201st label is refused on its line", async () => {
  const rows = (wordOf) =>
    `text,label,word\n${range(201)
      .map((index) => `a,c${index},${wordOf(index)}\n`)
      .join('')}`
  await expect(
    read(
      'a.csv',
      rows(() => 'w'),
    ),
  ).rejects.toThrow('a.csv:202: one problem has 201 different labels')
  expect(await labelsIn(rows((index) => index % 2))).toHaveLength(201)
})
