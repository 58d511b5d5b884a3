// A Bloom filter of a text's characters and pairs of characters, by which a search passes over most blocks.

import { getOrCreate } from '../collections'
import { foldRadicals } from '../text/folding'

const CHARACTERS_A_BYTE = 6
const IGNORED = -1
const HAS_NO_PLACE = /^[\p{M}\p{Surrogate}\u1160-\u11ff]/u

/** By UTF-16 unit: the unit it is a variant of, so ガ, ｶﾞ and NFD ガ are all カ. 0 until first seen. */
const bases = new Int32Array(0x10000)

function baseOf(unit: number): number {
  const base = foldRadicals(String.fromCharCode(unit)).normalize('NFKD')
  return (bases[unit] = HAS_NO_PLACE.test(base) ? IGNORED : 1 + base.charCodeAt(0))
}

const hashOf = (previous: number, base: number) => Math.imul((previous << 16) ^ base, 0x9e3779b1)

/** `size` is in bytes, and a power of two. */
export function signatureOf(text: string, size = sizeFor(text)): Uint8Array {
  const bits = new Uint8Array(size)
  const mask = size - 1
  let previous = 0
  for (let at = 0; at < text.length; at++) {
    const unit = text.charCodeAt(at)
    const base = bases[unit] || baseOf(unit)
    if (base === IGNORED) continue
    const single = hashOf(0, base)
    const pair = hashOf(previous, base)
    bits[(single >>> 16) & mask]! |= 1 << ((single >>> 13) & 7)
    bits[(pair >>> 16) & mask]! |= 1 << ((pair >>> 13) & 7)
    previous = base
  }
  return bits
}

const sizeFor = (text: string) => 2 ** Math.min(16, Math.ceil(Math.log2(8 + text.length / CHARACTERS_A_BYTE)))

/** Makes a test that is false only for the signature of a text that cannot contain `query`. */
export function mayContain(query: string): (signature: Uint8Array) => boolean {
  const neededBySize = new Map<number, [place: number, bits: number][]>()
  const neededIn = (size: number) => [...signatureOf(query, size).entries()].filter(([, bits]) => bits !== 0)
  return (signature) =>
    getOrCreate(neededBySize, signature.length, () => neededIn(signature.length)).every(
      ([place, bits]) => (signature[place]! & bits) === bits,
    )
}
