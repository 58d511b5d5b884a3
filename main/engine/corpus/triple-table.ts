import { compareText, range } from '../collections'
import { mix32 } from '../random'
import { UserError } from '../user-error'

/** A slot is n, v and c together, and the count, which is 0 in an empty one. */
const STRIDE = 3
const CASE_BITS = 8
const MAX_LOAD = 0.75
const SMALL_SLOTS = 1 << 20
/** The next size would be a buffer of over 1 GB. */
const MAX_SLOTS = 1 << 26
const MAX_TRIPLES = 50_000_000

/** Distinct ⟨n,c,v⟩ in columns, ordered by v, c and n. The three are indexes into `words`, which is sorted. */
export interface TripleCounts {
  words: string[]
  size: number
  n: Int32Array
  c: Int32Array
  v: Int32Array
  count: Uint32Array
}

/** Counts triples of ids by open addressing: a `Map` is slower, and throws past 16.7M entries. */
export class TripleTable {
  size = 0
  private slots = new Int32Array(STRIDE * 256)
  private mask = 255
  /** There are few particles, so they get small numbers of their own. */
  private readonly cases: number[] = []

  add(n: number, c: number, v: number, count = 1): void {
    let place = this.cases.indexOf(c)
    if (place < 0) place = this.cases.push(c) - 1
    if (place >> CASE_BITS || v >> (31 - CASE_BITS)) throw tooMany()
    this.insert(n, (v << CASE_BITS) | place, count)
    if (this.size > this.mask * MAX_LOAD) this.grow()
  }

  forEach(visit: (n: number, c: number, v: number, count: number) => void): void {
    const { slots, cases } = this
    for (let at = 0; at < slots.length; at += STRIDE) {
      const context = slots[at + 1]!
      const count = slots[at + 2]!
      if (count !== 0)
        visit(slots[at]!, cases[context & ((1 << CASE_BITS) - 1)]!, context >> CASE_BITS, count)
    }
  }

  /** The same result whatever the order of counting. `words` spells the ids. */
  toCounts(words: readonly string[], minCount = 1): TripleCounts {
    const isUsed = new Uint8Array(words.length)
    let size = 0
    this.forEach((n, c, v, count) => {
      if (count < minCount) return
      isUsed[n] = isUsed[c] = isUsed[v] = 1
      size++
    })
    const used = range(words.length).filter((id) => isUsed[id])
    used.sort((a, b) => compareText(words[a]!, words[b]!))
    const rankOf = new Int32Array(words.length)
    used.forEach((id, rank) => (rankOf[id] = rank))
    let counts = emptyCounts(
      used.map((id) => words[id]!),
      size,
    )
    let row = 0
    this.forEach((n, c, v, count) => {
      if (count < minCount) return
      counts.n[row] = rankOf[n]!
      counts.c[row] = rankOf[c]!
      counts.v[row] = rankOf[v]!
      counts.count[row++] = count
    })
    for (const column of ['n', 'c', 'v'] as const) counts = sortedBy(counts, counts[column])
    return counts
  }

  private insert(n: number, context: number, count: number): void {
    const { slots, mask } = this
    // With the size in the hash, copying one table into a smaller one does not pile its entries up.
    for (let slot = mix32(Math.imul(n, 0x9e3779b1) ^ (context + mask)) & mask; ; slot = (slot + 1) & mask) {
      const at = slot * STRIDE
      if (slots[at + 2] === 0) {
        slots[at] = n
        slots[at + 1] = context
        this.size++
      } else if (slots[at] !== n || slots[at + 1] !== context) continue
      slots[at + 2]! += count
      return
    }
  }

  private grow(): void {
    if (this.mask + 1 === MAX_SLOTS) throw tooMany()
    const old = this.slots
    // Growing costs time when the table is small, and memory when it is large.
    this.slots = new Int32Array(old.length * (this.mask < SMALL_SLOTS ? 4 : 2))
    this.mask = this.slots.length / STRIDE - 1
    this.size = 0
    for (let at = 0; at < old.length; at += STRIDE) {
      if (old[at + 2] !== 0) this.insert(old[at]!, old[at + 1]!, old[at + 2]!)
    }
  }
}

const emptyCounts = (words: string[], size: number): TripleCounts => ({
  words,
  size,
  n: new Int32Array(size),
  c: new Int32Array(size),
  v: new Int32Array(size),
  count: new Uint32Array(size),
})

/** A counting sort, which is stable and linear. */
function sortedBy(counts: TripleCounts, column: Int32Array): TripleCounts {
  const starts = new Int32Array(counts.words.length + 1)
  for (let row = 0; row < counts.size; row++) starts[column[row]! + 1]!++
  for (let word = 1; word < starts.length; word++) starts[word]! += starts[word - 1]!
  const sorted = emptyCounts(counts.words, counts.size)
  for (let row = 0; row < counts.size; row++) {
    const to = starts[column[row]!]!++
    sorted.n[to] = counts.n[row]!
    sorted.c[to] = counts.c[row]!
    sorted.v[to] = counts.v[row]!
    sorted.count[to] = counts.count[row]!
  }
  return sorted
}

const tooMany = () =>
  new UserError(
    `a corpus can hold up to ${MAX_TRIPLES / 1e6} million distinct triples`,
    `コーパスに入る三つ組は ${MAX_TRIPLES / 1e4} 万種類までです`,
  )
