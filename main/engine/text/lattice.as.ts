// Viterbi search for the cheapest division of characters into words. lattice.ts fills its memory and calls it.

/** As in lattice.ts. */
const MAX_SPAN: u32 = 2048
/** As in dictionary.ts. */
const RANGE_BITS = 5
const TRIE_STRIDE: u32 = 3
/** More words than start, or end, at any one character. */
const MAX_WORDS: u32 = 129
const HIGHEST_COST = 0x3fffffff

// A node is a word with the cost of the best path through it. Those that end at one position are adjacent.
const COST = 0
/** Twice the context: an offset into a row of connection costs. */
const COLUMN = 4
const ENTRY = 8
const START = 12
const NODE_BYTES: u32 = 16
const POSITION_BYTES: u32 = MAX_WORDS * NODE_BYTES

// Arrays by position.
const SPAN_BYTES: u32 = 4 * (MAX_SPAN + 16)
export const codePoints: u32 = 64
export const pathEntries: u32 = codePoints + SPAN_BYTES
export const pathStarts: u32 = pathEntries + SPAN_BYTES
const LABELS: u32 = pathStarts + SPAN_BYTES
const KINDS: u32 = LABELS + SPAN_BYTES
const NODE_ENDS: u32 = KINDS + SPAN_BYTES
// The words that start where the search stands.
const WORD_BYTES: u32 = 4 * (MAX_WORDS + 15)
const WORD_VALUES: u32 = NODE_ENDS + SPAN_BYTES
const WORD_ENTRIES: u32 = WORD_VALUES + WORD_BYTES
const WORD_ENDS: u32 = WORD_ENTRIES + WORD_BYTES
const WORD_COSTS: u32 = WORD_ENDS + WORD_BYTES
const NODES: u32 = WORD_COSTS + WORD_BYTES
/** The dictionary's tables go from here on. */
export const workspaceEnd: u32 = NODES + (MAX_SPAN + 1) * POSITION_BYTES

let trie: u32 = 0
let labels: u32 = 0
let kinds: u32 = 0
let guesses: u32 = 0
let connectionCosts: u32 = 0
let costsAndContexts: u32 = 0
let rowBytes: u32 = 0

/** Takes the address of each table. `guessesAt` has `entries << 2 | takesRun << 1 | alwaysGuess` by kind. */
export function useDictionary(
  trieAt: u32,
  labelsAt: u32,
  kindsAt: u32,
  guessesAt: u32,
  connectionCostsAt: u32,
  costsAndContextsAt: u32,
  contextCount: u32,
): void {
  trie = trieAt
  labels = labelsAt
  kinds = kindsAt
  guesses = guessesAt
  connectionCosts = connectionCostsAt
  costsAndContexts = costsAndContextsAt
  rowBytes = 2 * contextCount
}

function nodesAt(position: u32): u32 {
  return NODES + position * POSITION_BYTES
}

function rowOf(costAndContext: u32): u32 {
  return connectionCosts + (costAndContext & 0xffff) * rowBytes
}

function classify(length: u32): void {
  for (let i: u32 = 0; i < length; i++) {
    const point = load<u32>(4 * i, codePoints)
    // Beyond the 16-bit tables, a rare kanji stands in for planes 2 and 3, and U+FFFF for the rest.
    const unit: u32 = point <= 0xffff ? point : point >> 17 == 1 ? 0x3400 : 0xffff
    store<u32>(4 * i, <u32>load<u16>(labels + 2 * unit) * TRIE_STRIDE, LABELS)
    store<u8>(i, load<u8>(kinds + unit), KINDS)
    store<u32>(4 * i + 4, nodesAt(i + 1), NODE_ENDS)
  }
  store<u32>(4 * length, 0, LABELS)
}

/** Lists a range of entries after the first `listed` bytes of words, four at a time. */
function listWords(listed: u32, range: u32, end: u32): u32 {
  const first = range >> RANGE_BITS
  const bytes: u32 = 4 * (range & ((1 << RANGE_BITS) - 1))
  let at: u32 = 0
  do {
    v128.store(listed + at, v128.load(costsAndContexts + 4 * first + at), WORD_VALUES)
    v128.store(listed + at, i32x4.add(i32x4.splat(<i32>(first + (at >> 2))), i32x4(0, 1, 2, 3)), WORD_ENTRIES)
    v128.store(listed + at, i32x4.splat(<i32>end), WORD_ENDS)
    at += 16
  } while (at < bytes)
  return listed + bytes
}

function childOf(slot: u32, position: u32): u32 {
  return load<u32>(trie + 4 * slot, 4) + load<u32>(4 * position, LABELS)
}

function listKnownWords(start: u32): u32 {
  let listed: u32 = 0
  let slot: u32 = 0
  let end = start
  for (let child = childOf(slot, end); load<u32>(trie + 4 * child) == slot; child = childOf(slot, end)) {
    slot = child
    listed = inline.always(listWords(listed, load<u32>(trie + 4 * slot, 8), ++end))
  }
  return listed
}

