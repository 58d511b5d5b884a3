import { TRIE_STRIDE } from '../../main/engine/text/dictionary'

const MAX_SLOTS = 1 << 21
const FREE = -1
/** A search for room that fails this often leaves those holes to nodes with one child. */
const MAX_FAILURES = 200

/** Labels from 1, commonest character first, which keeps a node's children close together. */
function labelCharacters(keys: string[]) {
  const counts = new Int32Array(0x10000)
  for (const key of keys) for (let i = 0; i < key.length; i++) counts[key.charCodeAt(i)]!++
  const units = [...counts.keys()].filter((unit) => counts[unit]).sort((a, b) => counts[b]! - counts[a]!)
  const labels = new Uint16Array(0x10000)
  units.forEach((unit, rank) => (labels[unit] = rank + 1))
  return labels
}

/** Hands out the slots of a double array. */
class Slots {
  highestBase = 0
  /** For a taken slot, a later one to try. */
  private readonly skips = new Int32Array(MAX_SLOTS)
  private crowdedUpTo = 0

  /** Takes the slot `base + label` for each label, and returns the base. */
  take(labels: number[]): number {
    const lowest = Math.min(...labels)
    let slot = this.nextFree(Math.max(lowest + 1, labels.length > 1 ? this.crowdedUpTo : 0))
    for (let failures = 0; labels.some((label) => this.skips[slot - lowest + label]); failures++) {
      slot = this.nextFree(slot + 1)
      if (failures > MAX_FAILURES) this.crowdedUpTo = this.nextFree(this.crowdedUpTo + 1)
    }
    const base = slot - lowest
    for (const label of labels) this.skips[base + label] = base + label + 1
    this.highestBase = Math.max(this.highestBase, base)
    return base
  }

  private nextFree(from: number): number {
    let slot = from
    while (this.skips[slot]) slot = this.skips[slot]!
    if (slot > from) this.skips[from] = slot
    return slot
  }
}

/** A double-array trie of sorted, distinct keys. Parents and bases are stored as indexes into `trie`. */
export function buildTrie(keys: string[], values: number[]) {
  const labels = labelCharacters(keys)
  const slots = new Slots()
  const trie = new Int32Array(MAX_SLOTS * TRIE_STRIDE)
  for (let at = 0; at < trie.length; at += TRIE_STRIDE) trie[at] = FREE

  function addNode(at: number, depth: number, from: number, to: number): void {
    if (keys[from]!.length === depth) trie[at + 2] = values[from++]!
    const starts: number[] = []
    for (let i = from; i < to; i++) if (i === from || keys[i]![depth] !== keys[i - 1]![depth]) starts.push(i)
    if (starts.length === 0) return
    const childLabels = starts.map((start) => labels[keys[start]!.charCodeAt(depth)]!)
    const base = slots.take(childLabels)
    trie[at + 1] = base * TRIE_STRIDE
    starts.forEach((start, index) => {
      const child = (base + childLabels[index]!) * TRIE_STRIDE
      trie[child] = at
      addNode(child, depth + 1, start, starts[index + 1] ?? to)
    })
  }

  addNode(0, 0, 0, keys.length)
  // Room for any label after any base, so that a search never reads past the end.
  const slotCount = slots.highestBase + labels.reduce((a, b) => Math.max(a, b)) + 1
  return { trie: trie.slice(0, slotCount * TRIE_STRIDE), labels }
}
