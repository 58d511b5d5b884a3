import { getOrCreate } from '../../collections'

/**
 * How often a corpus uses one word in each way. resources/lexicon/README.md lists the ways: `を` is a verb's
 * having an object, `原因を` its having that object, and `意思+` its ending a compound with that word.
 */
export type Uses = ReadonlyMap<string, number>

/** The uses of a verb in its dictionary form, or of a noun. */
export type UsesOf = (word: string) => Uses

/** Reads the counts on a line of a usage file: `する:812 原因を:21`. */
export const parseUses = (line: string): Uses =>
  new Map(Array.from(line.matchAll(/(\S+):(\d+)/g), ([, way, count]) => [way!, Number(count)]))

export const formatUses = (uses: Iterable<[string, number]>) =>
  Array.from(uses, ([way, count]) => `${way}:${count}`).join(' ')

/** The counts of several corpora together. Each word is looked up once. */
export function pooled(...corpora: UsesOf[]): UsesOf {
  const known = new Map<string, Uses>()
  return (word) =>
    getOrCreate(known, word, () => {
      const sums = new Map<string, number>()
      for (const usesOf of corpora) {
        for (const [way, count] of usesOf(word)) sums.set(way, (sums.get(way) ?? 0) + count)
      }
      return sums
    })
}

/** The particles with which a noun's uses are counted. */
export const NOUN_MARKERS = ['の', 'を', 'が', 'に', 'で']
