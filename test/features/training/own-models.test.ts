import { readFileSync } from 'node:fs'
import { parquetWriteBuffer } from 'hyparquet-writer'
import { expect, test } from 'vitest'
import { seededRandom, shuffled } from '../../../main/engine/random'
import { allInstances, instanceFiles } from '../../../main/features/training/data/instances'
import dataOperations from '../../../main/features/training/data/operations'
import operations from '../../../main/features/training/own-models/operations'
import { modelNamed, outputsOf, ownPredictions } from '../../../main/features/training/own-models/store'
import { npyOf } from '../../support/npy'
import { CLASSES, instanceOf, modelledRows } from '../../support/own-model'
import { run } from '../../support/project'
import { toJsonLines } from '../../support/scratch'
import { merge, workspace } from '../../support/team'

const [{ ownModels }, { data }] = [operations, dataOperations]

const ROWS = modelledRows(150)

async function withRows(rows = ROWS) {
  const space = workspace()
  const { project, folder } = space
  const addInstances = (name, own) => run(data.add, project, { file: folder.write(name, toJsonLines(own)) })
  await addInstances('train.jsonl', rows.map(instanceOf))
  const add = (name, content, options = {}, into = project) =>
    run(ownModels.add, into, { file: folder.write(name, content), name: 'm', ...options })
  return { ...space, add, addInstances }
}

const stored = (project, name = 'm') => {
  const outputs = outputsOf(project, modelNamed(project, name))
  return allInstances(project).map(({ key }) => outputs.get(key))
}

const lines = (header: string, cellsOf, rows = ROWS, separator = ',') =>
  [header, ...rows.map((row, at) => cellsOf(row, at).join(separator))].filter(Boolean).join('\r\n')

const CHANCES = ROWS.map(({ chances }) => chances)
const MIXED = shuffled(ROWS, seededRandom(1))
const PARQUET = parquetWriteBuffer({
  columnData: [{ name: 'probs', data: CHANCES }],
  schema: [
    { name: 'root', num_children: 1 },
    { name: 'probs', repetition_type: 'OPTIONAL', converted_type: 'LIST', num_children: 1 },
    { name: 'list', repetition_type: 'REPEATED', num_children: 1 },
    { name: 'element', repetition_type: 'OPTIONAL', type: 'FLOAT' },
  ],
})

test.each([
  [
    'named columns by id',
    'p.csv',
    lines('\ufeffID,P_c,P_b,P_a', (r) => [r.id, ...r.chances.toReversed()], MIXED),
  ],
  ['columns that are the labels', 'p.csv', lines('id,a,b,c', (r) => [r.id, ...r.chances], MIXED)],
  ['numbered columns', 'p.csv', lines('id,prob_0,prob_1,prob_2', (r) => [r.id, ...r.chances])],
  ['a list that NumPy printed', 'p.csv', lines('id,probs', (r) => [r.id, `[${r.chances.join(' ')}]`])],
  ['numpy.savetxt', 'p.txt', lines('', (r) => r.chances.map((p) => p.toExponential(18)), ROWS, ' ')],
  ['a bare data frame', 'p.csv', lines(',0,1,2', (r, at) => [at, ...r.chances])],
  [
    'objects',
    'p.jsonl',
    toJsonLines(MIXED.map(({ id, chances: [a, b, c] }) => ({ id, probabilities: { c, a, b } }))),
  ],
  ['a Parquet list column', 'p.parquet', new Uint8Array(PARQUET)],
  ['.npy', 'p.npy', npyOf(CHANCES)],
  [
    '.npy in a given order',
    'p.npy',
    npyOf(CHANCES.map((row) => row.toReversed())),
    { labels: ['c', 'b', 'a'] },
  ],
  ['logits', 'p.npy', npyOf(CHANCES.map((row) => row.map((p) => Math.log(p) + 3))), { logits: true }],
])('probabilities are read from %s', async (_, name, content, options = {}) => {
  const { project, add } = await withRows()
  expect(await add(name, content, options)).toMatchObject({
    probabilities: 150,
    isChosen: true,
    looksInSample: false,
  })
  const read = stored(project).map(({ labels, probabilities }) =>
    CLASSES.map((k) => probabilities[labels.indexOf(k)]),
  )
  expect(read).toEqual(CHANCES.map((row) => row.map((chance) => expect.closeTo(chance, 5))))
})

