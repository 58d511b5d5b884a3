// Viterbi search for the cheapest division of characters into words. tokenizer.ts fills its memory and calls it.

/** As in tokenizer.ts. */
const MAX_SPAN: u32 = 2048
/** As in dictionary.ts. */
const RANGE_BITS = 5
const TRIE_STRIDE: u32 = 3
/** Of IPADIC's words at most 27 start, or end, at one character, and 7 guesses join them. */
const MAX_WORDS: u32 = 41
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
/** Four bytes for each word listed so far that starts there. */
const LISTED: u32 = NODE_ENDS + SPAN_BYTES
// The walks through the trie that are still going: where each started, and its slot.
const WALK_STARTS: u32 = LISTED + SPAN_BYTES
const WALK_SLOTS: u32 = WALK_STARTS + SPAN_BYTES
// The walks that have just reached a word: where each started, and its entry range.
const HIT_STARTS: u32 = WALK_SLOTS + SPAN_BYTES
const HIT_RANGES: u32 = HIT_STARTS + SPAN_BYTES

// The words that start at a position: `cost << 16 | context` of each, then `entry << END_BITS | end` of each.
const END_BITS = 12
const WORD_BYTES: u32 = 4 * (MAX_WORDS + 7)
const WORD_COSTS: u32 = HIT_RANGES + SPAN_BYTES
const WORDS: u32 = WORD_COSTS + WORD_BYTES
const NODES: u32 = WORDS + MAX_SPAN * 2 * WORD_BYTES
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

function wordsAt(position: u32): u32 {
  return WORDS + position * 2 * WORD_BYTES
}

function rowOf(context: u32): u32 {
  return connectionCosts + context * rowBytes
}

function classify(length: u32): void {
  for (let i: u32 = 0; i < length; i++) {
    const point = load<u32>(4 * i, codePoints)
    // Beyond the 16-bit tables, a rare kanji stands in for planes 2 and 3, and U+FFFF for the rest.
    const unit: u32 = point <= 0xffff ? point : point >> 17 == 1 ? 0x3400 : 0xffff
    store<u32>(4 * i, <u32>load<u16>(labels + 2 * unit) * TRIE_STRIDE, LABELS)
    store<u8>(i, load<u8>(kinds + unit), KINDS)
    store<u32>(4 * i + 4, nodesAt(i + 1), NODE_ENDS)
    store<u32>(4 * i, 0, LISTED)
    store<u32>(4 * i, i, WALK_STARTS)
    store<u32>(4 * i, 0, WALK_SLOTS)
  }
  store<u32>(4 * length, 0, LABELS)
}

/** Adds a range of entries to the words that start at `start`, four at a time. */
function listWords(range: u32, start: u32, end: u32): void {
  const first = range >> RANGE_BITS
  const bytes: u32 = 4 * (range & ((1 << RANGE_BITS) - 1))
  const listed = load<u32>(4 * start, LISTED)
  const words = wordsAt(start) + listed
  let at: u32 = 0
  do {
    const entries = i32x4.add(i32x4.splat(first + (at >> 2)), i32x4(0, 1, 2, 3))
    v128.store(words + at, v128.load(costsAndContexts + 4 * first + at))
    v128.store(words + at, v128.or(i32x4.shl(entries, END_BITS), i32x4.splat(end)), WORD_BYTES)
    at += 16
  } while (at < bytes)
  store<u32>(4 * start, listed + bytes, LISTED)
}

/** Moves each walk on by a character. With no branch on what it reads, the processor awaits many slots at once. */
function stepWalks(walks: u32, depth: u32): void {
  for (let walk: u32 = 0; walk < walks; walk += 4) {
    const slot = load<u32>(walk, WALK_SLOTS)
    const label = load<u32>(4 * (load<u32>(walk, WALK_STARTS) + depth), LABELS)
    const child = load<u32>(trie + 4 * slot, 4) + label
    const mask = -(<u32>(load<u32>(trie + 4 * child) == slot))
    const range = load<u32>(trie + 4 * child, 8) & mask
    store<u32>(walk, child & mask, WALK_SLOTS)
    store<u32>(walk, range, HIT_RANGES)
    // WebAssembly has no prefetch: this read, soon overwritten, has the entries cached for `listWords`.
    store<u32>(walk, load<u32>(costsAndContexts + 4 * (range >> RANGE_BITS)), HIT_STARTS)
  }
}

