import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { retireRun } from '../../../main/core/runs'
import { range } from '../../../main/engine/collections'
import { exportedRows } from '../../../main/features/training/data/export'
import { allInstances, instanceFiles, passageOf } from '../../../main/features/training/data/instances'
import parts from '../../../main/features/training/data/merge'
import dataOperations from '../../../main/features/training/data/operations'
import { overviewOf } from '../../../main/features/training/overview'
import operations from '../../../main/features/training/review/operations'
import { lockTestSet } from '../../../main/features/training/state'
import { emptyProject } from '../../support/judgments'
import { run } from '../../support/project'
import { toJsonLines } from '../../support/scratch'
import { merge, workspace } from '../../support/team'
import { addRows } from '../../support/topics'

const { data } = dataOperations

const ROWS = [
  { text: '雨だ', label: 'a' },
  { text: '雨だ', label: 'b' },
  { text: '晴れだ', label: 'a' },
]

test('fault: a file imported twice adds nothing, in any order and under any name', async () => {
  const project = emptyProject()
  expect(await addRows(project, ROWS, 'first')).toMatchObject({ added: 3 })
  expect(await addRows(project, ROWS, 'first')).toMatchObject({ added: 0, known: 3, differing: 0 })
  expect(await addRows(project, ROWS.toReversed(), 'renamed')).toMatchObject({ added: 0 })
  expect(instanceFiles(project)).toHaveLength(1)
})

test("a later file's labels take the project's spelling, and cannot bring the 201st", async () => {
  const project = emptyProject()
  await addRows(
    project,
    range(200).map((index) => ({ text: `文${index}`, label: `類（${index}）` })),
    'first',
  )
  await addRows(project, [{ text: '雨だ', label: '類(0)' }], 'second')
  expect(allInstances(project).at(-1).given).toBe('類（0）')
  await expect(addRows(project, [{ text: '雪だ', label: 'new' }], 'third')).rejects.toThrow(
    '201 different labels',
  )
})

test('an instance is the same with decomposed kana and other line ends', async () => {
  const project = emptyProject()
  await addRows(project, [{ text: 'だが\n雨', start: 3, end: 4 }])
  const saved = { text: 'だが\r\n雨'.normalize('NFD'), start: 6, end: 7 }
  expect(await addRows(project, [saved])).toMatchObject({ added: 0 })
})

test('fault: two files without ids overwrite nothing', async () => {
  const project = emptyProject()
  await addRows(project, ROWS)
  await addRows(project, [{ text: '雪だ', label: 'c' }])
  const rows = exportedRows(project)
  expect(rows).toMatchObject([...ROWS, { text: '雪だ', label: 'c' }])
  expect(new Set(rows.map(({ id }) => id)).size).toBe(4)
})

test('one text is another instance in another domain, word or span', async () => {
  const project = emptyProject()
  await addRows(project, ROWS, 'source')
  const others = [{ text: '雨だ' }, { text: '雨だ', word: '雨' }, { text: '雨だ', start: 0, end: 1 }]
  expect(await addRows(project, others, 'target')).toMatchObject({ added: 3 })
  expect(new Set(allInstances(project).map(({ key }) => key)).size).toBe(6)
})

test('a later file fills in missing labels and changes no other', async () => {
  const project = emptyProject()
  await addRows(project, [{ text: '雨だ' }, { text: '雪だ', label: 'a' }])
  const again = ['雨だ', '雪だ'].map((text) => ({ text, label: 'b' }))
  expect(await addRows(project, again)).toMatchObject({ added: 0, filled: 1, differing: 1 })
  expect(exportedRows(project).map(({ label }) => label)).toEqual(['b', 'a'])
})

test.each([undefined, 'news'])(
  'filling in the labels of the target (domain %s) leaves it the target',
  async (domain) => {
    const project = emptyProject()
    const target = ['雪だ', '風だ', '霧だ', '雷だ'].map((text) => ({ text, domain }))
    await addRows(project, [...ROWS, ...target])
    lockTestSet(project, { size: 1, seed: 0 })
    await addRows(
      project,
      target.map((row) => ({ ...row, label: 'a' })),
    )
    expect(overviewOf(project).roles).toMatchObject({
      source: { size: 3 },
      target: { size: 3, labelled: 3 },
      test: { size: 1, labelled: 1 },
    })
  },
)

