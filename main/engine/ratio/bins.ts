import { sum } from '../collections'
import type { Labels } from './column'
import { classSizes, countLevels, leftOutLogRatios } from './counts'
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

/**
 * Edges that share the values out evenly. A value too common for one bin, as 0 often is, gets a bin of
 * its own, and the other values share the bins that remain.
 */
export function evenEdges(ascending: Float64Array, bins: number): number[] {
  const edges: number[] = []
  for (let start = 0; edges.length < bins - 1;) {
    const target = start + Math.ceil((ascending.length - start) / (bins - edges.length))
    const tieStart = ascending.indexOf(ascending[target]!, start)
    start = tieStart > start ? tieStart : binOf(ascending, ascending[start]!)
    if (target >= ascending.length || start >= ascending.length) break
    edges.push(ascending[start]!)
  }
  return edges
}

/** How badly the bins alone predict each row's class from the other rows. */
function leftOutLoss(edges: number[], numbers: Float64Array, labels: Labels): number {
  const levels = new Int32Array(numbers.length).map((_, row) => binOf(edges, numbers[row]!))
  const counts = countLevels({ levels, size: edges.length + 1 }, labels)
  const sizes = classSizes(labels)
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
  const losses = choices.map((edges) => leftOutLoss(edges, numbers, labels))
  return choices[losses.indexOf(Math.min(...losses))]!
}
