// A key is made of digests of the texts alone. Identical outputs therefore share one, it tells a judge nothing about
// the system, and the order of keys is a random one.

import { hash } from 'node:crypto'

const DIGEST_LENGTH = 11

const digestOf = (text: string) => hash('sha256', text.normalize(), 'base64url').slice(0, DIGEST_LENGTH)

export function pairKey({
  source,
  candidate,
  context,
}: {
  source: string
  candidate: string
  context?: string | null
}): string {
  const shared = digestOf(`${source}\0${context ?? ''}`)
  return `${shared}.${digestOf(shared + candidate)}`
}

/** Of a pair's key or a comparison's. */
export const sourceOfKey = (key: string) => key.slice(0, DIGEST_LENGTH)

/** Two different candidates for one source. The one whose key sorts first is A. */
export const comparisonKey = (one: string, other: string) =>
  one < other ? one + other.slice(DIGEST_LENGTH) : other + one.slice(DIGEST_LENGTH)

/** The keys of the pairs that an item shows: its own, or those of A and B. */
export const pairKeysOf = (key: string) =>
  key
    .split('.')
    .slice(1)
    .map((candidate) => `${sourceOfKey(key)}.${candidate}`)

/** Every comparison among the distinct candidates for one source. */
export const comparisonsAmong = (keys: readonly string[]) =>
  keys.flatMap((one, index) => keys.slice(index + 1).map((other) => comparisonKey(one, other)))
