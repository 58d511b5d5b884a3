import { range, sum } from '../collections'
import type { TripleCounts } from '../corpus/triple-table'
import type { CountMatrix } from './count-matrix'
import { MAX_CLASSES } from './plsi'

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

  const rowStarts = new Uint32Array(contexts.length + 1)
  contexts.forEach((context, row) => (rowStarts[row + 1] = rowStarts[row]! + verbsByContext[context]!))
  const cellVerbs = new Uint32Array(rowStarts.at(-1)!)
  const cellCounts = new Float32Array(cellVerbs.length)
  const nextCells = rowStarts.slice()
  for (let triple = 0; triple < size; triple++) {
    const row = contextRanks[contextOf(triple)]!
    const verb = verbRanks[v[triple]!]!
    if (row < 0 || verb < 0) continue
    const cell = nextCells[row]!++
    cellVerbs[cell] = verb
    cellCounts[cell] = Math.log1p(count[triple]!)
  }
  return {
    verbCount: verbs.length,
    rowStarts,
    cellVerbs,
    cellCounts,
    verbs: verbs.map((verb) => words[verb]!),
    frequencies: verbs.map((verb) => frequencies[verb]!),
    contexts: contexts.map((id) => words[Math.floor(id / cases.length)]! + words[cases[id % cases.length]!]!),
  }
}

/** The paper's corpus gets the paper's number of classes, and a smaller one fewer. */
export const suitableClasses = ({ frequencies }: VerbMatrix) =>
  Math.min(MAX_CLASSES, Math.max(MIN_CLASSES, MAX_CLASSES * (sum(frequencies) / PAPER_DEPENDENCIES) ** 0.75))