test('a decision survives removing its file and adding it with other ids and labels', async () => {
  const project = emptyProject()
  const { keys } = await addRows(project, ROWS)
  await run(operations.review.decideOne, project, { key: keys[2], verdict: 'misleading' })
  retireRun(project, instanceFiles(project)[0].id)
  expect(exportedRows(project)).toEqual([])
  await addRows(project, [{ id: 'new', text: '晴れだ', label: 'z' }])
  expect(exportedRows(project)).toMatchObject([{ id: 'new', label: 'z', decision: 'misleading', weight: 0 }])
})

test('of two imports at once, the later is refused whole', async () => {
  const project = emptyProject()
  const outcomes = await Promise.allSettled([addRows(project, ROWS), addRows(project, ROWS)])
  expect(outcomes.map(({ status }) => status)).toEqual(['fulfilled', 'rejected'])
  expect(allInstances(project)).toHaveLength(3)
})

test('a merge brings the missing instances under their own keys, and refuses an altered one', async () => {
  const [project, other] = [emptyProject(), emptyProject()]
  await addRows(project, ROWS.slice(0, 1))
  await addRows(other, ROWS)
  expect(parts[0].preview(project, other)).toEqual({ added: 2 })
  await parts[0].merge(project, other)
  expect(allInstances(project)).toEqual(allInstances(other))

  const altered = emptyProject()
  await addRows(altered, [{ text: '雪だ' }])
  altered.run("UPDATE instances SET text = '別の文'")
  await expect(parts[0].merge(project, altered)).rejects.toThrow('damaged')
})

test('fault: a shortened text keeps its highlight on the span, past astral characters', () => {
  const { text, start, end } = passageOf({ text: `${'😀'.repeat(9)}影響を与えた`, start: 9, end: 11 }, 2)
  expect(text).toBe('…😀😀影響を与…')
  expect(Array.from(text).slice(start, end).join('')).toBe('影響')
})

const numbered = (from: number, to: number, fields = (_at: number): object => ({})) =>
  range(to - from).map((at) => ({ text: `文${from + at}`, ...fields(from + at) }))
const labelled = (at: number) => ({ label: at % 2 ? 'a' : 'b' })
const labelsIn = (project) => exportedRows(project).map(({ label }) => label)

/** A project that files of rows are added to and removed from by name. */
function withFiles() {
  const space = workspace()
  const add = (name: string, rows: object[], options = {}, project = space.project) =>
    run(data.add, project, { file: space.folder.write(name, toJsonLines(rows)), ...options })
  const remove = (name: string, project = space.project) =>
    run(data.remove, project, { file: overviewOf(project).files.find((file) => file.name === name).id })
  return { ...space, add, remove }
}

test.each([
  [100, 0, 100],
  [20, 40, 20],
])(
  'fault: a later file of %i rows keeps them all when the earlier one is removed',
  async (size, gone, left) => {
    const { project, add, remove } = withFiles()
    await add('a.jsonl', numbered(0, 60, labelled))
    await add('b.jsonl', numbered(0, size, labelled))
    const keys = allInstances(project).map(({ key }) => key)
    expect(await remove('a.jsonl')).toEqual({ removed: gone })
    expect(allInstances(project).map(({ key }) => key)).toEqual(keys.slice(0, left))
    expect(overviewOf(project)).toMatchObject({ roles: { source: { size: left } }, files: [{ rows: size }] })
    expect(await remove('b.jsonl')).toEqual({ removed: left })
    expect(project.count('SELECT count(*) FROM instances')).toBe(0)
  },
)

test('fault: labels that a file filled in travel in a merge without its path, and leave with it', async () => {
  const { project, folder, copy, add, remove } = withFiles()
  await add('texts.jsonl', numbered(0, 2))
  const other = copy(project)
  await add('labels.jsonl', numbered(0, 2, labelled), {}, other)
  await merge(project, [other])
  expect(labelsIn(project)).toEqual(['b', 'a'])
  expect(JSON.stringify(instanceFiles(project))).not.toContain(folder.path('labels.jsonl'))
  expect(await merge(project, [other])).toMatchObject({ isEmpty: true })
  await remove('labels.jsonl')
  expect(labelsIn(project)).toEqual([null, null])
})

test("fault: February's rows with new ids and January's texts are all exported", async () => {
  const { project, add } = withFiles()
  const month = (prefix: string) => numbered(0, 3, (at) => ({ id: `${prefix}${at}` }))
  await add('jan.jsonl', month('00'))
  expect(await add('feb.jsonl', month('feb'))).toMatchObject({ added: 3, known: 0 })
  for (const rows of [month('feb').toReversed(), month(''), numbered(0, 3)])
    expect(await add('again.jsonl', rows)).toMatchObject({ added: 0, known: 3 })
  expect(exportedRows(project).map(({ id }) => id)).toEqual(['000', '001', '002', 'feb0', 'feb1', 'feb2'])
})

