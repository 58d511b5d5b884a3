import { expect, test } from 'vitest'
import { retireRun } from '../../../main/core/runs'
import { range } from '../../../main/engine/collections'
import { exportedRows } from '../../../main/features/training/data/export'
import { allInstances, instanceFiles, passageOf } from '../../../main/features/training/data/instances'
import parts from '../../../main/features/training/data/merge'
import { lockTestSet } from '../../../main/features/training/data/roles'
import { overviewOf } from '../../../main/features/training/overview'
import operations from '../../../main/features/training/review/operations'
import { emptyProject } from '../../support/judgments'
import { run } from '../../support/project'
import { addRows } from '../../support/topics'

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
