import type { Random } from '../../random'

/** Shuffles the first `count` rows in place. Coordinate descent is many times slower in a fixed order. */
export function shuffleFirst(rows: Int32Array, count: number, random: Random): void {
  for (let at = count - 1; at > 0; at--) {
    const other = (random() * (at + 1)) | 0
    const row = rows[at]!
    rows[at] = rows[other]!
    rows[other] = row
  }
}
