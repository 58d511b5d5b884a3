import fc from 'fast-check'
import { expect, test } from 'vitest'
import { groupBy, range } from '../../../main/engine/collections'
import { deal } from '../../../main/engine/team/deal'

test('every item is dealt once, or to as many people as asked, and bundles stay whole', () => {
  const plans = fc.record({
    annotators: fc.integer({ min: 2, max: 6 }),
    overlap: fc.constantFrom(0, 0.2, 0.5, 1),
    copies: fc.integer({ min: 2, max: 6 }),
    seed: fc.nat(),
  })
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 40 }), plans, (bundles, plan) => {
      const hands = deal(range(3 * bundles), (item) => String(Math.floor(item / 3)), plan)
      const times = [...groupBy(hands.flat(), (item) => item).values()].map(({ length }) => length)
      expect(times).toHaveLength(3 * bundles)
      expect(times.filter((count) => count > 1)).toEqual(
        Array(3 * Math.round(plan.overlap * bundles)).fill(Math.min(plan.copies, plan.annotators)),
      )
      for (const hand of hands)
        expect(new Set(hand.map((item) => Math.floor(item / 3))).size).toBe(hand.length / 3)
    }),
    { seed: 1 },
  )
})

test('pairs share the overlap evenly, and hands are of one size', () => {
  const hands = deal(range(120), String, { annotators: 4, overlap: 0.5, copies: 2, seed: 0 })
  expect(hands.map(({ length }) => length)).toEqual([45, 45, 45, 45])
  const shared = hands.flatMap((hand, index) =>
    hands.slice(index + 1).map((other) => hand.filter((item) => other.includes(item)).length),
  )
  expect(shared).toEqual([10, 10, 10, 10, 10, 10])
})

test('each person has an order of their own, which the seed repeats', () => {
  const plan = { annotators: 2, overlap: 1, copies: 2, seed: 5 }
  const hands = deal(range(20), String, plan)
  expect(hands[0]).not.toEqual(hands[1])
  expect(deal(range(20), String, plan)).toEqual(hands)
})
