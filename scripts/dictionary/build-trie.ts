import { range } from '../../main/engine/collections'
import { TRIE_STRIDE } from '../../main/engine/text/dictionary'
import type { Likelihood } from './likelihood'

const MAX_SLOTS = 1 << 21
const FREE = -1
/** A search for room that fails this often leaves those holes to nodes with one child. */
const MAX_FAILURES = 200

/** Labels from 1, commonest character first, which keeps a node's children close together. */
function labelCharacters(likelihood: Likelihood) {
  const shares = range(0x10000).map((unit) => likelihood(String.fromCharCode(unit)))
  const units = [...shares.keys()].filter((unit) => shares[unit]).sort((a, b) => shares[b]! - shares[a]!)
  const labels = new Uint16Array(0x10000)
  units.forEach((unit, rank) => (labels[unit] = rank + 1))
  return labels
}

interface TrieNode {
  unit: number
  value: number
  likelihood: number
  children: TrieNode[]
  /** Its index in the double array, once its parent is placed. */
  at: number
}

/** Every node of a trie of sorted keys, each after its parent. */
function listNodes(keys: string[], values: number[], likelihood: Likelihood): TrieNode[] {
  const nodes: TrieNode[] = [{ unit: 0, value: 0, likelihood: 1, children: [], at: 0 }]
  keys.forEach((key, index) => {
    let node = nodes[0]!
    for (let depth = 0; depth < key.length; depth++) {
      const unit = key.charCodeAt(depth)
      if (node.children.at(-1)?.unit !== unit) {
        const child = {
          unit,
          value: 0,
          likelihood: node.likelihood * likelihood(key[depth]!),
          children: [],
          at: 0,
        }
        node.children.push(child)
        nodes.push(child)
      }
      node = node.children.at(-1)!
    }
    node.value = values[index]!
  })
  return nodes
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
export function buildTrie(keys: string[], values: number[], likelihood: Likelihood) {
  const labels = labelCharacters(likelihood)
  const slots = new Slots()
  const trie = new Int32Array(MAX_SLOTS * TRIE_STRIDE)
  for (let at = 0; at < trie.length; at += TRIE_STRIDE) trie[at] = FREE

  const nodes = listNodes(keys, values, likelihood).sort((a, b) => b.likelihood - a.likelihood)
  for (const { at, value, children } of nodes) {
    trie[at + 2] = value
    if (children.length === 0) continue
    const base = slots.take(children.map(({ unit }) => labels[unit]!))
    trie[at + 1] = base * TRIE_STRIDE
    for (const child of children) {
      child.at = (base + labels[child.unit]!) * TRIE_STRIDE
      trie[child.at] = at
    }
  }
  // Room for any label after any base, so that a search never reads past the end.
  const slotCount = slots.highestBase + labels.reduce((a, b) => Math.max(a, b)) + 1
  return { trie: trie.slice(0, slotCount * TRIE_STRIDE), labels }
}
