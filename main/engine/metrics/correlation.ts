import { range } from '../collections'

/** The positions of the values in rising order, cut into runs of equal values. */
function tiesOf(values: readonly number[]): number[][] {
  const runs: number[][] = []
  for (const at of range(values.length).sort((a, b) => values[a]! - values[b]!)) {
    const run = runs.at(-1)
    if (run && values[run[0]!] === values[at]) run.push(at)
    else runs.push([at])
  }
  return runs
}

/** Each value's rank less the mean rank, where value `i` occurs `copies[i]` times. */
function centredRanks(runs: number[][], copies: Int32Array, total: number): Float64Array {
  const ranks = new Float64Array(copies.length)
  let below = 0
  for (const run of runs) {
    let tied = 0
    for (const at of run) tied += copies[at]!
    for (const at of run) ranks[at] = below + (tied - total) / 2
    below += tied
  }
  return ranks
}

/**
 * Spearman's ρ over any choice of positions, repeats included; null where either side is constant. The values
 * are sorted once, so each draw of a bootstrap takes linear time.
 */
export function spearmanOver(first: readonly number[], second: readonly number[]) {
  const runs = [first, second].map(tiesOf)
  return (groups: Iterable<readonly number[]>): number | null => {
    const copies = new Int32Array(first.length)
    let total = 0
    for (const group of groups) {
      for (const at of group) copies[at]!++
      total += group.length
    }
    const [a, b] = runs.map((each) => centredRanks(each, copies, total)) as [Float64Array, Float64Array]
    let [product, firstSquares, secondSquares] = [0, 0, 0]
    for (let at = 0; at < copies.length; at++) {
      product += copies[at]! * a[at]! * b[at]!
      firstSquares += copies[at]! * a[at]! ** 2
      secondSquares += copies[at]! * b[at]! ** 2
    }
    return firstSquares * secondSquares === 0 ? null : product / Math.sqrt(firstSquares * secondSquares)
  }
}

export const spearman = (first: readonly number[], second: readonly number[]) =>
  spearmanOver(first, second)([range(first.length)])
