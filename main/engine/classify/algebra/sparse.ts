import { sum } from '../../collections'

/** Compressed rows: row i holds `indices` and `values` from `starts[i]` up to `starts[i + 1]`. */
export interface Sparse {
  rows: number
  columns: number
  starts: Int32Array
  indices: Int32Array
  values: Float64Array
}

/** The rows from `from` up to `to`, sharing their storage. */
export const sliceRows = (
  { rows, columns, starts, indices, values }: Sparse,
  from: number,
  to = rows,
): Sparse => ({
  rows: to - from,
  columns,
  starts: starts.subarray(from, to + 1),
  indices,
  values,
})

/**
 * A copy of some rows with the same inner products and far fewer columns. Most features of a text occur in
 * no other, so each row's own features become one column of their joint length.
 */
export function compactRows(matrix: Sparse, rows: readonly number[]): Sparse {
  const uses = columnUses(matrix, rows)
  const { renamed, shared, entries } = numberSharedColumns(uses)
  const copy = emptySparse(rows.length, shared + rows.length, entries + rows.length)
  for (let position = 0; position < rows.length; position++)
    compactRow(matrix, rows[position]!, renamed, copy, position)
  return copy
}

/** How many of the rows have each column. */
export function columnUses({ columns, starts, indices }: Sparse, rows: readonly number[]): Int32Array {
  const uses = new Int32Array(columns)
  for (const row of rows) for (let at = starts[row]!; at < starts[row + 1]!; at++) uses[indices[at]!]!++
  return uses
}

function numberSharedColumns(uses: Int32Array) {
  const result = { renamed: new Int32Array(uses.length).fill(-1), shared: 0, entries: 0 }
  for (let column = 0; column < uses.length; column++) {
    if (uses[column]! < 2) continue
    result.renamed[column] = result.shared++
    result.entries += uses[column]!
  }
  return result
}

function compactRow(
  { starts, indices, values }: Sparse,
  row: number,
  renamed: Int32Array,
  copy: Sparse,
  position: number,
): void {
  let next = copy.starts[position]!
  let ownSquares = 0
  for (let at = starts[row]!; at < starts[row + 1]!; at++) {
    const column = renamed[indices[at]!]!
    if (column < 0) ownSquares += values[at]! * values[at]!
    else {
      copy.indices[next] = column
      copy.values[next++] = values[at]!
    }
  }
  copy.indices[next] = copy.columns - copy.rows + position
  copy.values[next] = Math.sqrt(ownSquares)
  copy.starts[position + 1] = next + 1
}

/** A copy of some rows, in the same columns. */
export function copyRows(matrix: Sparse, rows: readonly number[]): Sparse {
  const { columns, starts } = matrix
  const copy = emptySparse(rows.length, columns, sum(rows.map((row) => starts[row + 1]! - starts[row]!)))
  for (const [position, row] of rows.entries())
    copy.starts[position + 1] = copyRow(matrix, row, copy, position)
  return copy
}

/** Returns where the copied row ends. */
function copyRow({ starts, indices, values }: Sparse, row: number, copy: Sparse, position: number): number {
  const [from, to, next] = [starts[row]!, starts[row + 1]!, copy.starts[position]!]
  copy.indices.set(indices.subarray(from, to), next)
  copy.values.set(values.subarray(from, to), next)
  return next + to - from
}

const emptySparse = (rows: number, columns: number, size: number): Sparse => ({
  rows,
  columns,
  starts: new Int32Array(rows + 1),
  indices: new Int32Array(size),
  values: new Float64Array(size),
})

export function dotRow({ starts, indices, values }: Sparse, row: number, vector: Float64Array): number {
  let total = 0
  for (let at = starts[row]!, end = starts[row + 1]!; at < end; at++)
    total += values[at]! * vector[indices[at]!]!
  return total
}

/** vector += factor × row */
export function addRow(
  { starts, indices, values }: Sparse,
  row: number,
  factor: number,
  vector: Float64Array,
) {
  for (let at = starts[row]!, end = starts[row + 1]!; at < end; at++)
    vector[indices[at]!]! += factor * values[at]!
}

export function squaredLengths({ rows, starts, values }: Sparse): Float64Array {
  const lengths = new Float64Array(rows)
  for (let row = 0; row < rows; row++) {
    for (let at = starts[row]!; at < starts[row + 1]!; at++) lengths[row]! += values[at]! * values[at]!
  }
  return lengths
}

/** The inner product of one row with each of `others`. */
export function innerProducts(matrix: Sparse, row: number, others: readonly number[]): number[] {
  const dense = new Float64Array(matrix.columns)
  addRow(matrix, row, 1, dense)
  return others.map((other) => dotRow(matrix, other, dense))
}

/** Scales each row to length 1, in place. */
export function normaliseRows(matrix: Sparse): Sparse {
  const { starts, values } = matrix
  for (const [row, squares] of squaredLengths(matrix).entries()) {
    const scale = 1 / Math.sqrt(squares)
    for (let at = starts[row]!; at < starts[row + 1]!; at++) values[at]! *= scale
  }
  return matrix
}

/** A copy with a new column for each group, in which the rows of that group have `value`. */
export function withGroupColumns(matrix: Sparse, groups: readonly string[], value: number): Sparse {
  const { rows, columns, starts } = matrix
  const numbers = new Map([...new Set(groups)].map((group, at) => [group, at]))
  const copy = emptySparse(rows, columns + numbers.size, starts[rows]! - starts[0]! + rows)
  for (let row = 0; row < rows; row++) {
    const last = copyRow(matrix, row, copy, row)
    copy.indices[last] = columns + numbers.get(groups[row]!)!
    copy.values[last] = value
    copy.starts[row + 1] = last + 1
  }
  return copy
}
