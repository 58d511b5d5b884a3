import { existsSync, readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { mekiki, mekikiJson } from '../support/cli'
import { toJsonLines } from '../support/scratch'
import { scratch } from '../support/vitest'

const item = { n: '調査', c: 'を', v: '行う', form: 'する' }
const add = (project: string, rows: object[], annotator = 'A') =>
  mekikiJson(['judgments', 'add', project, '-', '--annotator', annotator], toJsonLines(rows))[0].added
const list = (project: string, ...options: string[]) => mekikiJson(['judgments', 'list', project, ...options])

test('another spelling of the verb is the same item', () => {
  const project = scratch().path('p.mekiki')
  expect(add(project, [{ ...item, verdict: 'yes' }])).toBe(1)
  expect(add(project, [{ ...item, v: 'おこなう', verdict: 'no' }])).toBe(1)
  expect(list(project)).toEqual([{ ...item, verdict: 'no', annotator: 'A' }])
})

test('fault: importing one file twice adds nothing, even if it changes its mind', () => {
  const project = scratch().path('p.mekiki')
  const rows = ['yes', 'no'].map((verdict) => ({ ...item, verdict }))
  expect([add(project, rows), add(project, rows)]).toEqual([2, 0])
})

test('fault: three people judge one item, and all three are exported', () => {
  const folder = scratch()
  const project = folder.path('p.mekiki')
  for (const annotator of ['A', 'B', 'C']) add(project, [{ ...item, verdict: 'yes' }], annotator)
  mekikiJson(['judgments', 'export', project, folder.path('out.jsonl')])
  const lines = readFileSync(folder.path('out.jsonl'), 'utf8').trim().split('\n')
  expect(lines.map((line) => JSON.parse(line).annotator)).toEqual(['A', 'B', 'C'])
})

test('one faulty row is named, and nothing is added', () => {
  const folder = scratch()
  const file = folder.write(
    'in.jsonl',
    toJsonLines([
      { ...item, verdict: 'yes' },
      { ...item, verdict: 'maybe' },
    ]),
  )
  const { status, stderr } = mekiki(['judgments', 'add', folder.path('p.mekiki'), file, '--annotator', 'A'])
  expect([status, stderr]).toEqual([1, expect.stringContaining('in.jsonl:2: verdict cannot be "maybe"')])
  expect(existsSync(folder.path('p.mekiki'))).toBe(false)
})

test.each(['csv', 'xlsx', 'jsonl'])('fault: 同義, 𠮷 and =1+1 come back unchanged from %s', (format) => {
  const folder = scratch()
  const [first, second, file] = ['1.mekiki', '2.mekiki', `out.${format}`].map(folder.path)
  const rows = [
    { ...item, verdict: 'yes', comment: '同義 𠮷' },
    { ...item, form: 'させる', verdict: 'no', comment: '=1+1' },
    { n: '仕事', c: 'を', v: '与える', verdict: 'no-form' },
  ]
  add(first, rows, '@A')
  mekikiJson(['judgments', 'export', first, file])
  expect(mekikiJson(['judgments', 'add', second, file])).toMatchObject([{ added: 3 }])
  expect([...list(second), ...list(second, '--kind', 'candidate')]).toEqual(
    rows.map((row) => ({ ...row, annotator: '@A' })),
  )
})

test('evaluate scores what the engine said before it saw the file', () => {
  const project = scratch().path('p.mekiki')
  add(project, [
    { ...item, verdict: 'no' },
    { ...item, form: 'させる', verdict: 'yes' },
    { ...item, form: 'される', verdict: 'unsure' },
  ])
  expect(mekikiJson(['evaluate', project])[0]).toMatchObject({
    tp: 0,
    fp: 1,
    fn: 1,
    tn: 0,
    accuracy: 0,
    intervals: null,
  })
})
