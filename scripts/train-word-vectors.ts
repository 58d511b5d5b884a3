// npx tsx scripts/train-word-vectors.ts CORPUS.txt.gz…
// Remakes resources/closeness/word-vectors.bin: the positive PMI of nearby content words, reduced by SVD.
import { readFileSync, writeFileSync } from 'node:fs'
import { gunzipSync } from 'node:zlib'
import { EigenvalueDecomposition, Matrix } from 'ml-matrix'
import { addScaled, dot } from '../main/engine/algebra/vectors'
import { getOrCreate, range, sum } from '../main/engine/collections'
import { IntList } from '../main/engine/int-list'
import { contentOf, plainSpelling } from '../main/engine/pairs/closeness/content-words'
import { DIMENSIONS, encodeWordVectors } from '../main/engine/pairs/closeness/word-vectors'
import { seededRandom, standardNormal } from '../main/engine/random'
import { loadTokenizer } from '../main/formats/dictionary'

const WORDS = 20_000
const CONTEXTS = 8000
const WINDOW = 4
/** No file gives more sentences than this, so that no subject drowns the rest. */
const SENTENCES_PER_FILE = 150_000
const SEARCHED = DIMENSIONS + 16
const POWER_STEPS = 3
const SENTENCE_END = -1

/** The corpus as ranks, with the words in that order. */
function readCorpus(files: string[]) {
  const known = new Map<string, { id: number; inFile: number; spread: number }>()
  const ids = new IntList()
  for (const file of files) {
    const lines = gunzipSync(readFileSync(file)).toString().split('\n')
    const step = Math.ceil(lines.length / SENTENCES_PER_FILE)
    for (const line of lines.filter((_, index) => index % step === 0)) {
      for (const { text, role } of contentOf(plainSpelling(line), loadTokenizer()).words) {
        if (role === 'number' || role === 'untagged') continue
        const word = getOrCreate(known, text, () => ({ id: known.size, inFile: 0, spread: 0 }))
        word.inFile++
        ids.push(word.id)
      }
      ids.push(SENTENCE_END)
    }
    // Square roots put a word that is used everywhere before one that a single subject repeats.
    for (const word of known.values()) [word.spread, word.inFile] = [word.spread + Math.sqrt(word.inFile), 0]
  }
  const ranked = [...known].sort(([, a], [, b]) => b.spread - a.spread)
  const ranks = new Int32Array(ranked.length)
  ranked.forEach(([, { id }], rank) => (ranks[id] = rank))
  const text = ids.drain().map((id) => (id === SENTENCE_END ? id : ranks[id]!))
  return { text, words: ranked.slice(0, WORDS).map(([word]) => word) }
}

/** For each word, its contexts of positive PMI, scaled to length 1. */
function associations(text: Int32Array) {
  const counts = new Float32Array(WORDS * CONTEXTS)
  const totals = new Float64Array(WORDS)
  const meet = (word: number, context: number, weight: number) => {
    if (word >= WORDS || context >= CONTEXTS) return
    counts[word * CONTEXTS + context]! += weight
    totals[word]! += weight
  }
  for (let at = 0; at < text.length; at++) {
    if (text[at] === SENTENCE_END) continue
    for (let gap = 1; gap <= WINDOW && text[at + gap] !== SENTENCE_END; gap++) {
      meet(text[at]!, text[at + gap]!, 1 - (gap - 1) / WINDOW)
      meet(text[at + gap]!, text[at]!, 1 - (gap - 1) / WINDOW)
    }
  }
  // Smoothing keeps rare contexts from having the highest PMI (Levy, Goldberg and Dagan 2015).
  const smoothed = totals.slice(0, CONTEXTS).map((total) => total ** 0.75)
  const all = sum(smoothed)
  return range(WORDS).map((word) => {
    const [contexts, values] = [[] as number[], [] as number[]]
    for (let context = 0; context < CONTEXTS; context++) {
      const ratio = (counts[word * CONTEXTS + context]! * all) / (totals[word]! * smoothed[context]!)
      if (ratio > 1) values[contexts.push(context) - 1] = Math.log(ratio)
    }
    const length = Math.hypot(...values)
    return {
      contexts: Int32Array.from(contexts),
      values: Float64Array.from(values, (value) => value / length),
    }
  })
}

function orthonormalised(rows: Float64Array[]): Float64Array[] {
  const columns = range(SEARCHED).map((column) => Float64Array.from(rows, (row) => row[column]!))
  columns.forEach((column, index) => {
    for (const earlier of columns.slice(0, index)) addScaled(column, -dot(column, earlier), earlier)
    const length = Math.sqrt(dot(column, column))
    column.set(column.map((value) => value / length))
  })
  return rows.map((_, row) => Float64Array.from(columns, (column) => column[row]!))
}

/** The left singular vectors, by subspace iteration. The first is left out, as it only tells frequency. */
function reduced(words: ReturnType<typeof associations>): Float64Array[] {
  const random = seededRandom(0)
  const blank = () => new Float64Array(SEARCHED)
  let basis: Float64Array[] = range(CONTEXTS).map(() => blank().map(() => standardNormal(random)))
  const project = () =>
    words.map(({ contexts, values }) => {
      const row = blank()
      contexts.forEach((context, at) => addScaled(row, values[at]!, basis[context]!))
      return row
    })
  for (let step = 0; step < POWER_STEPS; step++) {
    const next = range(CONTEXTS).map(blank)
    project().forEach((row, word) => {
      const { contexts, values } = words[word]!
      contexts.forEach((context, at) => addScaled(next[context]!, values[at]!, row))
    })
    basis = orthonormalised(next)
  }
  const projected = new Matrix(project())
  const { eigenvectorMatrix, realEigenvalues } = new EigenvalueDecomposition(
    projected.transpose().mmul(projected),
    { assumeSymmetric: true },
  )
  const kept = range(DIMENSIONS).map((index) => SEARCHED - 2 - index)
  return projected
    .mmul(eigenvectorMatrix)
    .to2DArray()
    .map((row) => Float64Array.from(kept, (column) => row[column]! / Math.sqrt(realEigenvalues[column]!)))
}

const files = process.argv.slice(2)
if (files.length === 0) throw new Error('Name the corpus files; see docs/pair-metrics.md.')
const { text, words } = readCorpus(files)
writeFileSync('resources/closeness/word-vectors.bin', encodeWordVectors(words, reduced(associations(text))))
