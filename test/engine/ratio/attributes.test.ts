import fc from 'fast-check'
import { expect, test } from 'vitest'
import { range } from '../../../main/engine/collections'
import { describeColumns } from '../../../main/engine/ratio/attributes'
import { binOf, evenEdges } from '../../../main/engine/ratio/bins'
import { findClass, labelsOf } from '../../../main/engine/ratio/labels'
import { tableOf } from './tables'

const describeRows = (rows, options = {}, labels = Int8Array.from(rows, (_, row) => row % 2)) =>
  describeColumns(tableOf(rows).columns, labels, options)

test('ids and constants are left out, and measurements that never repeat are not', () => {
  const rows = range(40).map((row) => ({
    serial: row + 1,
    name: `n${row}`,
    userId: row * 977,
    same: 'x',
    price: row * 977,
    size: row / 7,
  }))
  const { attributes, skipped } = describeRows(rows)
  expect(attributes.map(({ column }) => column)).toEqual(['price', 'size'])
  expect(skipped.map(({ reason }) => reason)).toEqual(['id', 'id', 'id', 'constant'])
  expect(
    describeRows(rows, { include: ['serial'], exclude: ['size'] }).attributes.map(({ column }) => column),
  ).toEqual(['serial', 'price'])
})

test('bins come from the training rows alone', () => {
  const rows = range(80).map((row) => ({ x: row + 0.5 }))
  const labels = Int8Array.from(rows, (_, row) => (row < 40 ? row % 2 : -1))
  expect(describeRows(rows, { bins: 4 }, labels).attributes[0].edges).toEqual([10.5, 20.5, 30.5])
})

test('decimal commas and thousands points give the same bins, however many numbers there are', () => {
  const numbers = range(9000).map((row) => row / 2)
  const edgesOf = (write) =>
    describeRows(
      numbers.map((x) => ({ x: write(x) })),
      { bins: 8 },
    ).attributes[0].edges
  expect(edgesOf((x) => x.toLocaleString('de'))).toEqual(edgesOf(String))
  expect(edgesOf((x) => x.toLocaleString('en'))).toEqual(edgesOf(String))
})

test('a very common value has a bin of its own', () => {
  expect(evenEdges(Float64Array.from([...range(90).fill(0), 1, 2, 3, 4, 5, 6]), 4)).toEqual([1, 3, 5])
})

test('a bin is the count of edges up to the value', () => {
  const agrees = fc.property(fc.uniqueArray(fc.nat(50)), fc.nat(50), (edges, value) => {
    expect(
      binOf(
        edges.toSorted((a, b) => a - b),
        value,
      ),
    ).toBe(edges.filter((edge) => edge <= value).length)
  })
  fc.assert(agrees, { seed: 1 })
})

test('fault: labels 1, 001, NA and blank are three classes and a missing one', () => {
  const [column] = tableOf(['1', '001', 'NA', '', ' 1.0'].map((y) => ({ y }))).columns
  expect([...labelsOf(column, findClass(column, '1'))]).toEqual([1, 0, 0, -1, 1])
  expect(findClass(column, 'na')).toBe('NA')
  expect(() => findClass(column, 'yes')).toThrow(
    'no row has "yes" in the column "y"; it has "1", "001", "NA"',
  )
})

test('fault: east and ｅａｓｔ are one value, and 3LDK and 1K are no numbers', () => {
  const rows = range(60).map((row) => ({
    side: ['east', 'ｅａｓｔ', 'west'][row % 3],
    plan: `${1 + (row % 8)}${['K', 'DK', 'LDK'][row % 3]}`,
  }))
  expect(describeRows(rows).attributes).toMatchObject([{ values: ['east', 'west'] }, { kind: 'category' }])
})
