import { groupBy, range } from '../collections'
import { seededRandom, shuffled } from '../random'

export interface Deal {
  annotators: number
  /** The share of the bundles, from 0 to 1, that more than one person gets. */
  overlap: number
  /** How many people get each of those. */
  copies: number
  seed: number
}

/**
 * Each annotator's items, in an order of their own. Items of one bundle stay together. Hands differ by about
 * a bundle, and the shared bundles go round the pairs of annotators, so that every pair can be compared.
 */
export function deal<Item>(items: readonly Item[], bundleOf: (item: Item) => string, plan: Deal): Item[][] {
  const random = seededRandom(plan.seed)
  const bundles = shuffled(groupBy(items, bundleOf).values(), random)
  const hands = range(plan.annotators).map(() => ({
    bundles: [] as Item[][],
    size: 0,
    met: new Map<object, number>(),
  }))
  for (const [index, bundle] of bundles.entries()) {
    const copies = index < Math.round(plan.overlap * bundles.length) ? plan.copies : 1
    const takers: typeof hands = []
    const meetings = (hand: (typeof hands)[number]) =>
      takers.reduce((count, taker) => count + (taker.met.get(hand) ?? 0), 0)
    while (takers.length < Math.min(copies, hands.length)) {
      const free = hands.filter((hand) => !takers.includes(hand))
      takers.push(free.sort((a, b) => meetings(a) - meetings(b) || a.size - b.size)[0]!)
    }
    for (const hand of takers) {
      hand.bundles.push(bundle)
      hand.size += bundle.length
      for (const other of takers) hand.met.set(other, (hand.met.get(other) ?? 0) + 1)
    }
  }
  return hands.map((hand) => shuffled(hand.bundles, random).flatMap((bundle) => shuffled(bundle, random)))
}
