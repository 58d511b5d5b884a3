import { expect, test } from 'vitest'
import { expectedGains } from '../../../main/engine/classify/influence'
import { leaveEachOut, refitCount } from '../../../main/engine/classify/misleading'
import { train } from '../../../main/engine/classify/predict'
import { range } from '../../../main/engine/collections'
import { topicRows } from '../../support/topics'
import { transfer } from './support'

const sized = (size: number, classes: number) =>
  range(size).map((row) => ({ row, label: String(row % classes), weight: 1 }))

test.each([
  [10_000, 3, {}, 10_000],
  [750, 150, {}, 100],
  [100_000, 2, {}, 100],
  [750, 150, { all: true }, 750],
  [750, 150, { classifier: 'svm' }, 750],
])('of %d examples in %d classes, with %o, %d are refitted', (size, classes, settings, count) =>
  expect(refitCount({ examples: sized(size, classes), classifier: 'default', ...settings })).toBe(count),
)

test('the limit counts the classes', () => {
  const plan = { examples: sized(2001, 150), classifier: 'default', all: true }
  expect(() => refitCount(plan)).toThrow('with 150 classes the limit is 2000')
})

test('nearly all of the examples that the estimate puts first do mislead', async () => {
  const withOneNoun = (rows) => rows.map((row) => ({ ...row, text: row.text.replace(/や..や../, '') }))
  const { problem, examples, targets, targetRows } = await transfer(
    withOneNoun(topicRows({ count: 160, domain: 'chat', wrong: 0.25 })),
    withOneNoun(topicRows({ count: 90, domain: 'news', seed: 1 })),
  )
  const { labels, answers, fitted } = train(problem, examples, targetRows, 'default', { isClose: true })
  const expected = expectedGains(
    problem.solver,
    fitted(),
    answers,
    targets.map(({ label }) => labels.indexOf(label)),
  )
  const first = range(160)
    .sort((a, b) => expected[b] - expected[a])
    .slice(0, 40)
  const misleading = leaveEachOut(problem, { examples, targets, classifier: 'default' }).filter(
    ({ gain }) => gain > 0,
  )
  expect(misleading.length).toBeLessThan(80)
  expect(misleading.filter(({ row }) => first.includes(row)).length).toBeGreaterThan(0.85 * first.length)
})
