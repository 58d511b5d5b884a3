import { mkdirSync } from 'node:fs'
import { expect, onTestFinished, test, vi } from 'vitest'
import { freezeGold } from '../../../main/core/freeze'
import { findGold, goldLabels, previewGold } from '../../../main/core/gold'
import { recordAnswers } from '../../../main/core/log/record'
import { itemOf } from '../../../main/core/review/kinds'
import { addList } from '../../../main/core/review/lists'
import { Review } from '../../../main/core/review/review'
import { agreementReport } from '../../../main/features/team/agreement'
import { conflictsOf, countDisputes } from '../../../main/features/team/disputes'
import operations from '../../../main/features/team/operations'
import scoring from '../../../main/features/team/systems/operations'
import { scorerFor } from '../../../main/features/team/systems/systems'
import { addInstances } from '../../../main/features/training/data/add'
import { catalog, run } from '../../support/project'
import { answer, answerAll, merge, paraphrase, workspace } from '../../support/team'

const ALL = { kind: 'paraphrase' }

test('agreement takes unsure as missing, ignores rulings, and can keep to a sample', () => {
  const { project } = workspace()
  answerAll(project, { A: 'yynuy', B: 'ynny-' })
  answer(project, 'C', '感動', 'yes', true)
  addList(project, { name: 'pilot', purpose: 'training', settings: {} }, [paraphrase('感動')])
  const report = agreementReport(project, ALL)
  expect(report.overall).toMatchObject({ items: 3, raters: 2, observed: 2 / 3 })
  expect(report.groups).toMatchObject([{ group: 'を与える', items: 3 }])
  expect(report.annotators).toMatchObject([{ annotator: 'A', answers: 5, unsure: 1 }, { annotator: 'B' }])
  expect(agreementReport(project, { ...ALL, sample: 'pilot' }).overall).toMatchObject({
    items: 1,
    observed: 0,
  })
})

test('adjudication shows votes without names, keeps them, and can be undone', async () => {
  const { project } = workspace()
  answerAll(project, { A: 'yyn', B: 'yyn', C: 'ynn' })
  const review = () => new Review(project, 'A', 'disputes:paraphrase')
  const { item, total } = review().view()
  expect([item.key, total, item.hint]).toEqual([paraphrase('感動').key, 1, null])
  expect(item.votes).toEqual(['no', 'yes', 'yes'].map((verdict) => ({ verdict, value: null, comment: null })))
  review().answer([{ ...item, verdict: 'no' }])
  expect(review().view()).toMatchObject({ item: null, done: 1 })
  expect(
    goldLabels(project, (await freezeGold(project, 'v1', ALL)).id).find(({ key }) => key === item.key),
  ).toMatchObject({
    verdict: 'no',
    basis: 'adjudicated',
    votes: [
      ['A', 'yes', null],
      ['B', 'yes', null],
      ['C', 'no', null],
    ],
  })
  review().undo()
  expect(review().view().done).toBe(0)
})

test('two adjudicators who differ leave the item open for a third', () => {
  const { project } = workspace()
  answerAll(project, { A: 'y', B: 'n' })
  answer(project, 'A', '影響', 'yes', true)
  answer(project, 'B', '影響', 'no', true)
  const review = new Review(project, 'C', 'disputes:paraphrase')
  review.answer([{ ...review.view().item, verdict: 'no' }])
  expect(review.view()).toMatchObject({ item: null, done: 1 })
})

test('a gold version says what its labels rest on, and never changes', async () => {
  const { project } = workspace()
  answerAll(project, { A: 'yyyyu', B: 'yyn-u', C: 'yn' })
  const counts = { items: 3, unanimous: 1, majority: 1, single: 1, adjudicated: 0, leftOut: 2 }
  expect(previewGold(project, ALL)).toEqual(counts)
  const gold = await freezeGold(project, 'v1', ALL)
  expect(gold).toMatchObject(counts)
  const frozen = goldLabels(project, gold.id)
  answerAll(project, { A: 'nnnnn', B: 'nnnnn' })
  expect(goldLabels(project, gold.id)).toEqual(frozen)
  await expect(freezeGold(project, ' v1 ', ALL)).rejects.toThrow('never changes')
})

