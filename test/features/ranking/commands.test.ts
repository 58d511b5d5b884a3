import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import writeWorkbook from 'write-excel-file/node'
import { mekiki, mekikiJson } from '../../support/cli'
import { generatedTable } from '../../support/generated-table'
import { hasSharedData, sharedFile } from '../../support/shared-data'
import { scratch } from '../../support/vitest'

const CLASS = ['--label', 'class', '--positive', 'yes']
const TRAINING = generatedTable({ rows: 300, columns: 4 })
const SCORED = generatedTable({ rows: 5, columns: 4, seed: 1 })

const withoutHeader = (text) => text.slice(text.indexOf('\n') + 1)
const eachRow = (text, change) => text.replace(/.+/g, (line) => change(line.split(',')).join())

function scores(training, scored, options = CLASS) {
  return mekikiJson(['ratio', scratch().write('train.csv', training), ...options, '--score', '-'], scored)
}

test('the scored table may lack the class or a header, or have its columns in another order and case', () => {
  const expected = scores(TRAINING, SCORED)
  expect(expected.map(({ row }) => row)).toEqual([1, 2, 3, 4, 5])
  const unlabelled = eachRow(SCORED, (cells) => cells.slice(0, -1))
  expect(scores(TRAINING, eachRow(unlabelled, (cells) => cells.toReversed()).replace('a1', ' A1'))).toEqual(
    expected,
  )
  expect(
    scores(withoutHeader(TRAINING), withoutHeader(unlabelled), ['--label', '5', '--positive', 'yes']),
  ).toEqual(expected)
})

test('a rejected row is listed and keeps its place', () => {
  const file = scratch().write('train.csv', TRAINING)
  const { stdout, stderr } = mekiki(
    ['ratio', file, ...CLASS, '--score', '-', '--json'],
    SCORED.replace('\n', '\nv1,v2\n'),
  )
  expect(stderr).toContain('stdin:2: row left out: it has 2 cells')
  expect(stdout).toMatch(/^\{"row":1,"log_ratio":null\}\n\{"row":2,"log_ratio":-?\d/)
})

test('a word among numbers and a row with no class are pointed out', () => {
  const table = `${generatedTable({ rows: 50, columns: 2, numeric: true })}Total,9,\n`
  const { stderr } = mekiki(['ratio', '-', ...CLASS], table)
  expect(stderr).toContain('stdin:52: rows with no class are not learned from')
  expect(stderr).toContain('stdin:52: "Total" in the column "a1" is not a number')
})

test('a saved model scores as it did, and a damaged one is refused', () => {
  const folder = scratch()
  const model = folder.path('model.json')
  const expected = scores(TRAINING, SCORED, [...CLASS, '--save-model', model])
  expect(mekikiJson(['ratio', '-', '--model', model], SCORED)).toEqual(expected)
  const damaged = folder.write(
    'damaged.json',
    readFileSync(model, 'utf8').replace('"positive":[0,', '"positive":['),
  )
  expect(mekiki(['ratio', '-', '--model', damaged], SCORED).stderr).toContain(
    'damaged.json: this is not a ranking model',
  )
})

test('a large table read on another thread scores as it does from a pipe', { timeout: 120_000 }, () => {
  const folder = scratch()
  const large = generatedTable({ rows: 130_000, columns: 4, numeric: true })
  const training = folder.write('train.csv', generatedTable({ rows: 300, columns: 4, numeric: true }))
  const printed = (scored, input?) =>
    mekiki(['ratio', training, ...CLASS, '--json', '--score', scored], input).stdout
  const fromFile = printed(folder.write('large.csv', large))
  expect(fromFile.split('\n')).toHaveLength(130_001)
  expect(fromFile === printed('-', large)).toBe(true)
})

test('the export holds the rows as written, best first', () => {
  const output = scratch().path('out.jsonl')
  mekiki(
    ['ratio', '-', ...CLASS, '--output', output],
    'rank,class\n01,yes\n01,yes\n01,yes\n1.50,no\n1.50,no\n1.50,no\n',
  )
  const rows = readFileSync(output, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
  expect(rows.map((row) => `${row['rank (3)']} ${row.rank}`)).toEqual([
    '1 01',
    '2 01',
    '3 01',
    '4 1.50',
    '5 1.50',
    '6 1.50',
  ])
})

test.each([
  ['fault: a single class', 'a,class\nx,yes\ny,yes\n', 'stdin: this needs at least 2 labelled rows both in'],
  [
    'fault: a class with no instance',
    'a,class\nx,no\ny,no\n',
    'stdin: no row has "yes" in the column "class"',
  ],
  ['a missing column', 'a,b\nx,1\ny,2\n', 'stdin: there is no column "class"; the columns are "a", "b"'],
  ['an empty file', '', 'stdin: the table has no rows'],
])('%s gets a plain explanation', (_, table, message) => {
  expect(mekiki(['ratio', '-', ...CLASS], table)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(message),
  })
})

test('fault: a class with one instance still ranks another table', () => {
  const [first, second] = scores('a,class\nx,yes\ny,no\ny,no\n', 'a\nx\ny\n')
  expect(first.log_ratio).toBeGreaterThan(second.log_ratio)
})

test('the study prints the fields of its contract', () => {
  const rows = mekikiJson(['ratio-study', '--repeats', '1'])
  expect(rows[0]).toMatchObject({
    experiment: 1,
    bins: 100,
    balance: '1:1',
    sigma: null,
    estimator: 'baseline',
    lambda: 0,
  })
  expect(rows.at(-1)).toMatchObject({
    experiment: 3,
    bins: 1000,
    balance: '1:9',
    sigma: 3,
    estimator: 'both',
    lambda: 0.01,
  })
})

test.skipIf(!hasSharedData)('the default beats naive Bayes on a real table', () => {
  const options = ['--label', '7', '--positive', 'good', '--show', 'evaluation']
  const [auto, baseline] = mekikiJson(['ratio', sharedFile('tables/car.data'), ...options])
  expect(auto.auc).toBeGreaterThan(baseline.auc + 0.005)
})

test('fault: after a table with no header, the header of the scored one is not ranked', () => {
  const byNumber = ['--label', '5', '--positive', 'yes']
  const expected = scores(withoutHeader(TRAINING), withoutHeader(SCORED), byNumber)
  expect(scores(withoutHeader(TRAINING), SCORED, byNumber)).toEqual(expected)
  const twoRows = SCORED.split('\n').slice(0, 3).join('\n').replace('class', 'y')
  expect(scores(withoutHeader(TRAINING), twoRows, byNumber)).toEqual(expected.slice(0, 2))
})

test('fault: a second sheet is named, and can be the table that is scored', async () => {
  const data = (text) =>
    text
      .trim()
      .split('\n')
      .map((line) => line.split(','))
  const sheets = [
    { sheet: 'Old', data: data(TRAINING) },
    { sheet: 'New', data: data(SCORED) },
  ]
  const file = scratch().write('book.xlsx', await writeWorkbook(sheets).toBuffer())
  expect(mekiki(['ratio', file, ...CLASS]).stderr).toMatch(
    /only the sheet "Old" is read, and not "New".*\(--sheet\)/,
  )
  expect(mekikiJson(['ratio', file, ...CLASS, '--score-sheet', 'New'])).toEqual(scores(TRAINING, SCORED))
})
