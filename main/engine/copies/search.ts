// Finds each text's closest near copy without comparing every pair: MinHash sketches propose, and edits decide.

import { range, sum } from '../collections'
import { mix32 } from '../random'
import { areCloseInLength, copySimilarity, unitsOf, unitsOfCode } from './edits'

const BINS = 32
/** Three Japanese characters, or seven letters. */
const SHINGLE_UNITS = 2.7
const EMPTY = 0xffff

/** One-permutation MinHash: the least hash that falls in each bin. An empty bin repeats the next one that is not. */
function writeSketch(text: string, sketch: Uint16Array): void {
  sketch.fill(EMPTY)
  // A shingle is cut short at either end, so that the ends of a short text count as much as its middle.
  for (let first = -1; first < text.length; first++) {
    let hash = 0
    for (let at = first, units = 0; units < SHINGLE_UNITS && at <= text.length; at++) {
      const code = at < 0 || at === text.length ? EMPTY : text.charCodeAt(at)
      hash = Math.imul(hash ^ code, 0x01000193)
      units += unitsOfCode(code)
    }
    const bits = mix32(hash)
    const bin = bits & (BINS - 1)
    sketch[bin] = Math.min(sketch[bin]!, bits >>> 16)
  }
  for (let bin = 2 * BINS - 2; bin >= 0; bin--)
    if (sketch[bin % BINS] === EMPTY) sketch[bin % BINS] = sketch[(bin + 1) % BINS]!
}

const powerOfTwoAbove = (count: number) => 2 ** Math.ceil(Math.log2(count + 1))

/** How common the values of each sketch are. Among many edits of one text, the text itself has the most. */
function typicalityOf(sketches: Uint16Array): Float64Array {
  const values = Math.min(2 ** 16, powerOfTwoAbove(sketches.length))
  const counts = new Int32Array(BINS * values)
  const cellOf = (at: number) => (at % BINS) * values + (sketches[at]! & (values - 1))
  for (let at = 0; at < sketches.length; at++) counts[cellOf(at)]!++
  const totals = new Float64Array(sketches.length / BINS)
  for (let at = 0; at < sketches.length; at++) totals[Math.floor(at / BINS)]! += Math.log(counts[cellOf(at)]!)
  return totals
}

/** Texts meet where a band of their sketches agrees. Wide bands come first, as they bring the closest together. */
const BANDS = [8, 4, 2].flatMap((width) => range(BINS / width).map((at) => ({ first: at * width, width })))
/**
 * In a band, a text meets only the most typical and this many of the next shorter and longer, so that heavy
 * duplication takes linear time.
 */
const NEIGHBOURS = 6
const LEAST_AGREEING_BINS = 8
/** A text that has a twin looks further only at those whose sketch is about as close. */
const SLACK_BINS = 2
/** How many pairs are remembered for each text as already compared. */
const REMEMBERED = 4

export interface Search {
  /** Different from each other. */
  texts: readonly string[]
  /** Which texts need a twin, and which may be one. */
  seeks: (text: number) => boolean
  offers: (text: number) => boolean
  onProgress?: (fraction: number) => void
}