test('rows that came without ids are known when they come with them', async () => {
  const { add } = withFiles()
  await add('a.jsonl', numbered(0, 3))
  expect(
    await add(
      'b.jsonl',
      numbered(0, 3, (id) => ({ id })),
    ),
  ).toMatchObject({ added: 0 })
})

test.each([true, false])(
  'fault: rows whose labels came later are the source (domains: %s)',
  async (named) => {
    const { project, add } = withFiles()
    const inDomain = (domain: string) => (named ? { domain } : {})
    await add('source.jsonl', numbered(0, 10), inDomain('s'))
    await add('source.jsonl', numbered(0, 10, labelled), inDomain('s'))
    await add('target.jsonl', numbered(10, 40), inDomain('t'))
    const sizes = { source: { size: 10, labelled: 10 }, target: { size: 30 } }
    expect(overviewOf(project).roles).toMatchObject(sizes)
    await add('target.jsonl', numbered(10, 40, labelled), inDomain('t'))
    expect(overviewOf(project).roles).toMatchObject(sizes)
  },
)

test('fault: a lock fixes the target, also in a copy that it is merged into', async () => {
  const { project, copy, add } = withFiles()
  await add('source.jsonl', numbered(0, 50, labelled), { domain: 's' })
  await add('target.jsonl', numbered(50, 90), { domain: 't' })
  const other = copy(project)
  const lock = () => run(data.lock, project, { size: 10, isFirst: true })
  await lock()
  await expect(lock()).rejects.toThrow('locked meanwhile')
  await add('more.jsonl', numbered(90, 102), { domain: 'u' })
  await merge(other, [project])
  for (const each of [project, other])
    expect(overviewOf(each)).toMatchObject({ chosen: { target: 't' }, roles: { test: { size: 10 } } })
})

test('no export replaces a file of instances or the thesaurus', async () => {
  const { project, folder, add } = withFiles()
  await add('a.jsonl', ROWS)
  await run(data.addThesaurus, project, { file: folder.write('codes.tsv', '料理\t1.9901\n') })
  for (const name of ['a.jsonl', 'codes.tsv'])
    await expect(run(data.export, project, { file: folder.path(name) })).rejects.toThrow(name)
  await run(data.removeThesaurus, project)
  expect(project.count('SELECT count(*) FROM blobs')).toBe(0)
})

test('fault: files with different columns export as one text, one label and the domain', async () => {
  const { project, folder } = workspace()
  const add = (name: string, csv: string, options: object) =>
    run(data.add, project, { file: folder.write(name, csv), ...options })
  await add('a.csv', '発言内容,区分,label\n雨だ,誤,古\n', {
    textColumn: '発言内容',
    labelColumn: '区分',
    domain: 's',
  })
  await add('b.csv', 'ID,Text,Label\n7,雪だ,正\n', { domain: 's' })
  await add('c.csv', 'コメント\n風だ\n霧だ\n', { textColumn: 'コメント', domain: 't' })
  await run(data.lock, project, { size: 1 })
  const [first, , ...target] = allInstances(project)
  await run(operations.review.decideOne, project, { key: first.key, verdict: 'relabel', to: '正' })
  const labels = target.map(({ id }) => ({ id, label: '正' }))
  await run(operations.review.label, project, { file: folder.write('labels.jsonl', toJsonLines(labels)) })
  async function lines(choices: object) {
    await run(data.export, project, { file: folder.path('out.csv'), ...choices })
    return readFileSync(folder.path('out.csv'), 'utf8').trim().split(/\r?\n/)
  }
  expect(await lines({ training: true })).toEqual([
    'text,label,original_label,id,domain,weight,decision,reason',
    `雨だ,正,古,${first.id},s,1,relabel,`,
    '雪だ,正,,7,s,1,,',
    expect.stringMatching(/^.だ,正,,i.*,t,1,,$/),
  ])
  expect((await lines({}))[0]).not.toMatch(/ID|Label/)
  expect((await lines({ predictions: true }))[0]).toBe(
    'label,id,コメント,predicted,probability,learned_from,test',
  )
  const predictions = await run(data.export, project, { predictions: true })
  expect(predictions.map(({ label, test, learned_from }) => [label, test === learned_from])).toEqual([
    ['正', false],
    ['正', false],
  ])
})
