import { firstIndex, sum } from '../collections'
import type { Codes, Labels } from './column'
import { leftOutLogRatios, type Variable } from './counts'
import { balancedSmoothing } from './estimator'

const BIN_COUNTS = [4, 8, 16, 32, 64]
/** Up to this many numbers may each get a bin, as codes written in digits need. */
const MOST_SINGLE_BINS = 256

/** The bin of a number, from 0. Bin i runs from `edges[i - 1]` up to but not including `edges[i]`. */
export function binOf(edges: ArrayLike<number>, value: number): number {
  let low = 0
  // Arithmetic in place of a branch, which random values would mispredict half the time.
  for (let left = edges.length; left > 0; left >>= 1) {
    low += +(edges[low + ((left - 1) >> 1)]! <= value) * ((left + 1) >> 1)
  }
  return low
}

const GRID_CELLS = 1 << 13
/** By cell of an even grid over the edges: 1 + the bin of all its numbers, or 0 if it holds an edge. */
const GRID = new Int16Array(GRID_CELLS + 1)

/** Gives 1 + its bin to each row whose code is negative. The grid spares nearly all of them a search. */
export function binNumbers(
  levels: Variable['levels'],
  codes: Codes,
  numbers: Float64Array,
  ascending: number[],
) {
  const edges = Float64Array.from(ascending)
  const least = edges[0] ?? 0
  const scale = Math.min((GRID_CELLS - 2) / ((edges.at(-1) ?? 0) - least), Number.MAX_VALUE)
  const cells = ascending.map((edge) => gridCell(edge, least, scale))
  GRID.fill(1)
  cells.forEach((cell, edge) => GRID.fill(2 + edge, cell, cells[edge + 1]))
  for (const cell of cells) GRID[cell] = 0
  for (let row = 0; row < codes.length; row++) {
    if (codes[row]! >= 0) continue
    const number = numbers[row]!
    levels[row] = GRID[gridCell(number, least, scale)]! || 1 + binOf(edges, number)
  }
}

function gridCell(number: number, least: number, scale: number): number {
  const cell = (number - least) * scale + 1
  return cell > GRID_CELLS ? GRID_CELLS : cell > 0 ? cell | 0 : 0
}

/**
 * Edges that share the values out evenly. A value too common for one bin, as 0 often is, gets a bin of
 * its own, and the other values share the bins that remain.
 */
export function evenEdges(ascending: Float64Array, bins: number): number[] {
  const edges: number[] = []
  for (let start = 0; edges.length < bins - 1;) {
    const target = start + Math.ceil((ascending.length - start) / (bins - edges.length))
    const tieStart = firstIndex(ascending.length, (at) => ascending[at]! >= ascending[target]!)
    start = tieStart > start ? tieStart : binOf(ascending, ascending[start]!)
    if (target >= ascending.length || start >= ascending.length) break
    edges.push(ascending[start]!)
  }
  return edges
}

function countsInBins(edges: number[], ascending: Float64Array): number[] {
  const below = [
    0,
    ...edges.map((edge) => firstIndex(ascending.length, (at) => ascending[at]! >= edge)),
    ascending.length,
  ]
  return below.slice(1).map((count, bin) => count - below[bin]!)
}

/** How badly the bins alone predict each row's class from the other rows. */
function leftOutLoss(edges: number[], positives: Float64Array, negatives: Float64Array): number {
  const counts = { positive: countsInBins(edges, positives), negative: countsInBins(edges, negatives) }
  const sizes = { positive: positives.length, negative: negatives.length }
  if (sizes.positive === 0 || sizes.negative === 0) return 0
  const odds = (sizes.positive + 1) / (sizes.negative + 1)
  const ratios = leftOutLogRatios(counts, sizes, balancedSmoothing(sizes, 2))
  const lossOf = (bin: number) =>
    counts.positive[bin]! * Math.log1p(Math.exp(-ratios.positive[bin]!) / odds) +
    counts.negative[bin]! * Math.log1p(Math.exp(ratios.negative[bin]!) * odds)
  return sum(counts.positive.map((_, bin) => lossOf(bin)))
}

/** Bins of equal frequency: as many as asked for, or else as many as predict the class best. */
export function chooseEdges(numbers: Float64Array, labels: Labels, bins?: number): number[] {
  const ascending = numbers.toSorted()
  if (bins !== undefined) return evenEdges(ascending, bins)
  const distinct = ascending.filter((value, index) => index > 0 && value !== ascending[index - 1])
  const choices = BIN_COUNTS.map((count) => evenEdges(ascending, count))
  if (distinct.length <= MOST_SINGLE_BINS) choices.push([...distinct])
  const ofClass = (label: number) => numbers.filter((_, row) => labels[row] === label).sort()
  const [positives, negatives] = [ofClass(1), ofClass(0)]
  const losses = choices.map((edges) => leftOutLoss(edges, positives, negatives))
  return choices[losses.indexOf(Math.min(...losses))]!
}