const byId = (rows) => lines('id,p_a,p_b,p_c', (r) => [r.id, ...r.chances], rows)

test.each([
  ['p.npy', npyOf(CHANCES.slice(1)), /149 rows and no ids.*train.jsonl: 150/],
  ['p.npy', npyOf(MIXED.map(({ chances }) => chances)), /rows seem to be in another order/],
  ['p.npy', npyOf(CHANCES.map(([a, b, c]) => [a, b + c])), /2 probabilities a row, but there are 3 classes/],
  ['p.npy', npyOf(CHANCES.map((row) => row.map(Math.log))), /p.npy:1: .*--logits/],
  ['p.npy', npyOf(CHANCES.with(6, [0.5, NaN, 0.5])), /p.npy:7: .*NaN/],
  ['p.npy', npyOf(CHANCES.map(([a]) => a)), /--holds score or --holds probabilities/],
  ['p.csv', lines('id,p_a,p_b', (r) => [r.id, 0.5, 0.5]), /no probability is given for the class "c"/],
  [
    'p.csv',
    lines('id,p_a,p_b,p_c,p_d', (r) => [r.id, ...r.chances, 0]),
    /the class "d" is not among the labels/,
  ],
  ['p.csv', lines('id,p_a,p_b,p_c', (r) => [r.id, 0.2, 0.2, 0.2]), /p.csv:2: the probabilities sum to 0.600/],
  ['p.csv', byId(ROWS.with(3, { ...ROWS[3], chances: [0, 'high', 0] })), /p.csv:5: "high" is not a number/],
  ['p.csv', byId(ROWS.with(3, ROWS[0])), /p.csv:5: the id "news0" is also on line 2/],
  ['p.csv', byId(ROWS.with(3, { ...ROWS[3], id: 'x' })), /p.csv:5: no instance has the id "x"/],
  ['p.csv', byId(ROWS.slice(2)), /nothing for 2 of the 150 .*"news0", "news1"/],
  ['p.csv', lines('text,pred', (r) => [r.text, r.truth], MIXED), /p.csv:2: .*another order/],
  ['p.csv', lines('id,pred', (r) => [r.id, 'z']), /p.csv:2: the class "z"/],
  ['p.csv', lines('id,other', (r) => [r.id, 'z']), /no column is named as/],
])('a file that does not line up is refused, and nothing is kept (%#)', async (name, content, message) => {
  const { project, add } = await withRows()
  await expect(add(name, content)).rejects.toThrow(message)
  expect(await run(ownModels.list, project)).toEqual([])
})

test('one number a row is the probability of the second of two classes', async () => {
  const rows = ROWS.filter(({ label, truth }) => label !== 'c' && truth !== 'c')
  const { project, add } = await withRows(rows)
  await add('p.npy', npyOf(rows.map(({ truth }) => (truth === 'b' ? 0.75 : 0.25))), {
    holds: 'probabilities',
  })
  expect(allInstances(project).map(({ key }) => ownPredictions(project)[0].labelOf(key))).toEqual(
    rows.map(({ truth }) => truth),
  )
})

test('rows for texts that were rejected as empty are passed over, by order and by id', async () => {
  const rows = ROWS.map((row, at) => ([0, 1, 40].includes(at) ? { ...row, text: '' } : row))
  const { project, add } = await withRows(rows)
  await add('p.npy', npyOf(CHANCES))
  await add('p.csv', byId(MIXED), { name: 'n' })
  const firsts = rows.filter(({ text }) => text).map(({ chances }) => expect.closeTo(chances[0], 5))
  for (const name of ['m', 'n'])
    expect(stored(project, name).map(({ probabilities }) => probabilities[0])).toEqual(firsts)
})

test('in-sample probabilities are pointed out, and not chosen', async () => {
  const { add } = await withRows()
  const memorised = ROWS.map(({ label }) => CLASSES.map((k) => (k === label ? 0.998 : 0.001)))
  expect(await add('p.npy', npyOf(memorised))).toMatchObject({ looksInSample: true, isChosen: false })
})

