// What is kept of a fit: for each verb, its classes and its most telling contexts.
import { getOrCreate, range, sum } from '../collections'
import { joinRows, type Sparse, type SparseRows, toSparse } from './sparse'
import type { VerbMatrix } from './verb-matrix'

/** The classes of the verbs that share a kanji count as this many observations of a verb. */
const KANJI_PRIOR = 5
/** Smaller shares of P(z|v) are dropped. They are most of its size and little of its mass. */
const LEAST_SHARE = 0.001
/** A verb with less weight than this had no context that another verb shares. */
const LEAST_WEIGHT = 0.01
const MAX_CONTEXTS_A_VERB = 200

export const kanjiOf = (text: string) => [...new Set(text.match(/(?!々)\p{sc=Han}/gu))]

function addScaled(target: Float32Array, source: Float32Array, scale: number): void {
  for (let z = 0; z < target.length; z++) target[z]! += scale * source[z]!
}

function toDistribution(counts: Float32Array): Sparse {
  const least = LEAST_SHARE * sum(counts)
  const ids = Uint32Array.from(range(counts.length).filter((z) => counts[z]! >= least))
  const values = new Float32Array(ids.length).map((_, at) => counts[ids[at]!]!)
  const kept = sum(values)
  return { ids, values: values.map((value) => value / kept) }
}

/** P(z|v) from the expected counts n(v,z). A rare verb leans on the verbs that share its kanji. */
export function classProfiles(verbs: string[], verbRows: Float32Array): SparseRows {
  const classes = verbRows.length / verbs.length
  const rows = verbs.map((verb, index) => {
    const counts = verbRows.subarray(index * classes, (index + 1) * classes)
    return { counts, weight: sum(counts), kanji: kanjiOf(verb) }
  })
  const byKanji = new Map<string, { counts: Float32Array; weight: number }>()
  for (const { counts, weight, kanji } of rows) {
    for (const character of kanji) {
      const pooled = getOrCreate(byKanji, character, () => ({ counts: new Float32Array(classes), weight: 0 }))
      addScaled(pooled.counts, counts, Math.log1p(weight) / weight)
      pooled.weight += Math.log1p(weight)
    }
  }
  const profiles = rows.map(({ counts, weight, kanji }) => {
    if (weight < LEAST_WEIGHT) return toSparse([])
    const smoothed = counts.slice()
    for (const pooled of kanji.map((character) => byKanji.get(character)!)) {
      addScaled(smoothed, pooled.counts, KANJI_PRIOR / kanji.length / pooled.weight)
    }
    return toDistribution(smoothed)
  })
  return joinRows(profiles)
}

/** Each verb's contexts of highest count × pointwise mutual information, as a vector of length 1. */
export function contextProfiles({ verbCount, rowStarts, cellVerbs, cellCounts }: VerbMatrix): SparseRows {
  const verbTotals = new Float64Array(verbCount)
  cellVerbs.forEach((verb, cell) => (verbTotals[verb]! += cellCounts[cell]!))
  const total = sum(verbTotals)
  const found = range(verbCount).map((): [number, number][] => [])
  for (let context = 0; context + 1 < rowStarts.length; context++) {
    const contextTotal = sum(cellCounts.subarray(rowStarts[context], rowStarts[context + 1]))
    for (let cell = rowStarts[context]!; cell < rowStarts[context + 1]!; cell++) {
      const [verb, count] = [cellVerbs[cell]!, cellCounts[cell]!]
      const information = Math.log((count * total) / (contextTotal * verbTotals[verb]!))
      if (information <= 0) continue
      // Trimming on the way keeps memory in step with the number of verbs.
      if (found[verb]!.push([context, count * information]) > 2 * MAX_CONTEXTS_A_VERB)
        keepStrongest(found[verb]!)
    }
  }
  return joinRows(found.map(keepStrongest).map(toUnitVector))
}

function keepStrongest(entries: [number, number][]): [number, number][] {
  entries.sort(([, a], [, b]) => b - a).splice(MAX_CONTEXTS_A_VERB)
  return entries
}

function toUnitVector(entries: [number, number][]): Sparse {
  const length = Math.hypot(...entries.map(([, value]) => value))
  return toSparse(entries.map(([id, value]) => [id, value / length]))
}
