// The command line and the API are two faces of one operation.

import { existsSync, linkSync, readFileSync, symlinkSync } from 'node:fs'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { operationsIn } from '../../main/core/feature'
import { EVERY_FEATURE } from '../../main/features'
import { mekiki, mekikiJson } from '../support/cli'
import { scratchFolder } from '../support/scratch'
import { serveProject } from '../support/server'

const folder = scratchFolder()
const project = folder.path('p.mekiki')
const corpus = folder.write('corpus.txt', '長雨が日程に影響を与えた。\n'.repeat(3))
const table = folder.write('t.csv', `x,y\n${'a,1\nb,0\n'.repeat(10)}`)
const instances = folder.write('instances.csv', 'id,text,label\n1,雨だ,a\n2,晴れだ,b\n')
let server

beforeAll(async () => {
  mekikiJson(['corpus', 'add', project, corpus])
  mekikiJson(['instances', 'add', project, instances])
  server = await serveProject(project)
})

afterAll(async () => {
  await server.stop()
  folder.remove()
})

async function refusalOf(procedure: string, input: object): Promise<string> {
  try {
    const ticket = await (procedure.startsWith('?')
      ? server.query(procedure.slice(1), input)
      : server.mutate(procedure, input))
    return (await server.outcomeOf(ticket)).error.en
  } catch (error) {
    return error.message
  }
}

const LOST = 'would be lost'
const ranked = { table, label: 'y', positive: '1' }
const ranking = ['ratio', table, '--label', 'y', '--positive', '1', '--project', project]

test.each([
  [
    'size must be at least 1',
    ['instances', 'lock', project, '--size', '0'],
    'training.data.lock',
    { size: 0 },
  ],
  [
    'size must be a whole number',
    ['instances', 'lock', project, '--size', '1.5'],
    'training.data.lock',
    { size: 1.5 },
  ],
  ['seed must be a number', ['learn', project, '--seed', 'x'], 'lightVerbs.similarity.learn', { seed: 'x' }],
  [
    'size must be at most 5,000',
    ['sample', 'draw', project, 'test', '--size', '9000'],
    'lightVerbs.samples.draw',
    { purpose: 'test', size: 9000 },
  ],
  [
    'purpose must be one of training, test',
    ['sample', 'draw', project, 'dev'],
    'lightVerbs.samples.draw',
    { purpose: 'dev' },
  ],
  [
    'overlap must be at most 1',
    ['assign', project, 'A', '--overlap', '2'],
    'team.assignments.write',
    { annotators: ['A'], overlap: 2 },
  ],
  ['annotators cannot be empty', ['assign', project, ' '], 'team.assignments.write', { annotators: [' '] }],
  [
    'min-suspicion must be at most 1',
    ['instances', 'list', project, '--min-suspicion', '10'],
    '?training.review.table',
    { minSuspicion: 10 },
  ],
  [
    'to cannot be empty',
    ['instances', 'decide', project, 'relabel', '--to', ''],
    'training.review.decideAll',
    { verdict: 'relabel', to: '' },
  ],
  ['bins must be a whole number', ['ratio-study', '--bins', '10.5'], 'ranking.study', { bins: [10.5] }],
  [
    'folds cannot be used with hold-out',
    [...ranking, '--folds', '3', '--hold-out', '0.2'],
    'ranking.rank',
    { ...ranked, folds: 3, holdOut: 0.2 },
  ],
  [
    'format is needed',
    ['export', project, folder.path('x')],
    'team.interchange.write',
    { file: folder.path('x') },
  ],
  [LOST, ['prh', project, corpus], 'lightVerbs.rewriting.exportPrh', { path: corpus }],
  [LOST, ['prh', project, project], 'lightVerbs.rewriting.exportPrh', { path: project }],
  [LOST, ['instances', 'export', project, '-o', instances], 'training.data.export', { file: instances }],
  ['a file of this name exists', ['backup', 'make', project, table], 'projects.copy', { path: table }],
])('both refuse alike: %s', async (cause, command, procedure, input) => {
  const message = await refusalOf(procedure, input)
  expect(message).toContain(cause)
  expect(mekiki(command)).toMatchObject({ status: 1, stdout: '', stderr: `mekiki: ${message}\n` })
})

test('no output takes the place of an input, another output or a project, under any name', () => {
  const [link, twin, bare] = ['link.csv', 'twin.csv', 'study'].map(folder.path)
  symlinkSync(table, link)
  linkSync(table, twin)
  mekikiJson(['backup', 'make', project, bare])
  const before = [table, bare].map((path) => readFileSync(path))
  const both = ['--output', folder.path('o.csv'), '--save-model', folder.path('o.csv')]
  for (const outputs of [
    ['--output', table],
    ['--save-model', link],
    ['--output', twin],
    ['--save-model', bare],
    ['--save-model', `${bare}-wal`],
    both,
  ])
    expect(mekiki([...ranking.slice(0, -2), ...outputs]).stderr).toContain(LOST)
  expect([table, bare].every((path, at) => readFileSync(path).equals(before[at]))).toBe(true)
  expect(existsSync(folder.path('o.csv'))).toBe(false)
})

test('an option that takes one value refuses two', () => {
  const { status, stderr } = mekiki(['suspects', instances, '--text-column', 'id', '--text-column', 'text'])
  expect([status, stderr]).toEqual([1, expect.stringContaining('takes one value')])
})

test('a double click runs once', async () => {
  const draw = () => server.mutate('lightVerbs.samples.draw', { purpose: 'training' })
  const [first, second] = await Promise.all([draw(), draw()])
  expect(second).toEqual(first)
  await server.outcomeOf(first)
  expect(mekikiJson(['sample', 'list', project])).toHaveLength(1)

  const create = () => server.mutate('projects.create', { path: folder.path('new.mekiki') })
  await expect(Promise.all([create(), create()])).resolves.toHaveLength(2)
})

test("each module lists its commands' first words, and each group has its help", async () => {
  for (const { operations, commandGroups = {} } of EVERY_FEATURE) {
    for (const { commands, load } of operations) {
      const words = operationsIn((await load()).default).flatMap(({ command }) =>
        command ? [{ ...command, words: command.name.split(' ') }] : [],
      )
      const first = words.flatMap(({ words: [word, below], alias }) =>
        alias && !below ? [word, alias] : word,
      )
      expect(new Set(commands)).toEqual(new Set(first))
      for (const {
        words: [word, below],
      } of words)
        expect(word in commandGroups).toBe(below !== undefined)
    }
  }
})