test('files of one size, or with the same ids, are told apart by name', async () => {
  const { project, add, addInstances } = await withRows()
  const others = modelledRows(150, 'chat', 1).map((row, at) => ({ ...row, id: ROWS[at].id }))
  await addInstances('more.jsonl', others.map(instanceOf))
  await expect(add('p.csv', byId(others))).rejects.toThrow(/"train.jsonl", "more.jsonl".*--of/)
  await add('p.csv', byId(others), { of: 'more.jsonl' })
  expect(stored(project).map(Boolean)).toEqual([...ROWS.map(() => false), ...others.map(() => true)])
})

test('a model is made of several files, and a later one replaces only what it has', async () => {
  const { project, add } = await withRows()
  await add('first.csv', byId(ROWS.slice(0, 50)), { partial: true })
  await add('rest.csv', byId(ROWS.slice(50)), { partial: true })
  await add('e.npy', npyOf(ROWS.map(({ vector }) => vector)))
  await add('y.npy', npyOf(ROWS.map(({ truth }) => CLASSES.indexOf(truth))))
  await add(
    's.csv',
    lines('id,loss', (r, at) => [r.id, at]),
    { scoreColumn: 'loss' },
  )
  expect(await run(ownModels.list, project)).toMatchObject([
    { name: 'm', probabilities: 150, embedding: 150, prediction: 150, score: 150, dimensions: 10 },
  ])
  expect(stored(project)[7]).toMatchObject({ prediction: ROWS[7].truth, score: 7 })
  const narrow = lines('id,embedding', (r) => [r.id, '1 2'], ROWS.slice(0, 5))
  await expect(add('e.csv', narrow, { partial: true })).rejects.toThrow(/embeddings of another size/)
})

test("a model's columns in the instances' own file come with them, all or nothing", async () => {
  const { project, folder } = workspace()
  const rows = ROWS.map((row) => ({ ...instanceOf(row), probs: row.chances, vector: row.vector }))
  const file = folder.write('train.jsonl', toJsonLines([{ text: '', probs: [1, 0, 0] }, ...rows]))
  await expect(run(data.add, project, { file, probabilityColumn: 'vector' })).rejects.toThrow(
    /10 probabilities a row/,
  )
  expect(allInstances(project)).toEqual([])
  expect(await run(data.add, project, { file })).toMatchObject({ hasUnreadModel: true })
  await run(data.add, project, { file, model: 'm', probabilityColumn: 'probs' })
  await run(ownModels.add, project, { file, name: 'n' })
  expect(stored(project)[3].probabilities).toEqual(stored(project, 'n')[3].probabilities)
  expect(stored(project, 'n')[3].embedding).toEqual(Float32Array.from(ROWS[3].vector))
})

test('a merge brings new models and newer versions, but not one that was removed', async () => {
  const { project, add, copy } = await withRows()
  const other = copy(project)
  const summary = async () =>
    (await run(ownModels.list, project)).map(({ name, embedding }) => [name, embedding])
  await add('p.npy', npyOf(CHANCES), {}, other)
  await merge(project, [other])
  expect(stored(project)).toEqual(stored(other))
  await add('e.npy', npyOf(ROWS.map(({ vector }) => vector)), {}, other)
  await merge(project, [other])
  expect(await summary()).toEqual([['m', 150]])
  expect(JSON.stringify(modelNamed(project, 'm').settings)).not.toContain('path')
  await run(ownModels.remove, project, { name: 'm' })
  await merge(project, [other])
  expect(await summary()).toEqual([])
})

test("removing instances erases their embeddings from the project's file", async () => {
  const { project, add } = await withRows()
  await add('e.npy', npyOf(ROWS.map(({ vector }) => vector)))
  project.checkpoint()
  const isInFile = () =>
    readFileSync(project.path).includes(Buffer.from(Float32Array.from(ROWS[0].vector).buffer))
  expect(isInFile()).toBe(true)
  await run(data.remove, project, { file: instanceFiles(project)[0].id })
  expect(isInFile()).toBe(false)
  expect(await run(ownModels.list, project)).toEqual([])
})
