import { range } from '../../collections'
import { columnUses, type Sparse } from '../algebra/sparse'

/** Scales each feature, in place, by its inverse document frequency. In a whole text, common words say least. */
export function weighByRarity(matrix: Sparse): Sparse {
  const { rows, indices, values } = matrix
  const factors = Float64Array.from(
    columnUses(matrix, range(rows)),
    (uses) => 1 + Math.log((1 + rows) / (1 + uses)),
  )
  for (let at = 0; at < values.length; at++) values[at]! *= factors[indices[at]!]!
  return matrix
}