/** Walks the trie from every position in step, dropping the walks that fail. */
function listKnownWords(length: u32): void {
  for (let depth: u32 = 0, walks: u32 = 4 * length; walks > 0; depth++) {
    stepWalks(walks, depth)
    let going: u32 = 0
    let hits: u32 = 0
    for (let walk: u32 = 0; walk < walks; walk += 4) {
      const start = load<u32>(walk, WALK_STARTS)
      const slot = load<u32>(walk, WALK_SLOTS)
      const range = load<u32>(walk, HIT_RANGES)
      store<u32>(going, start, WALK_STARTS)
      store<u32>(going, slot, WALK_SLOTS)
      store<u32>(hits, start, HIT_STARTS)
      store<u32>(hits, range, HIT_RANGES)
      going += (<u32>(slot != 0)) << 2
      hits += (<u32>(range != 0)) << 2
    }
    for (let hit: u32 = 0; hit < hits; hit += 4) {
      const start = load<u32>(hit, HIT_STARTS)
      inline.always(listWords(load<u32>(hit, HIT_RANGES), start, start + depth + 1))
    }
    walks = going
  }
}

/** The cheapest way to reach each word at `start`. Four words go side by side, with no branch to guess wrong. */
function costWords(start: u32, listed: u32): void {
  const words = wordsAt(start)
  const nodesEnd = load<u32>(4 * start, NODE_ENDS)
  for (let at: u32 = 0; at < listed; at += 16) {
    const row0 = rowOf(load<u16>(words + at))
    const row1 = rowOf(load<u16>(words + at, 4))
    const row2 = rowOf(load<u16>(words + at, 8))
    const row3 = rowOf(load<u16>(words + at, 12))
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
    v128.store(at, i32x4.add(best, i32x4.shr_s(v128.load(words + at), 16)), WORD_COSTS)
  }
}

function entryOf(start: u32, word: u32): u32 {
  return load<u32>(wordsAt(start) + word, WORD_BYTES) >> END_BITS
}

function endOf(start: u32, word: u32): u32 {
  return load<u32>(wordsAt(start) + word, WORD_BYTES) & ((1 << END_BITS) - 1)
}

function writeNode(node: u32, start: u32, word: u32): void {
  store<i32>(node, load<i32>(word, WORD_COSTS), COST)
  store<u32>(node, 2 * <u32>load<u16>(wordsAt(start) + word), COLUMN)
  store<u32>(node, inline.always(entryOf(start, word)), ENTRY)
  store<u32>(node, start, START)
}

function addNode(start: u32, word: u32): void {
  const end = inline.always(endOf(start, word))
  const node = load<u32>(4 * end, NODE_ENDS)
  inline.always(writeNode(node, start, word))
  store<u32>(4 * end, node + NODE_BYTES, NODE_ENDS)
}

/** Every character of a run guesses words that end with it. Keeping the cheapest of each bounds their number. */
function addGuess(start: u32, word: u32): void {
  const end = endOf(start, word)
  for (let node = nodesAt(end); node < load<u32>(4 * end, NODE_ENDS); node += NODE_BYTES) {
    if (load<u32>(node, ENTRY) != entryOf(start, word)) continue
    if (load<i32>(word, WORD_COSTS) < load<i32>(node, COST)) writeNode(node, start, word)
    return
  }
  addNode(start, word)
}

function findPaths(length: u32): void {
  v128.store(NODES, i32x4.splat(0))
  store<u32>(NODE_ENDS, NODES + NODE_BYTES)
  let runEnd: u32 = 0
  for (let start: u32 = 0; start < length; start++) {
    if (load<u32>(4 * start, NODE_ENDS) == nodesAt(start)) continue
    const known = load<u32>(4 * start, LISTED)
    const kind = load<u8>(start, KINDS)
    const guess = load<u32>(guesses + 4 * <u32>kind)
    if (guess & 1 || known == 0) {
      // Remembering where the run ends keeps a long run linear.
      if (runEnd <= start) runEnd = start + 1
      if (guess & 2) while (runEnd < length && load<u8>(runEnd, KINDS) == kind) runEnd++
      listWords(guess >> 2, start, runEnd)
    }
    const listed = load<u32>(4 * start, LISTED)
    inline.always(costWords(start, listed))
    for (let word: u32 = 0; word < known; word += 4) inline.always(addNode(start, word))
    for (let word = known; word < listed; word += 4) inline.always(addGuess(start, word))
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
  listKnownWords(length)
  findPaths(length)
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
