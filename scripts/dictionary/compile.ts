import { groupBy, range } from '../../main/engine/collections'
import { encodeDictionary, NO_WORD, RANGE_BITS, type Tag } from '../../main/engine/text/dictionary'
import { buildTrie } from './build-trie'
import { likelihoodFrom } from './likelihood'
import { readCharacterKinds, readConnections, readEntries, type SourceEntry } from './read-kuromoji'

function parseTag(text: string): Tag {
  const [pos = '', pos1 = '', pos2 = '', pos3 = '', conjugationType = '', conjugationForm = ''] = text
    .replaceAll('*', '')
    .split(',')
  return { pos, pos1, pos2, pos3, conjugationType, conjugationForm }
}

/**
 * Appends the entries of one surface and returns the range to search. Of those that share a context only the
 * cheapest can be on a best path, so the others go after that range.
 */
function appendGroup(entries: SourceEntry[], group: SourceEntry[]): number {
  const canWin = (entry: SourceEntry, index: number) =>
    !group.some(
      ({ context, cost }, other) =>
        context === entry.context && (cost < entry.cost || (cost === entry.cost && other < index)),
    )
  const searched = group.filter(canWin)
  const entryRange = (entries.length << RANGE_BITS) | searched.length
  entries.push(...searched, ...group.filter((entry) => !searched.includes(entry)))
  return entryRange
}

function poolWords(entries: SourceEntry[]) {
  const ids = new Map<string, number>()
  for (const { surface, lemma, reading } of entries) ids.set(surface, 0).set(lemma, 0).set(reading, 0)
  const words = [...ids.keys()].sort()
  const wordStarts = new Int32Array(words.length + 1)
  words.forEach((word, id) => {
    ids.set(word, id)
    wordStarts[id + 1] = wordStarts[id]! + word.length
  })
  const wordUnits = new Uint16Array(new Uint8Array(Buffer.from(words.join(''), 'utf16le')).buffer)
  return { ids, wordStarts, wordUnits }
}

/** Numbers the contexts again, commonest first. Context 0 stays the edge of a text. */
function compileConnections(entries: SourceEntry[], weightOf: (entry: SourceEntry, index: number) => number) {
  const { contextCount, costOf } = readConnections()
  const weights = new Float64Array(contextCount)
  entries.forEach((entry, index) => (weights[entry.context]! += weightOf(entry, index)))
  weights[0] = Number.MAX_VALUE
  const order = range(contextCount).sort((a, b) => weights[b]! - weights[a]!)
  const ranks = new Map(order.map((context, rank) => [context, rank]))
  const connectionCosts = new Int16Array(contextCount ** 2).map((_, at) =>
    costOf(order[at % contextCount]!, order[Math.floor(at / contextCount)]!),
  )
  const costsAndContexts = Int32Array.from(entries, ({ cost, context }) => (cost << 16) | ranks.get(context)!)
  return { contextCount, connectionCosts, costsAndContexts }
}

/** kuromoji's IPADIC as the file that `Dictionary` reads. */
export function compileDictionary(): Uint8Array {
  const entries: SourceEntry[] = []
  const known = groupBy(readEntries('tid'), (entry) => entry.surface)
  const surfaces = [...known.keys()].sort()
  const ranges = surfaces.map((surface) => appendGroup(entries, known.get(surface)!))
  const knownCount = entries.length
  const { ids, wordStarts, wordUnits } = poolWords(entries)

  const guesses = groupBy(readEntries('unk'), (entry) => entry.surface)
  const { definitions, kinds } = readCharacterKinds()
  const characterKinds = definitions.map(({ name, ...flags }) => ({
    ...flags,
    entries: appendGroup(entries, guesses.get(name)!),
  }))
  // kuromoji files every unlisted character under spaces. U+FFFF stands in for emoji, which are not.
  kinds[0xffff] = definitions.findIndex(({ name }) => name === 'DEFAULT')

  const tagIds = new Map([...new Set(entries.map(({ tag }) => tag))].map((tag, id) => [tag, id]))
  const wordIds = (field: 'surface' | 'lemma' | 'reading') =>
    Int32Array.from(entries, (entry, index) => (index < knownCount ? ids.get(entry[field])! : NO_WORD))
  const likelihood = likelihoodFrom(surfaces)
  const { contextCount, ...costs } = compileConnections(entries, ({ surface }, index) =>
    index < knownCount ? likelihood(surface) : 1,
  )
  return encodeDictionary(
    { tags: [...tagIds.keys()].map(parseTag), characterKinds, contextCount, knownCount },
    {
      ...buildTrie(surfaces, ranges, likelihood),
      kinds,
      ...costs,
      tagIds: Uint16Array.from(entries, ({ tag }) => tagIds.get(tag)!),
      surfaceIds: wordIds('surface'),
      lemmaIds: wordIds('lemma'),
      readingIds: wordIds('reading'),
      wordUnits,
      wordStarts,
    },
  )
}