test("a system's output is scored against the named version, however its words are spelled", async () => {
  const { project, folder } = workspace()
  answerAll(project, { A: 'yyn' })
  await freezeGold(project, 'v1', ALL)
  answerAll(project, { A: 'ynn' })
  await freezeGold(project, 'v2', ALL)
  const add = (rows) =>
    run(scoring.systems.add, project, {
      file: folder.write('rules.csv', `n,c,v,form,synonymous\n${rows}`),
    })
  await add('影響,を,あたえる,する,TRUE\n感動,を,与える,する,false\n刺激,を,与える,する,false\n')
  const accuracy = (gold) => scorerFor(project, gold).score('rules').scores.at(-1).value
  expect([accuracy('v1'), accuracy('v2')]).toEqual([2 / 3, 1])
  expect(scorerFor(project).score('rules').gold).toBe('v2')
  await expect(add('影響,を,与える,する,true\n影響,を,与える,する,false\n')).rejects.toThrow(
    'rules.csv:3: it contradicts line 2',
  )
  await expect(add('変化,を,与える,する,true\n')).rejects.toThrow('none of its rows')
  expect(accuracy('v2')).toBe(1)
})

test('labels of instances are scored from a table or a Senseval key, and resampled by word', async () => {
  const { project, folder } = workspace()
  const rows = Array.from({ length: 20 }, (_, at) => ({
    id: `i${at}`,
    word: `w${at % 10}`,
    text: `text ${at}`,
  }))
  const { keys } = await addInstances(project, {
    name: 'x',
    columns: [],
    records: rows.map((value) => ({ value, original: value })),
  })
  recordAnswers(
    project,
    { annotator: 'A' },
    keys.map((key) => ({
      item: itemOf({ catalog }, { kind: 'label', key }),
      verdict: 'label',
      value: '001',
    })),
  )
  await freezeGold(project, 'v1', { kind: 'label' })
  const files = {
    'low.csv': `id,label\n${rows.map(({ id }) => `${id},1\n`).join('')}`,
    'high.key': rows.map(({ word, id }) => `${word} ${id} 002/0.2 001/0.8\n`).join(''),
  }
  for (const [name, text] of Object.entries(files))
    await run(scoring.systems.add, project, { file: folder.write(name, text) })
  expect(scorerFor(project).compare('low', 'high')).toMatchObject([
    { measure: 'accuracy', difference: 1, units: 10 },
  ])
})

test('agreement follows new, changed and withdrawn answers as a fresh reading would', () => {
  const { project, copy } = workspace()
  answerAll(project, { A: '-ynny', B: '-ynyy' })
  expect(agreementReport(project, ALL).overall).toMatchObject({ items: 4, observed: 3 / 4 })
  answerAll(project, { A: 'yn', B: 'n' })
  for (const annotator of ['A', 'B']) answer(project, annotator, '許可', null)
  expect(agreementReport(project, ALL).overall).toMatchObject({ items: 4, observed: 1 / 4 })
  expect(agreementReport(project, ALL)).toEqual(agreementReport(copy(project), ALL))
})

test('disagreements follow the sample, Unsure is none, and a ruling clears a conflict', async () => {
  const { project, copy } = workspace()
  const sample = addList(project, { name: 'pilot', purpose: 'training', settings: {} }, [
    paraphrase('影響'),
    paraphrase('感動'),
  ])
  const laptop = copy(project)
  answerAll(project, { A: 'yyyy', B: 'unn' })
  answerAll(laptop, { A: '---u' })
  await merge(project, [laptop])
  expect([ALL, { ...ALL, sample }].map((scope) => countDisputes(project, scope, 'open'))).toEqual([3, 1])
  expect(await run(operations.disputes.list, project, { sample: 'pilot' })).toMatchObject([{ n: '感動' }])
  const review = new Review(project, 'C', `disputes:paraphrase:${sample}`)
  review.answer([{ ...review.view().item, verdict: 'no' }])
  expect(review.view()).toMatchObject({ item: null, done: 1, total: 1 })
  expect(conflictsOf(project)).toHaveLength(1)
  answer(project, 'C', '評価', 'yes', true)
  expect(conflictsOf(project)).toEqual([])
})

