import { getOrCreate, groupBy, range } from '../collections'
import { isSlip, lettersOf, sharedEnds, unitsOf } from './edits'
import { searchTwins } from './search'

export interface Twin {
  /** The position of the closest copy. */
  at: number
  /** The share of the longer text that no edit touches, spacing, punctuation, width and case aside. */
  similarity: number
}

/** For each position, the first of all those that a chain of twins links it to. `twinOf` gives −1 for none. */
export function clustersOf(count: number, twinOf: (at: number) => number): Int32Array {
  const parents = Int32Array.from({ length: count }, (_, at) => at)
  function rootOf(at: number): number {
    while (parents[at] !== at) at = parents[at] = parents[parents[at]!]!
    return at
  }
  for (let at = 0; at < count; at++) {
    const twin = twinOf(at)
    if (twin < 0) continue
    const [a, b] = [rootOf(at), rootOf(twin)]
    parents[Math.max(a, b)] = Math.min(a, b)
  }
  return parents.map((_, at) => rootOf(at))
}

const LEAST_FILLINGS = 3
const SLOT_UNITS = 12

/** Where `a` and `b` differ in one short stretch that is no mere slip, insertion or deletion, its place in `a`. */
function replacedStretch(a: string, b: string) {
  const [head, tail] = sharedEnds(a, b)
  const [from, to] = [a.slice(head, a.length - tail), b.slice(head, b.length - tail)]
  const isReplaced = from !== '' && to !== '' && !isSlip(from, to) && unitsOf(from) <= SLOT_UNITS
  return isReplaced ? { start: head, end: a.length - tail } : undefined
}

/** One changed word makes a near copy, but where most of a hub's near copies change the same word, they fill in a template. */
function partTemplates(texts: readonly string[], twins: Int32Array, hubs: Int32Array): void {
  const spokes = range(texts.length).filter((at) => hubs[at]! >= 0)
  for (const [hub, members] of groupBy(spokes, (at) => hubs[at]!)) {
    if (members.length < LEAST_FILLINGS) continue
    const byPlace = new Map<number, number[]>()
    for (const at of members) {
      const { start = 0, end = 0 } = replacedStretch(texts[hub]!, texts[at]!) ?? {}
      for (let place = start; place < end; place++) getOrCreate(byPlace, place, () => []).push(at)
    }
    const fillers = [...byPlace.values()].reduce((a, b) => (b.length > a.length ? b : a), [])
    if (fillers.length < LEAST_FILLINGS || 2 * fillers.length <= members.length) continue
    const family = new Set([hub, ...fillers])
    for (const at of family)
      if (family.has(twins[at]!) && replacedStretch(texts[at]!, texts[twins[at]!]!)) twins[at] = -1
  }
}

/** Each text's closest copy or near copy: among `others` if they are given, and otherwise among the texts themselves. */
export function findTwins(
  texts: readonly string[],
  others?: readonly string[],
  onProgress?: (fraction: number) => void,
): (Twin | undefined)[] {
  const numbers = new Map<string, number>()
  const numberOf = (text: string) => getOrCreate(numbers, lettersOf(text), () => numbers.size)
  const own = Int32Array.from(texts, numberOf)
  const offered = others ? Int32Array.from(others, numberOf) : own
  // The first two positions at which each different text is offered.
  const [firsts, seconds] = [new Int32Array(numbers.size).fill(-1), new Int32Array(numbers.size).fill(-1)]
  for (let at = offered.length - 1; at >= 0; at--) {
    seconds[offered[at]!] = firsts[offered[at]!]!
    firsts[offered[at]!] = at
  }
  const copyOf = (number: number, at: number) =>
    others || firsts[number] !== at ? firsts[number]! : seconds[number]!
  const lacksCopy = new Uint8Array(numbers.size)
  for (const [at, number] of own.entries()) lacksCopy[number] = Number(copyOf(number, at) < 0)
  const different = [...numbers.keys()]
  const { twins, similarities, hubs } = searchTwins({
    texts: different,
    seeks: (number) => lacksCopy[number] === 1,
    offers: (number) => firsts[number]! >= 0,
    onProgress,
  })
  partTemplates(different, twins, hubs)
  return Array.from(own, (number, at) => {
    if (!lacksCopy[number]) return { at: copyOf(number, at), similarity: 1 }
    return twins[number]! < 0 ? undefined : { at: firsts[twins[number]!]!, similarity: similarities[number]! }
  })
}
