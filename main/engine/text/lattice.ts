import { type Dictionary, RANGE_BITS, TRIE_STRIDE } from './dictionary'

/** The most characters searched at once. It bounds memory and keeps costs within 31 bits. */
export const MAX_SPAN = 2048
/** The context before the first word and after the last. */
const BOUNDARY = 0
const NONE = -1
const RANGE_MASK = (1 << RANGE_BITS) - 1
const HIGHEST_COST = 0x3fffffff

// The fields of a node: a word that ends at some position.
const COST = 0
const CONTEXT = 1
const NEXT_ENDING_HERE = 2
const ENTRY = 3
const START = 4
const NODE_STRIDE = 5
/** More words than start at any one character of IPADIC. */
const MAX_WORDS_AT_ONCE = 64
const MAX_NODES = MAX_SPAN * MAX_WORDS_AT_ONCE

/** Viterbi search for the cheapest division of characters into words. It allocates nothing. */
export class Lattice {
  /** The best path of the last search, last word first. */
  readonly pathEntries = new Int32Array(MAX_SPAN)
  readonly pathStarts = new Int32Array(MAX_SPAN)

  private readonly nodes = new Int32Array(MAX_NODES * NODE_STRIDE)
  private readonly lastEndingAt = new Int32Array(MAX_SPAN + 1)
  private readonly labels = new Int32Array(MAX_SPAN + 1)
  private readonly kinds = new Uint8Array(MAX_SPAN + 1)
  /** Cost and context of each word that ends where the search stands, side by side for the inner loop. */
  private readonly previous = new Int32Array(2 * MAX_NODES)
  private nodeEnd = 0

  constructor(private readonly dictionary: Dictionary) {}

  /** Searches `codePoints[from, to)` and returns the number of words on the best path. */
  search(codePoints: Int32Array, from: number, to: number): number {
    this.classify(codePoints, from, to)
    this.findWords(to - from)
    return this.traceBack(from, to - from)
  }

  private classify(codePoints: Int32Array, from: number, to: number): void {
    const { labels, kinds } = this.dictionary.sections
    for (let i = from; i < to; i++) {
      const point = codePoints[i]!
      // Beyond the 16-bit tables, a rare kanji stands in for planes 2 and 3, and U+FFFF for the rest.
      const unit = point <= 0xffff ? point : point >> 17 === 1 ? 0x3400 : 0xffff
      this.labels[i - from] = labels[unit]!
      this.kinds[i - from] = kinds[unit]!
      this.lastEndingAt[i - from + 1] = NONE
    }
    this.labels[to - from] = 0
  }

  private findWords(length: number): void {
    const { labels, kinds, lastEndingAt, nodes } = this
    const { trie } = this.dictionary.sections
    const { characterKinds } = this.dictionary.header
    nodes[COST] = 0
    nodes[CONTEXT] = BOUNDARY
    nodes[NEXT_ENDING_HERE] = NONE
    lastEndingAt[0] = 0
    this.nodeEnd = NODE_STRIDE
    let runEnd = 0
    for (let start = 0; start < length; start++) {
      if (lastEndingAt[start] === NONE) continue
      const previousEnd = this.gatherPrevious(start)
      const nodeEndBefore = this.nodeEnd
      for (let end = start, slot = 0; ;) {
        const child = trie[slot + 1]! + labels[end++]! * TRIE_STRIDE
        if (trie[child] !== slot) break
        slot = child
        if (trie[slot + 2] !== 0) this.addWords(trie[slot + 2]!, start, end, previousEnd)
      }
      const kind = characterKinds[kinds[start]!]!
      if (!kind.alwaysGuess && this.nodeEnd > nodeEndBefore) continue
      // Remembering where the run ends keeps a long run linear.
      if (runEnd <= start) runEnd = start + 1
      if (kind.takesRun) while (runEnd < length && kinds[runEnd] === kinds[start]) runEnd++
      this.addWords(kind.entries, start, runEnd, previousEnd)
    }
  }

  private gatherPrevious(position: number): number {
    const { nodes, previous } = this
    let end = 0
    for (let node = this.lastEndingAt[position]!; node !== NONE; node = nodes[node + NEXT_ENDING_HERE]!) {
      previous[end++] = nodes[node + COST]!
      previous[end++] = nodes[node + CONTEXT]!
    }
    return end
  }

  private addWords(entryRange: number, start: number, end: number, previousEnd: number): void {
    const { nodes, previous, lastEndingAt } = this
    const { costsAndContexts, connectionCosts } = this.dictionary.sections
    const { contextCount } = this.dictionary.header
    const first = entryRange >> RANGE_BITS
    let node = this.nodeEnd
    let last = lastEndingAt[end]!
    for (let entry = first; entry < first + (entryRange & RANGE_MASK); entry++) {
      const context = costsAndContexts[entry]! & 0xffff
      const row = Math.imul(context, contextCount)
      let best = HIGHEST_COST
      for (let i = 0; i < previousEnd; i += 2) {
        // A minimum without a branch, which the processor would guess wrong half the time.
        const gain = (previous[i]! + connectionCosts[(row + previous[i + 1]!) | 0]! - best) | 0
        best = (best + (gain & (gain >> 31))) | 0
      }
      nodes[node + COST] = best + (costsAndContexts[entry]! >> 16)
      nodes[node + CONTEXT] = context
      nodes[node + NEXT_ENDING_HERE] = last
      nodes[node + ENTRY] = entry
      nodes[node + START] = start
      last = node
      node += NODE_STRIDE
    }
    lastEndingAt[end] = last
    this.nodeEnd = node
  }

  /** Nodes keep no link to their best predecessor: finding it again for the few on the path is cheaper. */
  private traceBack(from: number, length: number): number {
    const { nodes } = this
    let count = 0
    for (let position = length, context = BOUNDARY; position > 0; count++) {
      const node = this.cheapestBefore(position, context)
      position = nodes[node + START]!
      context = nodes[node + CONTEXT]!
      this.pathEntries[count] = nodes[node + ENTRY]!
      this.pathStarts[count] = from + position
    }
    return count
  }

  private cheapestBefore(position: number, context: number): number {
    const { nodes } = this
    const { connectionCosts } = this.dictionary.sections
    const row = context * this.dictionary.header.contextCount
    let best = HIGHEST_COST
    let bestNode = NONE
    for (let node = this.lastEndingAt[position]!; node !== NONE; node = nodes[node + NEXT_ENDING_HERE]!) {
      const cost = nodes[node + COST]! + connectionCosts[row + nodes[node + CONTEXT]!]!
      // The list runs backwards, so a tie goes to the word found first.
      if (cost > best) continue
      best = cost
      bestNode = node
    }
    return bestNode
  }
}