/** The cheapest way to reach each listed word. Four words go side by side, with no branch to guess wrong. */
function costWords(listed: u32, start: u32): void {
  const nodesEnd = load<u32>(4 * start, NODE_ENDS)
  for (let at: u32 = 0; at < listed; at += 16) {
    const row0 = rowOf(load<u32>(at, WORD_VALUES))
    const row1 = rowOf(load<u32>(at + 4, WORD_VALUES))
    const row2 = rowOf(load<u32>(at + 8, WORD_VALUES))
    const row3 = rowOf(load<u32>(at + 12, WORD_VALUES))
    let best = i32x4.splat(HIGHEST_COST)
    let node = nodesAt(start)
    do {
      const column = load<u32>(node, COLUMN)
      let links = v128.load32_zero(row0 + column)
      links = v128.load16_lane(row1 + column, links, 1)
      links = v128.load16_lane(row2 + column, links, 2)
      links = v128.load16_lane(row3 + column, links, 3)
      best = i32x4.min_s(best, i32x4.add(i32x4.extend_low_i16x8_s(links), v128.load32_splat(node, COST)))
      node += NODE_BYTES
    } while (node < nodesEnd)
    v128.store(at, i32x4.add(best, i32x4.shr_s(v128.load(at, WORD_VALUES), 16)), WORD_COSTS)
  }
}

function writeNode(node: u32, word: u32, start: u32): void {
  store<i32>(node, load<i32>(word, WORD_COSTS), COST)
  store<u32>(node, 2 * <u32>load<u16>(word, WORD_VALUES), COLUMN)
  store<u32>(node, load<u32>(word, WORD_ENTRIES), ENTRY)
  store<u32>(node, start, START)
}

function addNode(word: u32, start: u32): void {
  const end = load<u32>(word, WORD_ENDS)
  const node = load<u32>(4 * end, NODE_ENDS)
  writeNode(node, word, start)
  store<u32>(4 * end, node + NODE_BYTES, NODE_ENDS)
}

/** Every character of a run guesses words that end with it. Keeping the cheapest of each bounds their number. */
function addGuess(word: u32, start: u32): void {
  const end = load<u32>(word, WORD_ENDS)
  for (let node = nodesAt(end); node < load<u32>(4 * end, NODE_ENDS); node += NODE_BYTES) {
    if (load<u32>(node, ENTRY) != load<u32>(word, WORD_ENTRIES)) continue
    if (load<i32>(word, WORD_COSTS) < load<i32>(node, COST)) writeNode(node, word, start)
    return
  }
  addNode(word, start)
}

function findWords(length: u32): void {
  v128.store(NODES, i32x4.splat(0))
  store<u32>(NODE_ENDS, NODES + NODE_BYTES)
  let runEnd: u32 = 0
  for (let start: u32 = 0; start < length; start++) {
    if (load<u32>(4 * start, NODE_ENDS) == nodesAt(start)) continue
    const known = inline.always(listKnownWords(start))
    const kind = load<u8>(start, KINDS)
    const guess = load<u32>(guesses + 4 * <u32>kind)
    let listed = known
    if (guess & 1 || known == 0) {
      // Remembering where the run ends keeps a long run linear.
      if (runEnd <= start) runEnd = start + 1
      if (guess & 2) while (runEnd < length && load<u8>(runEnd, KINDS) == kind) runEnd++
      listed = listWords(known, guess >> 2, runEnd)
    }
    inline.always(costWords(listed, start))
    for (let word: u32 = 0; word < known; word += 4) inline.always(addNode(word, start))
    for (let word = known; word < listed; word += 4) inline.always(addGuess(word, start))
  }
}

/** Nodes keep no link to their best predecessor: finding it again for the few on the path is cheaper. */
function cheapestBefore(position: u32, context: u32): u32 {
  const row = rowOf(context)
  const nodesEnd = load<u32>(4 * position, NODE_ENDS)
  // The address breaks ties in favour of the word found first.
  let best = i64.MAX_VALUE
  for (let node = nodesAt(position); node < nodesEnd; node += NODE_BYTES) {
    const cost = load<i32>(node, COST) + load<i16>(row + load<u32>(node, COLUMN))
    best = min(((<i64>cost) << 32) | node, best)
  }
  return <u32>best
}

/** Searches the first `length` code points, and returns the number of words on the best path, last first. */
export function search(length: u32): u32 {
  classify(length)
  findWords(length)
  let count: u32 = 0
  for (let position = length, context: u32 = 0; position > 0; count++) {
    const node = cheapestBefore(position, context)
    position = load<u32>(node, START)
    context = load<u32>(node, COLUMN) >> 1
    store<u32>(4 * count, load<u32>(node, ENTRY), pathEntries)
    store<u32>(4 * count, position, pathStarts)
  }
  return count
}