/** For each text, its closest near copy with their similarity, and its most typical near copy, the hub. −1 is none. */
export function searchTwins({ texts, seeks, offers, onProgress }: Search) {
  const count = texts.length
  const lengths = Float64Array.from(texts, unitsOf)
  // From here on a text is named by its rank in length, so that those which meet lie close in memory.
  const order = Int32Array.from(texts.keys()).sort((a, b) => lengths[a]! - lengths[b]! || a - b)
  const units = Float64Array.from(order, (text) => lengths[text]!)
  const isSeeking = Uint8Array.from(order, (text) => Number(seeks(text)))
  const isOffered = Uint8Array.from(order, (text) => Number(offers(text)))
  const sketches = new Uint16Array(count * BINS)
  for (let rank = 0; rank < count; rank++)
    writeSketch(texts[order[rank]!]!, sketches.subarray(rank * BINS, (rank + 1) * BINS))

  const twins = new Int32Array(count).fill(-1)
  const similarities = new Float64Array(count)
  const neededBins = new Uint8Array(count).fill(LEAST_AGREEING_BINS)
  const compared = new Int32Array(count * REMEMBERED).fill(-1)

  const typicality = typicalityOf(sketches)
  const hubs = new Int32Array(count).fill(-1)
  const hubTypicality = typicality.slice()

  function meet(rank: number, other: number, mayBeHub: boolean): void {
    const slot = rank * REMEMBERED + (other % REMEMBERED)
    if (compared[slot] === other) return
    let agreeing = 0
    // Without a branch, which would be mispredicted at every other bin.
    for (let bin = 0; bin < BINS; bin++)
      agreeing += ((sketches[rank * BINS + bin]! ^ sketches[other * BINS + bin]!) - 1) >>> 31
    if (agreeing < (mayBeHub ? LEAST_AGREEING_BINS : neededBins[rank]!)) return
    compared[slot] = other
    // In one order from either side, so that being a near copy is mutual.
    const [shorter, longer] = [Math.min(rank, other), Math.max(rank, other)]
    const similarity = copySimilarity(texts[order[shorter]!]!, texts[order[longer]!]!, units[shorter]!)
    const [text, twin] = [order[rank]!, order[other]!]
    if (similarity > 0 && typicality[other]! > hubTypicality[rank]!) {
      hubs[text] = twin
      hubTypicality[rank] = typicality[other]!
    }
    if (similarity <= similarities[text]!) return
    twins[text] = twin
    similarities[text] = similarity
    neededBins[rank] = Math.max(neededBins[rank]!, agreeing - SLACK_BINS)
  }

  const keys = new Int32Array(count)
  const latest = new Int32Array(powerOfTwoAbove(2 * sum(isOffered)))
  const earlier = new Int32Array(count)
  function sweep(first: number, step: number): void {
    latest.fill(-1)
    for (let rank = first; rank >= 0 && rank < count; rank += step) {
      const bucket = keys[rank]! & (latest.length - 1)
      let other = isSeeking[rank] ? latest[bucket]! : -1
      for (let met = 0; other >= 0 && met < NEIGHBOURS; met++, other = earlier[other]!) {
        if (!areCloseInLength(units[rank]!, units[other]!)) break
        if (keys[other] === keys[rank]) meet(rank, other, false)
      }
      if (!isOffered[rank]) continue
      earlier[rank] = latest[bucket]!
      latest[bucket] = rank
    }
  }

  function meetMostTypical(): void {
    latest.fill(-1)
    for (let rank = 0; rank < count; rank++) {
      const bucket = keys[rank]! & (latest.length - 1)
      const other = latest[bucket]!
      if (isOffered[rank] && (other < 0 || typicality[rank]! > typicality[other]!)) latest[bucket] = rank
    }
    for (let rank = 0; rank < count; rank++) {
      const other = isSeeking[rank] ? latest[keys[rank]! & (latest.length - 1)]! : -1
      if (other < 0 || keys[other] !== keys[rank] || typicality[other]! <= hubTypicality[rank]!) continue
      if (areCloseInLength(units[rank]!, units[other]!)) meet(rank, other, true)
    }
  }

  for (const [done, { first, width }] of BANDS.entries()) {
    for (let rank = 0; rank < count; rank++) {
      let key = 0
      for (let bin = first; bin < first + width; bin++)
        key = Math.imul(key ^ sketches[rank * BINS + bin]!, 0x9e3779b1)
      keys[rank] = key ^ (key >>> 15)
    }
    meetMostTypical()
    sweep(0, 1)
    sweep(count - 1, -1)
    onProgress?.((done + 1) / BANDS.length)
  }
  return { twins, similarities, hubs }
}
