import { expect, test } from 'vitest'
import { range } from '../../../../main/engine/collections'
import { inOrderOfDraw, topOfEachPattern } from '../../../../main/engine/paraphrase/study/samplers'

const candidates = [
  { n: '検討', c: 'を', v: '行う', count: 10 },
  { n: '指導', c: 'を', v: '受ける', count: 20 },
  { n: '調査', c: 'を', v: '行う', count: 65 },
  { n: '点検', c: 'を', v: '行う', count: 5 },
]

test("the training sample is each pattern's most frequent candidates", () => {
  expect(topOfEachPattern(candidates, 2).map(({ n }) => n)).toEqual(['調査', '検討', '指導'])
})

test('the first draw follows the counts', () => {
  const firsts = range(4000).map((seed) => inOrderOfDraw(candidates, seed)[0])
  for (const candidate of candidates) {
    expect(firsts.filter((first) => first === candidate).length / 4000).toBeCloseTo(
      candidate.count / 100,
      1.4,
    )
  }
})

test('a draw depends on the seed and not on the order given', () => {
  expect(inOrderOfDraw(candidates.toReversed(), 7)).toEqual(inOrderOfDraw(candidates, 7))
})
