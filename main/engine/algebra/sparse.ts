import { sum } from '../collections'

/** A vector's non-zero values, with their indices in rising order. Kept in a project, so of single precision. */
export interface SparseVector {
  indices: Int32Array
  values: Float32Array
}

/** Compressed rows: row i holds `indices` and `values` from `starts[i]` up to `starts[i + 1]`. */
export interface SparseRows<Values> {
  starts: Int32Array
  indices: Int32Array
  values: Values
}

export interface SparseMatrix extends SparseRows<Float64Array> {
  rows: number
  columns: number
}

/** The rows from `from` up to `to`, sharing their storage. */
export const sliceRows = (
  { rows, columns, starts, indices, values }: SparseMatrix,
  from: number,
  to = rows,
): SparseMatrix => ({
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
export function compactRows(matrix: SparseMatrix, rows: readonly number[]): SparseMatrix {
  const uses = columnUses(matrix, rows)
  const { renamed, shared, entries } = numberSharedColumns(uses)
  const copy = emptySparse(rows.length, shared + rows.length, entries + rows.length)
  for (let position = 0; position < rows.length; position++)
    compactRow(matrix, rows[position]!, renamed, copy, position)
  return copy
}

/** How many of the rows have each column. */
export function columnUses(
  { columns, starts, indices }: Omit<SparseMatrix, 'values'>,
  rows: readonly number[],
): Int32Array {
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
  { starts, indices, values }: SparseMatrix,
  row: number,
  renamed: Int32Array,
  copy: SparseMatrix,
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
export function copyRows(matrix: SparseMatrix, rows: readonly number[]): SparseMatrix {
  const { columns, starts } = matrix
  const copy = emptySparse(rows.length, columns, sum(rows.map((row) => starts[row + 1]! - starts[row]!)))
  for (const [position, row] of rows.entries())
    copy.starts[position + 1] = copyRow(matrix, row, copy, position)
  return copy
}

/** Returns where the copied row ends. */
function copyRow(
  { starts, indices, values }: SparseMatrix,
  row: number,
  copy: SparseMatrix,
  position: number,
): number {
  const [from, to, next] = [starts[row]!, starts[row + 1]!, copy.starts[position]!]
  copy.indices.set(indices.subarray(from, to), next)
  copy.values.set(values.subarray(from, to), next)
  return next + to - from
}

const emptySparse = (rows: number, columns: number, size: number): SparseMatrix => ({
  rows,
  columns,
  starts: new Int32Array(rows + 1),
  indices: new Int32Array(size),
  values: new Float64Array(size),
})

export function dotRow({ starts, indices, values }: SparseMatrix, row: number, vector: Float64Array): number {
  let total = 0
  for (let at = starts[row]!, end = starts[row + 1]!; at < end; at++)
    total += values[at]! * vector[indices[at]!]!
  return total
}

/** vector += factor × row */
export function addRow(
  { starts, indices, values }: SparseMatrix,
  row: number,
  factor: number,
  vector: Float64Array,
) {
  for (let at = starts[row]!, end = starts[row + 1]!; at < end; at++)
    vector[indices[at]!]! += factor * values[at]!
}

export function squaredLengths({ rows, starts, values }: SparseMatrix): Float64Array {
  const lengths = new Float64Array(rows)
  for (let row = 0; row < rows; row++) {
    for (let at = starts[row]!; at < starts[row + 1]!; at++) lengths[row]! += values[at]! * values[at]!
  }
  return lengths
}

/** The inner product of one row with each of `others`. */
export function innerProducts(matrix: SparseMatrix, row: number, others: readonly number[]): number[] {
  const dense = new Float64Array(matrix.columns)
  addRow(matrix, row, 1, dense)
  return others.map((other) => dotRow(matrix, other, dense))
}

/** Scales each row to length 1, in place. */
export function normaliseRows(matrix: SparseMatrix): SparseMatrix {
  const { starts, values } = matrix
  for (const [row, squares] of squaredLengths(matrix).entries()) {
    const scale = 1 / Math.sqrt(squares)
    for (let at = starts[row]!; at < starts[row + 1]!; at++) values[at]! *= scale
  }
  return matrix
}

/** A copy with a new column for each group, in which the rows of that group have `value`. */
export function withGroupColumns(
  matrix: SparseMatrix,
  groups: readonly string[],
  value: number,
): SparseMatrix {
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

export function toSparse(entries: Iterable<readonly [id: number, value: number]>): SparseVector {
  const sorted = [...entries].sort(([a], [b]) => a - b)
  return {
    indices: new Int32Array(sorted.map(([id]) => id)),
    values: new Float32Array(sorted.map(([, value]) => value)),
  }
}

export function joinRows(rows: SparseVector[]): SparseRows<Float32Array> {
  const starts = new Int32Array(rows.length + 1)
  rows.forEach(({ indices }, row) => (starts[row + 1] = starts[row]! + indices.length))
  const joined = { starts, indices: new Int32Array(starts.at(-1)!), values: new Float32Array(starts.at(-1)!) }
  rows.forEach(({ indices, values }, row) => {
    joined.indices.set(indices, starts[row])
    joined.values.set(values, starts[row])
  })
  return joined
}

export const sparseRow = (
  { starts, indices, values }: SparseRows<Float32Array>,
  row: number,
): SparseVector => ({
  indices: indices.subarray(starts[row], starts[row + 1]),
  values: values.subarray(starts[row], starts[row + 1]),
})

export function meanOf(vectors: SparseVector[]): SparseVector {
  const sums = new Map<number, number>()
  for (const { indices, values } of vectors) {
    indices.forEach((id, at) => sums.set(id, (sums.get(id) ?? 0) + values[at]! / vectors.length))
  }
  return toSparse(sums)
}

/** Sums `term` over the indices that both vectors have. */
export function sumShared(
  a: SparseVector,
  b: SparseVector,
  term: (p: number, q: number, id: number) => number,
): number {
  let total = 0
  for (let i = 0, j = 0; i < a.indices.length && j < b.indices.length;) {
    const id = a.indices[i]!
    if (id < b.indices[j]!) i++
    else if (id > b.indices[j]!) j++
    else total += term(a.values[i++]!, b.values[j++]!, id)
  }
  return total
}
