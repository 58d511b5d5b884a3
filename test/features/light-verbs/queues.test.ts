import { expect, test } from 'vitest'
import { openProject } from '../../support/project'
import { itemsOfList } from '../../../main/core/review/lists'
import { Review } from '../../../main/core/review/review'
import { range } from '../../../main/engine/collections'
import { parseItemKey } from '../../../main/engine/paraphrase/items'
import { drawSample, previewSample } from '../../../main/features/light-verbs/samples'
import { projectWith, record } from '../../support/paraphrases'

const CORPUS = { 調査を行った: 9, 点検を行った: 4, 批判を受けた: 3, 感動を与えた: 1 }

function shown(key: string) {
  const { n, c, v, form } = parseItemKey(key)
  return `${n}${c}${v} ${form}`
}
const listed = (project, plan) =>
  itemsOfList(project, drawSample(project, plan).id).map(({ key }) => shown(key))

/** Gives one answer to everything that the learning queue asks, and returns the questions. */
function answerAll(project, annotator, verdict, limit = 100) {
  const review = new Review(project, annotator, 'learn')
  const asked = []
  for (let { item } = review.view(); item && asked.length < limit; { item } = review.view()) {
    asked.push(shown(item.key))
    review.answer([{ ...item, verdict }])
  }
  return asked
}

test('the learning queue starts from frequent proposals, and turns to other patterns before repeating one', async () => {
  const asked = answerAll(await projectWith({ ...CORPUS, 感動を与えた: 2 }), 'A', 'yes', 3)
  expect(asked).toEqual(['調査を行う する', '批判を受ける される', '感動を与える させる'])
})

test('it asks nothing twice, whatever the answers, and ends', async () => {
  for (const verdict of ['yes', 'no', 'unsure']) {
    const asked = answerAll(await projectWith(CORPUS), 'A', verdict)
    expect(new Set(asked).size).toBe(asked.length)
    expect(asked).toContain('点検を行う する')
    expect(asked.length).toBeLessThan(100)
  }
})

test('it drops a candidate that has no form, and never asks about a test candidate', async () => {
  const project = await projectWith({ ...CORPUS, 住民が批判した: 1 })
  expect(listed(project, { purpose: 'test' })).toEqual(['批判を受ける する'])
  record(project, ['調査 を行う no-form'])
  expect(answerAll(project, 'A', 'yes').filter((text) => /^(批判|調査)/.test(text))).toEqual([])
})

test('once all is labelled, it asks another annotator for second opinions', async () => {
  const project = await projectWith(CORPUS)
  const first = answerAll(project, 'A', 'yes')
  expect(answerAll(project, 'B', 'yes').toSorted()).toEqual(first.toSorted())
})

test('a pattern with hundreds of labels still gets its untouched candidates asked', async () => {
  const project = await projectWith({ 調査を行った: 9, 点検を行った: 4 })
  record(project, ['調査 を行う する yes', ...range(300).map((index) => `語${index} を行う する yes`)])
  expect(answerAll(project, 'A', 'yes')).toEqual(['点検を行う する'])
})

test('fault: the learning queue is at the same place after reopening', async () => {
  const project = await projectWith(CORPUS)
  answerAll(project, 'A', 'no', 3)
  const reopened = openProject(project.path)
  const [here, there] = [project, reopened].map((each) => new Review(each, 'A', 'learn').view().item.key)
  reopened.close()
  expect(there).toBe(here)
})

test('the training sample honours the size, the minimum count and the sentence-final mode', async () => {
  const project = await projectWith({ ...CORPUS, 検討を行う人がいた: 12 })
  expect(listed(project, { purpose: 'training', size: 1, minCount: 2 })).toEqual([
    '検討を行う する',
    '批判を受ける される',
  ])
  expect(listed(project, { purpose: 'training', size: 1, minCount: 4, sentenceFinal: true })).toEqual([
    '調査を行う する',
  ])
})

test('a test sample shares no candidate with training, judgments or an earlier test sample', async () => {
  const project = await projectWith(CORPUS)
  drawSample(project, { purpose: 'training', minCount: 9 })
  record(project, ['批判 を受ける させる no'])
  const plan = { purpose: 'test', attestedOnly: false, size: 1 }
  const nouns = range(2).flatMap(() => [...new Set(listed(project, plan).map((text) => text.slice(0, 2)))])
  expect(nouns.toSorted()).toEqual(['感動', '点検'])
  expect(() => drawSample(project, plan)).toThrow('no unused candidate')
})

test('a test sample can keep to attested forms and to patterns with a rule', async () => {
  const project = await projectWith({ ...CORPUS, 設備が点検された: 1, 観客が感動した: 1 })
  record(project, ['調査 を行う する yes'])
  expect(previewSample(project, { purpose: 'test' })).toMatchObject({ candidates: 2, items: 2 })
  expect(listed(project, { purpose: 'test', withRuleOnly: true })).toEqual(['点検を行う される'])
})

test.each([
  [{}, '--all-forms'],
  [{ minCount: 2 }, '--all-forms'],
  [{ allForms: true, minCount: 50 }, '--min-count'],
  [{ allForms: true, withRuleOnly: true }, '--with-rule-only'],
])('a test sample with %j that would be empty names the cause', async (plan, option) => {
  const project = await projectWith(CORPUS)
  expect(() => drawSample(project, { purpose: 'test', ...plan })).toThrow(option)
})

test('undo takes back a skip or an answer about another item, and returns to the item that was on show', async () => {
  const project = await projectWith(CORPUS)
  const review = () => new Review(project, 'A', 'learn')
  const first = review().view().item
  review().answer([{ ...first, verdict: 'yes' }])
  const second = review().view().item
  review().skip(second)
  const third = review().view().item
  review().answer([{ ...third.related.rewrite, verdict: 'bad' }], undefined, third)
  const undone = range(3).map(() => review().undo())
  expect(undone.map(({ onShow, undone }) => [onShow.key, undone])).toEqual([
    [third.key, 1],
    [second.key, 0],
    [first.key, 1],
  ])
  expect(review().view()).toMatchObject({ done: 0, skipped: 0, canUndo: false })
})