test('rulings on instances are read from the listed rows, with their weight, and a stray value is refused', async () => {
  const { project, folder } = workspace()
  const value = { id: 'x', text: '甘い', label: 'sweet' }
  const { keys } = await addInstances(project, {
    name: 'x',
    columns: [],
    records: [{ value, original: value }],
  })
  const item = itemOf(project, { kind: 'instance', key: keys[0] })
  recordAnswers(project, { annotator: 'A' }, [{ item, verdict: 'keep' }])
  recordAnswers(project, { annotator: 'B' }, [{ item, verdict: 'misleading' }])
  const [row] = await run(operations.disputes.list, project)
  const rule = (ruling: object) =>
    run(operations.disputes.addRulings, project, {
      annotator: 'C',
      file: folder.write('rulings.jsonl', JSON.stringify({ ...row, ...ruling })),
    })
  await expect(rule({ verdict: 'keep', value: 'banana' })).rejects.toThrow('keep takes no value')
  await expect(rule({ verdict: 'downweight', value: 'banana' })).rejects.toThrow('not banana')
  await rule({ verdict: 'downweight', weight: 0.5 })
  expect(project.get('SELECT value, dispute FROM items')).toEqual({ value: '0.5', dispute: 'settled' })
})

const YES = 'n,c,v,form,verdict\n影響,を,与える,する,yes\n'

test('freezing takes the test sample, and a score outside it says that models learn from its items', async () => {
  const { project, folder } = workspace()
  answerAll(project, { A: '-yn' })
  addList(project, { name: 'held-out', purpose: 'test', settings: {} }, [paraphrase('影響')])
  const freeze = (name: string, choice = {}) => run(operations.gold.freeze, project, { name, ...choice })
  await expect(freeze('early')).rejects.toThrow('--all freezes every answered item')
  answerAll(project, { A: 'y' })
  expect(await freeze('fair')).toMatchObject({ items: 1, sample: 'held-out' })
  expect(await freeze('whole', { all: true })).toMatchObject({ items: 3, sample: null })
  await run(scoring.systems.add, project, { file: folder.write('judge.csv', YES) })
  expect(['fair', 'whole'].map((gold) => scorerFor(project, gold).score('judge').learnedFrom)).toEqual([0, 2])
})

test('a system is replaced only when asked, and the same output is kept once', async () => {
  const { project, folder } = workspace()
  answerAll(project, { A: 'y' })
  await freezeGold(project, 'v1', ALL)
  for (const name of ['bert', 'gpt']) mkdirSync(folder.path(name))
  const add = async (path: string, text: string, choice = {}) =>
    (await run(scoring.systems.add, project, { file: folder.write(path, text), ...choice })).system
  const NO = YES.replace('yes', 'no')
  expect(await add('bert/predictions.csv', YES)).toBe('predictions')
  expect(await add('gpt/predictions.csv', YES)).toBe('gpt/predictions')
  expect(await add('gpt/predictions.csv', NO)).toBe('gpt/predictions (2)')
  await run(scoring.systems.rename, project, { name: 'predictions', to: 'BERT' })
  expect(await add('bert/predictions.csv', YES)).toBe('BERT')
  await expect(run(scoring.systems.rename, project, { name: 'BERT', to: 'gpt/predictions' })).rejects.toThrow(
    'taken',
  )
  await expect(add('new.csv', NO, { name: 'BERT' })).rejects.toThrow('taken')
  await add('new.csv', NO, { name: 'BERT', replace: true })
  await run(scoring.systems.remove, project, { name: 'gpt/predictions (2)' })
  expect(await run(scoring.systems.scores, project)).toMatchObject([
    { system: 'gpt/predictions' },
    { system: 'BERT' },
  ])
  expect(scorerFor(project).score('BERT').scores.at(-1).value).toBe(0)
})

test('an older version that a merge brings does not become the default', async () => {
  const { project, copy } = workspace()
  answerAll(project, { A: 'y' })
  const laptop = copy(project)
  await freezeGold(project, 'final', ALL)
  onTestFinished(() => void vi.useRealTimers())
  vi.setSystemTime(Date.now() - 60_000)
  await freezeGold(laptop, 'draft', ALL)
  await merge(project, [laptop])
  expect(findGold(project).name).toBe('final')
})

test('a right form that was added in a test sample is frozen with it, and the engine is asked about it', async () => {
  const { project } = workspace()
  addList(project, { name: 't', purpose: 'test', settings: {} }, [paraphrase('感動')])
  const answers = [
    [paraphrase('感動'), 'no'],
    [paraphrase('感動', 'させる'), 'yes'],
    [paraphrase('影響'), 'yes'],
  ]
  recordAnswers(
    project,
    { annotator: 'A' },
    answers.map(([item, verdict]) => ({ item, verdict })),
  )
  expect(await freezeGold(project, 'v1', { kind: 'paraphrase', sample: 't' })).toMatchObject({ items: 2 })
  expect(scorerFor(project).score('mekiki').scores).toContainEqual(
    expect.objectContaining({ measure: 'recall', value: 1 }),
  )
})
