import { expect, test } from 'vitest'
import { Review } from '../../../main/core/review/review'
import dataOperations from '../../../main/features/training/data/operations'
import modelOperations from '../../../main/features/training/models/operations'
import checkOperations from '../../../main/features/training/review/checks'
import reviewOperations from '../../../main/features/training/review/operations'
import { placedInstances } from '../../../main/features/training/state'
import { run } from '../../support/project'
import { toJsonLines } from '../../support/scratch'
import { workspace } from '../../support/team'
import { addRows, topicRows } from '../../support/topics'

const [{ data }, { models }, { checks }, { review }] = [
  dataOperations,
  modelOperations,
  checkOperations,
  reviewOperations,
]

const SOURCE = topicRows({ count: 240, domain: 'chat', wrong: 0.15 })
const TARGET = topicRows({ count: 120, domain: 'news', seed: 1, wrong: 0.1 })
const isWrong = ({ label, truth }) => label !== truth
const verdictOn = (row) =>
  isWrong(row) ? { id: row.id, decision: 'relabel', label: row.truth } : { id: row.id, decision: 'keep' }

async function analysed() {
  const { project, folder } = workspace()
  await addRows(project, SOURCE)
  await addRows(project, TARGET)
  await run(data.lock, project, { size: 60 })
  await run(models.analyse, project)
  const answer = (operation, rows) =>
    run(operation, project, { file: folder.write('answers.jsonl', toJsonLines(rows)), annotator: 'A' })
  const outlook = async (role = 'source') => (await run(checks.remaining, project, { role })).outlook
  const undecided = async () =>
    (await run(review.table, project, { role: 'source', decision: 'none', limit: 100 })).rows
  const rowsIn = (role) =>
    TARGET.filter(({ id }) => placedInstances(project).some((each) => each.id === id && each.role === role))
  return { project, answer, outlook, undecided, rowsIn }
}

test('the errors that remain are counted down, also after ranking again, until going on no longer pays', async () => {
  const { project, answer, outlook } = await analysed()
  const wrong = SOURCE.filter(isWrong)
  expect(Math.abs((await outlook()).errors - wrong.length)).toBeLessThan(3)
  await answer(review.mark, wrong.slice(10).map(verdictOn))
  await run(models.analyse, project)
  const midway = await outlook()
  expect(midway).toMatchObject({
    checked: wrong.length - 10,
    foundWrong: wrong.length - 10,
    worthChecking: 10,
  })
  expect(Math.abs(midway.errors - 10)).toBeLessThan(2)
  await answer(review.mark, wrong.slice(0, 10).map(verdictOn))
  expect((await run(checks.remaining, project)).summary.en).toContain('no longer pays')
})

test('keeping the suspects of one label lowers the rest of them, in the list and in the queue, until it is undone', async () => {
  const { project, answer, undecided } = await analysed()
  const flagged = (await undecided()).filter(({ suspicion }) => suspicion > 0.5)
  const [spared, ...kept] = flagged.filter(({ label }) => label === flagged[0].label)
  const shown = () => new Review(project, 'A', 'suspects:all').view().item.key
  const suspicion = async () => (await undecided()).find(({ id }) => id === spared.id).suspicion
  expect(shown()).toBe(spared.key)
  await answer(
    review.mark,
    kept.map(({ id }) => ({ id, decision: 'keep' })),
  )
  expect(await suspicion()).toBeLessThan(spared.suspicion - 0.1)
  expect(shown()).toBe((await undecided())[0].key)
  expect(shown()).not.toBe(spared.key)
  await run(review.undo, project, { annotator: 'A' })
  expect(await suspicion()).toBe(spared.suspicion)
})

test('a decision by filter is no evidence, as no one has read its instances', async () => {
  const { project, outlook } = await analysed()
  await run(review.decideAll, project, { verdict: 'relabel', reason: 'mislabelled', annotator: 'A' })
  expect(await outlook()).toMatchObject({ checked: 0, worthChecking: 0 })
})

test.each(['target', 'test'])(
  'the %s labels are checked on request, and training sees nothing of it',
  async (role) => {
    const { project, answer, outlook, undecided, rowsIn } = await analysed()
    const before = await undecided()
    expect(await run(checks.remaining, project, { role })).toBeNull()
    const wrong = rowsIn(role).filter(isWrong)
    const { rows, remaining } = await run(checks.rank, project, { role, limit: wrong.length })
    expect(new Map(rows.map(({ id, suggested }) => [id, suggested]))).toEqual(
      new Map(wrong.map(({ id, truth }) => [id, truth])),
    )
    expect(remaining.caution?.en.includes('raises the score') ?? false).toBe(role === 'test')
    expect(new Review(project, 'A', `checks:${role}`).view()).toMatchObject({
      total: 60,
      item: { kind: 'label-check', content: { id: rows[0].id } },
    })

    await answer(review.correct, wrong.map(verdictOn))
    expect(await outlook(role)).toMatchObject({ foundWrong: wrong.length, worthChecking: 0 })
    expect(await undecided()).toEqual(before)
    expect((await run(models.evaluate, project)).result.corrected).toBe(role === 'test' ? wrong.length : 0)
  },
)
