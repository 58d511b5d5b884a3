import { expect, test } from 'vitest'
import { wordDifference } from '../../renderer/components/word-difference'

test.each([
  ['会議は延期された。', '会議は中止された。', ['延期'], ['中止']],
  ['It was put off today.', 'It was postponed today.', ['put off'], ['postponed']],
  ['𠮷田は😀犬を見た', '𠮷田は😀猫を見た', ['犬'], ['猫']],
  ['same  words', 'same words', [], []],
  ['gone', '', ['gone'], []],
])('%s and %s differ by whole words', (first, second, ...expected) => {
  const marked = wordDifference(first, second).map((spans, side) =>
    spans.map(({ start, end }) => Array.from([first, second][side]).slice(start, end).join('')),
  )
  expect(marked).toEqual(expected)
})
