/** A vector's non-zero values, with their ids in rising order. */
export interface Sparse {
  ids: Uint32Array
  values: Float32Array
}

/** Many vectors end to end. Row `i` runs from `starts[i]` to `starts[i + 1]`. */
export interface SparseRows extends Sparse {
  starts: Uint32Array
}

export function toSparse(entries: Iterable<readonly [id: number, value: number]>): Sparse {
  const sorted = [...entries].sort(([a], [b]) => a - b)
  return {
    ids: new Uint32Array(sorted.map(([id]) => id)),
    values: new Float32Array(sorted.map(([, value]) => value)),
  }
}

export function joinRows(rows: Sparse[]): SparseRows {
  const starts = new Uint32Array(rows.length + 1)
  rows.forEach(({ ids }, row) => (starts[row + 1] = starts[row]! + ids.length))
  const joined = { starts, ids: new Uint32Array(starts.at(-1)!), values: new Float32Array(starts.at(-1)!) }
  rows.forEach(({ ids, values }, row) => {
    joined.ids.set(ids, starts[row])
    joined.values.set(values, starts[row])
  })
  return joined
}

export const rowOf = ({ starts, ids, values }: SparseRows, row: number): Sparse => ({
  ids: ids.subarray(starts[row], starts[row + 1]),
  values: values.subarray(starts[row], starts[row + 1]),
})

export function meanOf(vectors: Sparse[]): Sparse {
  const sums = new Map<number, number>()
  for (const { ids, values } of vectors) {
    ids.forEach((id, at) => sums.set(id, (sums.get(id) ?? 0) + values[at]! / vectors.length))
  }
  return toSparse(sums)
}

/** Sums `term` over the ids that both vectors have. */
export function sumShared(a: Sparse, b: Sparse, term: (p: number, q: number, id: number) => number): number {
  let total = 0
  for (let i = 0, j = 0; i < a.ids.length && j < b.ids.length;) {
    const id = a.ids[i]!
    if (id < b.ids[j]!) i++
    else if (id > b.ids[j]!) j++
    else total += term(a.values[i++]!, b.values[j++]!, id)
  }
  return total
}

const overlap = (p: number, q: number) => (p * Math.log2(1 + q / p) + q * Math.log2(1 + p / q)) / 2

/**
 * The Jensen-Shannon divergence of two distributions, in bits: 0 if they are equal, 1 if they share nothing.
 * Written as 1 less their overlap, it needs only the ids that they share.
 */
export const jensenShannon = (a: Sparse, b: Sparse) => Math.max(0, 1 - sumShared(a, b, overlap))
