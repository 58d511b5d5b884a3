import { describe, expect, test } from 'vitest'
import answerOperations from '../../../main/core/answers/operations'
import { answersOfKind } from '../../../main/core/log/answers'
import { addList } from '../../../main/core/review/lists'
import { Review } from '../../../main/core/review/review'
import { candidateKey, itemKey, parseItemKey } from '../../../main/engine/paraphrase/items'
import { evaluate } from '../../../main/features/light-verbs/evaluation'
import { goldFolds } from '../../../main/features/light-verbs/studies/studies'
import { item, projectWith, record } from '../../support/paraphrases'
import { run } from '../../support/project'
import { toJsonLines } from '../../support/scratch'
import { scratch } from '../../support/vitest'

const CANDIDATE = { kind: 'candidate', key: candidateKey(item('仕事 を与える')) }
const form = (ending: string) => ({ kind: 'paraphrase', key: itemKey(item(`仕事 を与える ${ending}`)) })
const pressX = (review: Review, ending = 'する') =>
  review.answer(
    [
      { ...form(ending), verdict: 'no' },
      { ...CANDIDATE, verdict: 'no-form' },
    ],
    900,
  )

/** By form, and `all` for the candidate. */
const answersIn = (project, adjudicates = 0) =>
  Object.fromEntries(
    ['paraphrase', 'candidate']
      .flatMap((kind) => [...answersOfKind(project, kind)])
      .filter((answer) => answer.adjudicates === adjudicates)
      .map(({ key, verdict }) => [parseItemKey(key).form || 'all', verdict]),
  )

function addSample(project, purpose = 'test') {
  const items = ['する', 'させる', 'される'].map((ending) => ({ ...form(ending), group: 'を与える' }))
  return addList(project, { name: 'sample', purpose, settings: {} }, items)
}

describe('by keys', () => {
  test.each([
    ['unsure', 'する', { する: 'unsure' }],
    ['yes', 'する', { する: 'yes' }],
    ['yes', 'してみる', { する: 'no', してみる: 'yes' }],
  ])(
    '%s on %s replaces "no form fits", and reopens the rest of the sample',
    async (verdict, ending, left) => {
      const project = await projectWith()
      const review = new Review(project, 'A', `list:${addSample(project)}`)
      pressX(review)
      expect(review.view()).toMatchObject({ item: null, done: 3, total: 3 })
      review.answer([{ ...form(ending), verdict }])
      expect(answersIn(project)).toEqual(left)
      review.undo()
      expect(answersIn(project)).toEqual({ する: 'no', させる: 'no', される: 'no', all: 'no-form' })
    },
  )

  test('"no form fits" replaces a right form, counts once, and shows on its card', async () => {
    const project = await projectWith()
    addSample(project, 'training')
    const review = new Review(project, 'A', 'learn')
    review.answer([{ ...form('してみる'), verdict: 'yes' }])
    pressX(review)
    expect(answersIn(project).してみる).toBe('no')
    expect(review.view(form('する'))).toMatchObject({
      done: 1,
      item: { related: { candidate: { verdict: 'no-form' } } },
    })
  })
})

test('a ruling on a form or on the candidate overrules the votes on the other', async () => {
  const project = await projectWith()
  record(project, ['仕事 を与える no-form'], 'A')
  record(project, ['仕事 を与える させる yes'], 'B')
  const review = new Review(project, 'C', 'item:ruling')
  review.answer([{ ...form('させる'), verdict: 'yes' }])
  expect(answersIn(project, 1)).toEqual({ させる: 'yes', all: 'has-form' })
  review.answer([{ ...CANDIDATE, verdict: 'no-verb' }])
  expect(answersIn(project, 1)).toEqual({ させる: 'no', all: 'no-verb' })
})

describe('by files', () => {
  const YES = { n: '仕事', c: 'を', v: '与えた', form: 'させる', verdict: 'yes' }
  const NO_FORM = { kind: 'candidate', n: '仕事', c: 'を', v: '与える', verdict: 'no-form' }

  test.each([
    [[[YES], [NO_FORM]], { させる: 'no', all: 'no-form' }],
    [[[NO_FORM], [YES]], { させる: 'yes' }],
    [[[YES, NO_FORM]], { all: 'no-form' }],
    [[[NO_FORM, YES]], { させる: 'yes' }],
  ])('the later of two answers that contradict each other stands: %#', async (files, left) => {
    const [project, folder] = [await projectWith(), scratch()]
    for (const [index, rows] of files.entries()) {
      const file = folder.write(`${index}.jsonl`, toJsonLines(rows))
      await run(answerOperations.answers.add, project, { file, annotator: 'A' })
    }
    expect(answersIn(project)).toEqual(left)
  })
})

test('the engine’s figures and the comparison count the same items of a test sample', async () => {
  const project = await projectWith()
  const list = addSample(project)
  // As from a blind file, these come with no prediction.
  record(project, ['仕事 を与える する no', '仕事 を与える される unsure', '仕事 を与える してみる yes'])
  const { items, tp, fn } = evaluate(project, { list })
  expect({ items, positives: tp + fn }).toEqual({ items: 2, positives: 1 })
  expect(goldFolds(project, { seed: 0 }).gold).toMatchObject({ items: 2, positives: 1 })
})
