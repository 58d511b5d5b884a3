// What goes into a fit, and what is kept of it: for each verb, its classes and its most telling contexts.
import { joinRows, type SparseRows, type SparseVector, toSparse } from '../algebra/sparse'
import { getOrCreate, range, sum } from '../collections'
import type { TripleCounts } from '../corpus/triple-table'
import { type CountMatrix, MAX_CLASSES } from './plsi'

// These keep a fit of 1,000 classes within about 2 GB, however large the corpus.
const MAX_VERBS = 30_000
const MAX_CONTEXTS = 500_000
const MIN_CLASSES = 16
const PAPER_DEPENDENCIES = 24_791_471

/** Verbs by ⟨noun, case⟩. A cell holds log(1 + count), so that boilerplate does not decide the classes. */
export interface VerbMatrix extends CountMatrix {
  /** Most frequent first. */
  verbs: string[]
  /** How many dependencies each verb has. */
  frequencies: number[]
  /** Each context as it is shown: 影響を. */
  contexts: string[]
}

/** The indexes of the `limit` greatest values that reach `least`, greatest first. */
const greatest = (values: Float64Array, least: number, limit: number) =>
  range(values.length)
    .filter((index) => values[index]! >= least)
    .sort((a, b) => values[b]! - values[a]!)
    .slice(0, limit)

/** The place of each id among `chosen`, or -1. */
function ranksOf(chosen: number[], idCount: number): Int32Array {
  const ranks = new Int32Array(idCount).fill(-1)
  chosen.forEach((id, rank) => (ranks[id] = rank))
  return ranks
}

export function buildVerbMatrix({ words, size, n, c, v, count }: TripleCounts): VerbMatrix {
  const cases = [...new Set(c)]
  const caseRanks = ranksOf(cases, words.length)
  const contextOf = (triple: number) => n[triple]! * cases.length + caseRanks[c[triple]!]!

  const frequencies = new Float64Array(words.length)
  for (let triple = 0; triple < size; triple++) frequencies[v[triple]!]! += count[triple]!
  const verbs = greatest(frequencies, 1, MAX_VERBS)
  const verbRanks = ranksOf(verbs, words.length)

  const verbsByContext = new Float64Array(words.length * cases.length)
  for (let triple = 0; triple < size; triple++)
    if (verbRanks[v[triple]!]! >= 0) verbsByContext[contextOf(triple)]!++
  // A context seen with one verb likens it to no other.
  const contexts = greatest(verbsByContext, 2, MAX_CONTEXTS)
  const contextRanks = ranksOf(contexts, verbsByContext.length)

  const starts = new Int32Array(contexts.length + 1)
  contexts.forEach((context, row) => (starts[row + 1] = starts[row]! + verbsByContext[context]!))
  const indices = new Int32Array(starts.at(-1)!)
  const values = new Float64Array(indices.length)
  const nextCells = starts.slice()
  for (let triple = 0; triple < size; triple++) {
    const row = contextRanks[contextOf(triple)]!
    const verb = verbRanks[v[triple]!]!
    if (row < 0 || verb < 0) continue
    const cell = nextCells[row]!++
    indices[cell] = verb
    // EM works in single precision.
    values[cell] = Math.fround(Math.log1p(count[triple]!))
  }
  return {
    rows: contexts.length,
    columns: verbs.length,
    starts,
    indices,
    values,
    verbs: verbs.map((verb) => words[verb]!),
    frequencies: verbs.map((verb) => frequencies[verb]!),
    contexts: contexts.map((id) => words[Math.floor(id / cases.length)]! + words[cases[id % cases.length]!]!),
  }
}

/** The paper's corpus gets the paper's number of classes, and a smaller one fewer. */
export const suitableClasses = ({ frequencies }: VerbMatrix) =>
  Math.min(MAX_CLASSES, Math.max(MIN_CLASSES, MAX_CLASSES * (sum(frequencies) / PAPER_DEPENDENCIES) ** 0.75))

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

function toDistribution(counts: Float32Array): SparseVector {
  const least = LEAST_SHARE * sum(counts)
  const indices = Int32Array.from(range(counts.length).filter((z) => counts[z]! >= least))
  const values = new Float32Array(indices.length).map((_, at) => counts[indices[at]!]!)
  const kept = sum(values)
  return { indices, values: values.map((value) => value / kept) }
}

/** P(z|v) from the expected counts n(v,z). A rare verb leans on the verbs that share its kanji. */
export function classProfiles(verbs: string[], verbRows: Float32Array): SparseRows<Float32Array> {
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
export function contextProfiles({
  rows,
  columns,
  starts,
  indices,
  values,
}: VerbMatrix): SparseRows<Float32Array> {
  const verbTotals = new Float64Array(columns)
  indices.forEach((verb, cell) => (verbTotals[verb]! += values[cell]!))
  const total = sum(verbTotals)
  const found = range(columns).map((): [number, number][] => [])
  for (let context = 0; context < rows; context++) {
    const contextTotal = sum(values.subarray(starts[context], starts[context + 1]))
    for (let cell = starts[context]!; cell < starts[context + 1]!; cell++) {
      const [verb, count] = [indices[cell]!, values[cell]!]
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

function toUnitVector(entries: [number, number][]): SparseVector {
  const length = Math.hypot(...entries.map(([, value]) => value))
  return toSparse(entries.map(([id, value]) => [id, value / length]))
}
