import { expect, test } from 'vitest'
import { mean, range } from '../../../main/engine/collections'
import { bootstrapInterval, inBlocks, pairedTest } from '../../../main/engine/metrics/resampling'
import { scoresOf } from '../../../main/engine/metrics/scores'

test('scores a confusion matrix', () => {
  expect(scoresOf({ tp: 3, fp: 1, fn: 2, tn: 4 })).toEqual({
    precision: 3 / 4,
    recall: 3 / 5,
    f: 2 / 3,
    accuracy: 7 / 10,
  })
})

test('a score with nothing to count is null, not zero', () => {
  expect(scoresOf({ tp: 0, fp: 0, fn: 0, tn: 2 })).toEqual({
    precision: null,
    recall: null,
    f: null,
    accuracy: 1,
  })
})

test('the bootstrap interval of a proportion is near the normal one', () => {
  const { low, high } = bootstrapInterval(
    range(400).map((i) => i % 2),
    mean,
  )
  expect(low).toBeCloseTo(0.451, 1.7)
  expect(high).toBeCloseTo(0.549, 1.7)
})

test('three wins out of three are not significant, and thirty are', () => {
  const wins = (count) => range(count).map(() => [0, 1] as const)
  expect(pairedTest(wins(3), mean).p).toBeCloseTo(0.25, 1)
  expect(pairedTest(wins(30), mean)).toMatchObject({ difference: 1, p: 1 / 1001 })
})

test('blocks keep units whole, and give the interval that the units would', () => {
  const units = range(3000).map((unit) => [unit % 2, unit % 2])
  const blocks = inBlocks(units)
  const widthOf = (parts) => {
    const { low, high } = bootstrapInterval(parts.map(mean), mean)
    return high - low
  }
  expect([blocks.length, blocks.flat().length]).toEqual([1000, 6000])
  expect(Math.abs(widthOf(blocks) / widthOf(units) - 1)).toBeLessThan(0.15)
  expect(blocks.every((block) => block.filter(Boolean).length % 2 === 0)).toBe(true)
})
