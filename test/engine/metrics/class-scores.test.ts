import { expect, test } from 'vitest'
import { range } from '../../../main/engine/collections'
import { scoreClasses, scoresByClass } from '../../../main/engine/metrics/class-scores'
import { seededRandom } from '../../../main/engine/random'

const itemsOf = (actual: string, answers: string, word = '') =>
  Array.from(actual, (label, at) => ({
    word,
    actual: label,
    answer: answers[at] === '-' ? null : answers[at],
  }))

test("macro-F1, MCC and the scores by class are scikit-learn's", () => {
  const items = itemsOf('aaaaaabbbbcccd', 'aaaabcbbbacceb')
  const { macroF1, mcc } = scoreClasses(items, null)
  expect(macroF1).toBeCloseTo(0.41212121, 7)
  expect(mcc).toBeCloseTo(0.49630991, 7)
  expect(scoresByClass(items)).toMatchObject([
    { label: 'a', support: 6, precision: 0.8, recall: 4 / 6 },
    { label: 'b', support: 4, precision: 0.6, recall: 0.75 },
    { label: 'c' },
    { label: 'd', precision: null, recall: 0, f: 0 },
    { label: 'e', support: 0, precision: 0, recall: null },
  ])
})

test("answering each word's commonest label has an MCC of 0, and no answer is no class", () => {
  const items = [...itemsOf('aaab', 'aaaa', 'x'), ...itemsOf('cccd', 'cccc', 'y')]
  expect(scoreClasses(items, null).mcc).toBe(0)
  expect(scoreClasses(itemsOf('aabb', 'aab-'), null).macroF1).toBeCloseTo((1 + 2 / 3) / 2)
})

test('the intervals hold the true scores about 95 times in 100', () => {
  const random = seededRandom(1)
  const draw = (size: number) =>
    range(size).map(() => {
      const actual = 'aaaaaabbbc'[Math.floor(10 * random())]
      return { word: '', actual, answer: random() < 0.6 ? actual : 'aab'[Math.floor(3 * random())] }
    })
  const truth = scoreClasses(draw(100_000), null)
  const samples = range(400).map(() => scoreClasses(draw(200), null))
  for (const name of ['macroF1', 'mcc']) {
    const held = samples.filter(
      ({ [`${name}Interval`]: { low, high } }) => low <= truth[name] && truth[name] <= high,
    )
    expect(held.length / 400).toBeGreaterThan(0.92)
    expect(held.length / 400).toBeLessThan(0.98)
  }
})
