import { existsSync, readFileSync, rmSync } from 'node:fs'
import { expect, test } from 'vitest'
import { recordAnswers } from '../../../main/core/log/record'
import { itemOf } from '../../../main/core/review/kinds'
import { overallAgreement } from '../../../main/features/team/agreement'
import operations from '../../../main/features/team/interchange'
import { addInstances } from '../../../main/features/training/data/add'
import { allInstances } from '../../../main/features/training/data/instances'
import { catalog, run } from '../../support/project'
import { toJsonLines } from '../../support/scratch'
import { answerAll, workspace } from '../../support/team'

const INSTANCES = [
  {
    id: 'a',
    word: '手',
    domain: 'news',
    text: '😀𠮷田の手 <&> "が"\r\n動く ',
    start: 4,
    end: 5,
    label: '001',
  },
  { id: 'b', word: '手', domain: 'chat', text: '次の手を考える', start: 2, end: 3, label: '手段' },
  { id: 'c', word: '手', domain: 'chat', text: '次の手を考える', start: 2, end: 3 },
  { id: 'd', text: 'A whole text', label: 'NA' },
]

const answersOf = (project) =>
  project.all(
    'SELECT i.key, a.annotator, a.verdict, a.value FROM answers a JOIN items i ON i.id = a.item ORDER BY 1, 2',
  )

async function withInstances() {
  const space = workspace()
  const records = INSTANCES.map((value) => ({ value, original: value }))
  const { keys } = await addInstances(space.project, { name: 'x', columns: [], records })
  return { ...space, keys }
}

async function roundTrip({ project, folder, open }, format, name, answers) {
  const [path, other] = [folder.path(name), open()]
  await run(operations.interchange.write, project, { file: path, format, answers })
  const again = () => run(operations.interchange.read, other, { file: path, format })
  expect((await again()).rejected).toEqual([])
  expect(await again()).toMatchObject({ instances: 0, judgments: 0 })
  return other
}

const TOOLS = [
  ['doccano', 'x.zip'],
  ['label-studio', 'x.json'],
  ['prodigy', 'x.jsonl'],
]

test.for([...TOOLS, ['doccano', 'x.jsonl'], ['senseval', 'x.xml']])(
  'instances survive %s as %s',
  async ([format, name]) => {
    const space = await withInstances()
    expect(allInstances(await roundTrip(space, format, name, 'labels'))).toEqual(allInstances(space.project))
  },
)

test.for(TOOLS)("three people's answers on paraphrases survive %s", async ([format, name]) => {
  const space = workspace()
  answerAll(space.project, { A: 'ynu', B: 'yy-', C: 'nnn' })
  expect(answersOf(await roundTrip(space, format, name, 'votes'))).toEqual(answersOf(space.project))
})

test.for(TOOLS)("people's labels on instances survive %s", async ([format, name]) => {
  const space = await withInstances()
  const item = itemOf({ catalog }, { kind: 'label', key: space.keys[0] })
  for (const annotator of ['A', 'B'])
    recordAnswers(space.project, { annotator }, [{ item, verdict: 'label', value: annotator }])
  const other = await roundTrip(space, format, name, 'votes')
  expect(answersOf(other)).toEqual(answersOf(space.project))
  expect(allInstances(other)).toHaveLength(INSTANCES.length)
})

test('a task judged elsewhere comes back to its own instance, not to an equal text, even with a wider span', async () => {
  const { project, folder, keys } = await withInstances()
  const path = folder.path('out.jsonl')
  await run(operations.interchange.write, project, { file: path, format: 'prodigy', answers: 'none' })
  expect(readFileSync(path, 'utf8')).not.toContain('accept')
  const task = JSON.parse(readFileSync(path, 'utf8').split('\n')[2])
  const judged = folder.write(
    'in.jsonl',
    toJsonLines([
      {
        ...task,
        meta: { ...task.meta, start: undefined, end: undefined },
        spans: [{ start: 2, end: 4 }],
        accept: ['001'],
        answer: 'accept',
        _annotator_id: 'A',
      },
    ]),
  )
  expect(await run(operations.interchange.read, project, { file: judged, format: 'prodigy' })).toMatchObject({
    instances: 0,
  })
  expect(answersOf(project)).toEqual([{ key: keys[2], annotator: 'A', verdict: 'label', value: '001' }])
})

test("another tool's own project gives agreement, and its bad rows are named", async () => {
  const { project, folder } = workspace()
  const rows = [
    ['good', 'A', '+'],
    ['good', 'B', '+'],
    ['so-so', 'A', '+'],
    ['so-so', 'B', '-'],
    [' ', 'A', '+'],
  ]
  const path = folder.write(
    'db.jsonl',
    toJsonLines(
      rows.map(([text, _annotator_id, label]) => ({ text, label, _annotator_id, answer: 'accept' })),
    ),
  )
  const result = await run(operations.interchange.read, project, { file: path, format: 'prodigy' })
  expect(result).toMatchObject({ instances: 2, judgments: 4, rejected: [{ line: 5 }] })
  expect(overallAgreement(project, { kind: 'label' })).toMatchObject({ items: 2, observed: 0.5 })
})

test('LIBSVM rows, read back through their maps, are the instances less the misleading', async () => {
  const { project, folder, keys } = await withInstances()
  const decide = (at, verdict, value?) =>
    recordAnswers(project, { annotator: 'A' }, [
      { item: itemOf({ catalog }, { kind: 'instance', key: keys[at] }), verdict, value },
    ])
  decide(0, 'misleading')
  decide(1, 'downweight', '0.25')
  const result = await run(operations.interchange.write, project, {
    file: folder.path('x.libsvm'),
    format: 'libsvm',
    answers: 'labels',
  })
  const lines = (ending) =>
    readFileSync(folder.path(`x.${ending}`), 'utf8')
      .trim()
      .split('\n')
  const mapOf = (what) =>
    Object.fromEntries(lines(`${what}s.jsonl`).map((line) => Object.values(JSON.parse(line))))
  const rows = lines('libsvm').map((line) => line.split(' ').map((cell) => parseInt(cell)))
  expect(result).toMatchObject({ items: 3, leftOut: 1 })
  expect(rows.map(([label]) => mapOf('label')[label])).toEqual(['手段', 'NA'])
  expect(lines('unlabelled.libsvm')).toEqual([expect.stringMatching(/^0 \d+:1/)])
  expect(JSON.parse(lines('unlabelled.rows.jsonl')[0]).id).toBe('c')
  expect(rows[0].slice(1).map((index) => mapOf('feature')[index])).toEqual(
    expect.arrayContaining(['e0=手', 'e2=の', 'e4=を']),
  )
  for (const [, ...indices] of rows) expect(indices).toEqual([...new Set(indices)].sort((a, b) => a - b))
  expect(lines('weights')).toEqual(['0.25', '1'])
})

test("a new export leaves someone else's side file alone, and a repeated one replaces its own", async () => {
  const { project, folder } = await withInstances()
  const input = { file: folder.path('x.libsvm'), format: 'libsvm', answers: 'labels' }
  const side = folder.write('x.labels.jsonl', 'mine')
  await expect(run(operations.interchange.write, project, input)).rejects.toThrow(
    'a file of this name exists',
  )
  expect([readFileSync(side, 'utf8'), existsSync(input.file)]).toEqual(['mine', false])
  rmSync(side)
  const first = await run(operations.interchange.write, project, input)
  expect(await run(operations.interchange.write, project, input)).toEqual(first)
})
