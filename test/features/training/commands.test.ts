import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { mekiki, mekikiJson } from '../../support/cli'
import { toJsonLines } from '../../support/scratch'
import { topicRows, unlabelled } from '../../support/topics'
import { scratch } from '../../support/vitest'

const ROWS = [
  { id: 1, text: '𠮷田が来た', label: 0, note: { by: 'x' } },
  { id: 2, text: '=1+1', label: 1, weight: 7 },
  { id: 3, text: '同義', label: 1 },
]

function projectWith(rows) {
  const folder = scratch()
  const project = folder.path('a.mekiki')
  const run = (command, ...rest) => mekikiJson(['instances', command, project, ...rest])
  const file = (lines) => folder.write('in.jsonl', toJsonLines(lines))
  run('add', file(rows))
  return { folder, project, run, file }
}

test('exports each row as it was added, with its label, weight, decision and reason', () => {
  const { run, file } = projectWith(ROWS)
  const marks = [
    { id: 1, decision: 'relabel', label: 1 },
    { id: '2', decision: 'misleading', reason: 'not a sentence' },
  ]
  expect(run('mark', file(marks), '--annotator', 'A')).toMatchObject([{ added: 2 }])
  expect(run('mark', file(marks), '--annotator', 'A')).toMatchObject([{ added: 0 }])
  expect(run('add', file(ROWS))).toMatchObject([{ added: 0 }])
  expect(run('export')).toEqual([
    { ...ROWS[0], label: 1, original_label: 0, weight: 1, decision: 'relabel', reason: null },
    { ...ROWS[1], weight: 0, original_weight: 7, decision: 'misleading', reason: 'not a sentence' },
    { ...ROWS[2], weight: 1, decision: null, reason: null },
  ])
  expect(run('export', '--training').map(({ id }) => id)).toEqual([1, 3])
})

test('fault: an export is no formula in a spreadsheet, and can be marked there and read back', () => {
  const { folder, run } = projectWith(ROWS)
  run('export', '--output', folder.path('out.csv'))
  const csv = readFileSync(folder.path('out.csv'), 'utf8')
  expect(csv).toMatch(/^\ufeffid,text,label,note,weight,decision,reason/)
  expect(csv).not.toMatch(/,"?=/)
  expect(run('add', folder.path('out.csv'))).toMatchObject([{ added: 0, differing: 0 }])
  const marked = folder.write('marked.csv', csv.replace('同義,1,,1,', '同義,1,,1,Downweight'))
  expect(run('mark', marked, '--annotator', 'A')).toMatchObject([{ added: 1 }])
  expect(run('export').map(({ weight }) => weight)).toEqual([1, 1, 0.1])
})

test.each([
  [{ id: 9, decision: 'keep' }, 'in.jsonl:2: no item has the id "9"'],
  [{ id: 2, decision: 'relabel' }, 'in.jsonl:2: it has no label'],
  [{ id: 2, decision: 'drop' }, 'in.jsonl:2: decision cannot be "drop"'],
])('a bad mark %j saves none of the file', (bad, message) => {
  const { project, run, file } = projectWith(ROWS)
  const { status, stderr } = mekiki([
    'instances',
    'mark',
    project,
    file([{ id: 1, decision: 'misleading' }, bad]),
  ])
  expect(status).not.toBe(0)
  expect(stderr).toContain(message)
  expect(run('export')[0].decision).toBeNull()
})

test('an id that two files share must be told apart', () => {
  const { project, run, file } = projectWith(ROWS)
  run('add', file([{ id: 1, text: '別の文', label: 0 }]), '--domain', 'other')
  const mark = { id: 1, decision: 'misleading' }
  expect(mekiki(['instances', 'mark', project, file([mark])]).stderr).toContain('2 instances have the id "1"')
  run('mark', file([{ ...mark, domain: 'other' }]))
  expect(run('export').map(({ weight }) => weight)).toEqual([1, 1, 1, 0])
})

test('fault: a row with half a surrogate pair is named, and the rest is added', () => {
  const project = scratch().path('a.mekiki')
  const { stdout, stderr } = mekiki(
    ['instances', 'add', project, '-', '--json'],
    '{"text":"雨"}\n{"text":"\\ud83d"}\n',
  )
  expect(JSON.parse(stdout)).toMatchObject({ added: 1, rejected: 1 })
  expect(stderr).toContain('stdin:2')
  expect(mekikiJson(['instances', 'export', project])).toHaveLength(1)
})

test('does the whole job: thesaurus, test set, analysis, decisions, labels, scores and predictions', () => {
  const target = topicRows({ count: 45, domain: 'news', seed: 1 })
  const source = topicRows({ count: 120, domain: 'chat', wrong: 0.1 })
  const { folder, project, run, file } = projectWith([...source, ...unlabelled(target)])
  expect(run('thesaurus', folder.write('codes.tsv', '料理\t1.9901\n'))).toEqual([{ words: 1 }])
  expect(run('domains')).toEqual([{ source: null, target: 'news' }])
  expect(run('lock', '--size', '15')).toEqual([{ locked: 15 }])
  expect(run('evaluate')).toEqual([{ verdict: 'unknown' }])
  expect(mekiki(['instances', 'list', project, '--reason', 'mislabelled']).stderr).toContain('analyse')

  const [{ mislabelled }] = run('analyse')
  expect(mislabelled).toBeGreaterThan(0)
  expect(run('decide', 'misleading', '--reason', 'mislabelled')).toMatchObject([{ added: mislabelled }])
  expect(run('label', file(target))).toMatchObject([{ added: 45 }])
  expect(run('evaluate')).toMatchObject([{ scored: 15, taught: 30, decisions: mislabelled }])
  expect(run('compare')[0].methods['Base-S'].pairs).toHaveLength(2)
  const predictions = run('export', '--predictions')
  expect(predictions.map(({ predicted }) => predicted)).toEqual(target.map(({ truth }) => truth))
  expect(run('undo')).toEqual([{ undone: 45 }])
  expect(run('runs')).toMatchObject([{ isStale: true }])
})
